"""A monkey at the window."""

import os
import random
import zlib
from collections import Counter
from pathlib import Path

import chess
import pygame
import pytest
from agentchess_gui.chess.state import analyzers, engines, reviewing
from agentchess_gui.toolkit.dialogs.files import FileDialog
from agentchess_gui.toolkit.display import Display
from agentchess_gui.toolkit.paint.painter import Painter
from chess.engine import Limit

from agentchess.chess.formats.pgn import game_text, parse_games

INPUTS = int(os.environ.get("MONKEY_INPUTS", "2500"))
"""It goes on past these until it has been everywhere."""
PLACES = {"NewGameDialog", "SaveDialog", "ExportDialog", "PromptDialog", "Messages", "Analysis", "Review"}
PLACES |= {"tour", "filter", "light", "large text", "long game"}
KEYS = ["left", "right", "up", "down", "home", "end", "tab", "backspace", "delete", "page up"]
KEYS += ["return"] * 2 + ["escape"] * 3
CHORDS = "nzzhdreosfcvgap"
LETTERS = [*"abcdefgh12345678NBRQKxO-= vmms?<&%é丁\0", "e4", "Nf3", "1+0"]
GAMES = "1. e4 {hi} (1. d4 -- 2. c4) e5 2. Nf3 $2 1-0\n\n" + '[FEN "7k/P7/8/8/8/8/p7/7K b - - 0 9"]\n\n*\n\n'


def keep_within(folder, monkeypatch):
    """The monkey may save files and type commands, so it gets a home of its own and finds no programs."""
    enter = FileDialog._enter
    monkeypatch.setattr(
        FileDialog,
        "_enter",
        lambda self, place: enter(self, place if place.resolve().is_relative_to(folder) else folder),
    )
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.chdir(folder)


def inputs(rng, user, files):
    """Yields events without end. Most are aimed at something, or little would ever happen."""

    def click(start, end, button=1):
        yield pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        yield pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def anywhere():
        return rng.randrange(-20, 820), rng.randrange(-20, 620)

    clicked = Counter()
    while True:
        chance, board = rng.random(), user.session.line.board
        if chance < 0.25 and not user.app.dialog and (moves := list(board.legal_moves)):
            move = rng.choice(moves).uci()
            yield from click(user.place(move[:2]), user.place(move[2:4]))
        elif chance < 0.45 and user.names:
            # What was seldom clicked comes first, which gets everywhere in far fewer inputs.
            name = min(rng.choices(user.names, k=8), key=lambda name: clicked[name.rstrip("0123456789")])
            clicked[name.rstrip("0123456789")] += 1
            place = user.place(name)
            yield from click(place, place)
        elif chance < 0.53:
            yield from list(click(anywhere(), anywhere(), rng.choice([1, 1, 2, 3])))[: rng.randint(1, 2)]
        elif chance < 0.65:
            yield pygame.Event(pygame.MOUSEMOTION, pos=anywhere(), rel=(0, 0), buttons=(0, 0, 0))
        elif chance < 0.68:
            yield pygame.Event(pygame.MOUSEWHEEL, x=0, y=rng.choice([-3, -1, 1, 3]))
        elif chance < 0.86:
            key = pygame.key.key_code(rng.choice(KEYS))
            yield pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="")
        elif chance < 0.89:
            mod = pygame.KMOD_LCTRL | rng.choice([0, 0, pygame.KMOD_LSHIFT])
            yield pygame.Event(pygame.KEYDOWN, key=ord(rng.choice(CHORDS)), mod=mod, unicode="")
        elif chance < 0.893:
            key = rng.choice([pygame.K_F9, pygame.K_F10])
            yield pygame.Event(pygame.KEYUP, key=key, mod=0, unicode="")
        elif chance < 0.998:
            yield pygame.Event(pygame.TEXTINPUT, text=rng.choice(LETTERS))
        else:
            yield pygame.Event(pygame.DROPFILE, file=str(rng.choice(files)))


@pytest.mark.timeout(400)
def test_random_inputs_raise_nothing_and_leave_a_legal_game(window, tmp_path, monkeypatch):
    keep_within(tmp_path, monkeypatch)
    for module, name in (analyzers, "ANALYSIS"), (analyzers, "QUICK"), (reviewing, "EFFORT"):
        monkeypatch.setattr(module, name, Limit(depth=2))
    monkeypatch.setattr(engines, "DELAY", 0)
    monkeypatch.setattr(Display, "_fill_screen", lambda *_: None)  # It is slow without a window manager.
    (tmp_path / "games.pgn").write_text(GAMES)
    user = window(trace=tmp_path / "trace.jsonl", movetime=0.01)
    app, session, seen = user.app, user.session, set()

    rng = random.Random(int(os.environ.get("MONKEY_SEED", "1")))
    files = [tmp_path / "games.pgn", tmp_path / "trace.jsonl", tmp_path / "absent"]
    for count, event in zip(range(INPUTS + 10_000), inputs(rng, user, files), strict=False):
        if count >= INPUTS and seen >= PLACES:
            break
        session.background.deliver()
        pygame.event.clear()
        app.handle(event)
        if count % 5 == 0:
            app.display.show(frame := app.draw())
        seen.update([type(app.dialog).__name__, session.tab])
        states = {
            "tour": session.tour,
            "filter": session.playback and session.playback.narrowed,
            "light": session.settings.light,
            "large text": session.settings.large_text,
            "long game": len(user.game.board.move_stack) > 10,
        }
        seen.update(name for name, holds in states.items() if holds)
        if count % 100 == 0:
            check(user.game)
            # Painting only what changed gives the picture that painting all would.
            whole = app.display.window.get_surface().copy()
            Painter().paint(whole, frame.strokes)
            assert pixels(whole) == pixels(app.display.window.get_surface()), count
    user.send()
    check(user.game)
    assert app.running and not PLACES - seen


def pixels(surface):
    return zlib.crc32(pygame.image.tobytes(surface, "RGB"))


def check(game):
    (again,) = parse_games(game_text(game.record))  # The reader refuses an illegal move.
    assert game.board.status() == chess.STATUS_VALID
    assert again.end().board().fen() == game.board.fen()
    assert game.last is game.record.end()
