"""What the keys do on the main screen. The letters of chess notation are left free for typing moves."""

from collections.abc import Callable
from functools import partial

import chess
import pygame

from agentchess.core.support.errors import InputError

from ..toolkit.layouts import is_chord
from . import offers, pausing
from .commands import Commands
from .state.board_input import PROMOTIONS, typed_move
from .state.helping import Kind
from .state.premoves import typed_premove
from .state.tabs import Focus, Tab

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
            pygame.K_UP: partial(self._step_in_tab, -1),
            pygame.K_DOWN: partial(self._step_in_tab, 1),
            pygame.K_PAGEUP: partial(commands.step, -10),
            pygame.K_PAGEDOWN: partial(commands.step, 10),
            pygame.K_HOME: partial(session.go, 0),
            pygame.K_END: commands.go_to_end,
            pygame.K_RETURN: self._play_typed,
            pygame.K_KP_ENTER: self._play_typed,
            pygame.K_BACKSPACE: self._backspace,
            pygame.K_ESCAPE: self._cancel,
            pygame.K_F1: commands.keys,
            pygame.K_F2: session.start_tour,
        }
        self._chords: dict[int, Callable[[], object]] = {
            pygame.K_n: commands.leaving(commands.new_game),
            pygame.K_g: commands.rematch,
            pygame.K_z: session.moving.take_back,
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
            "w": self._why_not,
            "m": commands.toggle_sound,
            "s": partial(pausing.single_step, session),
            " ": lambda: pausing.space(session).press(),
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
            action = partial(self._next_tab, -1 if shifted else 1)
        else:
            action = self._steps.get(key)
        if action:
            action()

    def type(self, letter: str) -> None:
        session = self.session
        kinds = {chess.piece_symbol(kind): kind for kind in PROMOTIONS}
        if session.board_input.promoting and letter.lower() in kinds:
            session.moving.promote(kinds[letter.lower()])
        elif letter in NOTATION:
            session.return_to_game()
            session.typed = (session.typed + letter)[:LONGEST_MOVE]
        elif letter == "?" and session.typed:
            self._why_not()
        elif letter.lower() in self._letters:
            self._letters[letter.lower()]()

    def _play_typed(self) -> None:
        session = self.session
        text, session.typed, board = session.typed, "", session.line.board
        try:
            if not text:
                self._step_by(1)
            elif session.moving.movable == board.turn:
                session.moving.move(typed_move(board, text))
            elif session.at_present and session.moving.movable is not None:
                session.board_input.premove = typed_premove(board, text)
            elif session.game.live and not session.at_present:
                session.complain("Press End to return to the game.")
            else:
                session.complain("It is not your turn.")
        except InputError as error:
            session.complain(str(error))

    def _backspace(self) -> None:
        if not self.session.typed:
            self._step_by(-1)
        self.session.typed = self.session.typed[:-1]

    def _why_not(self) -> None:
        """About the move that is typed, or else the next that is made."""
        if self._commands.may_help():
            self.session.helping.why_not()
            if self.session.typed and self.session.helping.of(Kind.WHY_NOT):
                self._play_typed()

    def _step_in_tab(self, step: int) -> None:
        """Goes to the next candidate, or the next step of the messages."""
        session, report = self.session, self.session.report
        if session.playback:
            session.playback.go(session.playback.index + step)
        elif not session.shows(Tab.AGENTS):
            self._commands.study.to_alternative(step)
        elif report and report.decision.ranking:
            moves, pinned = list(report.sans), session.focus.pinned
            index = moves.index(pinned) + step if pinned in moves else 0
            session.focus = Focus(pinned=moves[min(index, len(moves) - 1)] if index >= 0 else None)

    def _next_tab(self, step: int) -> None:
        tabs = list(Tab)
        if not self.session.unaided:
            self.session.open_tab(tabs[(tabs.index(self.session.tab) + step) % len(tabs)])

    def _cancel(self) -> None:
        session = self.session
        if session.playback and session.playback.narrowed:
            session.playback.choose(agent="", type="", search="")
        elif not session.board_input.cancel() and not session.typed:
            session.helping.dismiss()
            idle = session.focus == Focus() and not session.board_input.marks
            session.return_to_game()
            session.board_input.marks.clear()
            if session.activity and idle:
                session.activity.escape()
        session.typed, session.notice, session.ended = "", None, 0

    def _step_by(self, finer: int) -> None:
        if playback := self.session.playback:
            playback.step_by(playback.choices.level + finer)
