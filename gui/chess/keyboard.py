"""What the keys do on the main screen. The letters of chess notation are left free for typing moves."""

from collections.abc import Callable
from functools import partial

import chess
import pygame

from ..toolkit.layouts import is_chord
from . import offers
from .commands import Commands
from .state.board_input import PROMOTIONS

NOTATION = set("abcdefgh12345678xXkqrnoKQRBNO0-=+#ACDEFGH")
LONGEST_MOVE = 10


class Keyboard:
    def __init__(self, commands: Commands) -> None:
        self.session = session = commands.session
        import_export = commands.import_export
        self._commands = commands
        self._steps: dict[int, Callable[[], object]] = {
            pygame.K_LEFT: partial(commands.step, -1),
            pygame.K_RIGHT: partial(commands.step, 1),
            pygame.K_UP: partial(commands.step_in_tab, -1),
            pygame.K_DOWN: partial(commands.step_in_tab, 1),
            pygame.K_PAGEUP: partial(commands.step, -10),
            pygame.K_PAGEDOWN: partial(commands.step, 10),
            pygame.K_HOME: partial(session.go, 0),
            pygame.K_END: commands.go_to_end,
            pygame.K_RETURN: commands.play_typed,
            pygame.K_KP_ENTER: commands.play_typed,
            pygame.K_BACKSPACE: commands.backspace,
            pygame.K_ESCAPE: commands.cancel,
            pygame.K_F1: commands.keys,
            pygame.K_F2: session.start_tour,
        }
        self._chords: dict[int, Callable[[], object]] = {
            pygame.K_n: commands.leaving(commands.new_game),
            pygame.K_g: commands.rematch,
            pygame.K_z: session.take_back,
            pygame.K_h: commands.hint,
            pygame.K_k: commands.toggle_coach,
            pygame.K_d: partial(offers.draw, session),
            pygame.K_r: partial(offers.resign, session),
            pygame.K_e: commands.review,
            pygame.K_f: commands.flip,
            pygame.K_u: commands.leaving(import_export.resume),
            pygame.K_o: commands.leaving(import_export.browse),
            pygame.K_s: import_export.save,
            pygame.K_p: commands.export,
            pygame.K_c: import_export.copy_fen,
            pygame.K_v: commands.leaving(import_export.paste),
        }
        self._letters: dict[str, Callable[[], object]] = {
            "?": commands.keys,
            "v": commands.toggle_agents,
            "w": commands.why_not,
            "m": commands.toggle_sound,
            "s": commands.single_step,
            " ": lambda: commands.space().press(),
            **commands.study.letters,
        }

    def press(self, key: int, modifiers: int) -> None:
        if self._commands.study.press(key, modifiers):
            return
        shifted = modifiers & pygame.KMOD_SHIFT
        if is_chord(modifiers):
            action = (
                self._commands.import_export.copy_pgn
                if key == pygame.K_c and shifted
                else self._chords.get(key)
            )
        elif key == pygame.K_TAB and not modifiers & pygame.KMOD_ALT:
            action = partial(self._commands.next_tab, -1 if shifted else 1)
        else:
            action = self._steps.get(key)
        if action:
            action()

    def type(self, letter: str) -> None:
        session = self.session
        kinds = {chess.piece_symbol(kind): kind for kind in PROMOTIONS}
        if session.board_input.promoting and letter.lower() in kinds:
            session.promote(kinds[letter.lower()])
        elif letter in NOTATION:
            session.return_to_game()
            session.typed = (session.typed + letter)[:LONGEST_MOVE]
        elif letter == "?" and session.typed:
            self._commands.why_not()
        elif letter.lower() in self._letters:
            self._letters[letter.lower()]()
