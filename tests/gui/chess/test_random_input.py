"""A monkey at the window."""

import os
import random

import pygame
import pytest
from agentchess_gui.chess.state import analyzers, engines, reviewing
from agentchess_gui.chess.state.editor import Editor
from chess.engine import Limit

from agentchess.chess.formats.fen import check_position
from agentchess.chess.formats.pgn import game_text, parse_games
from tests.gui.monkey import inputs, is_painted_whole, keep_within

INPUTS = int(os.environ.get("MONKEY_INPUTS", "2500"))
"""It goes on past these until it has been everywhere."""
PLACES = {"NewGameDialog", "SaveDialog", "WriteDialog", "PromptDialog", "Messages", "Analysis", "Review"}
PLACES |= {"tour", "light", "large text", "long game"}
CHORDS = "nzzhdreosfcvgapbtlyk"
LETTERS = [*"abcdefgh12345678NBRQKxO-= vmmsw?![]<&%é丁\0", "e4", "Nf3", "1+0"]
GAMES = "1. e4 {hi} (1. d4 -- 2. c4) e5 2. Nf3 $2 1-0\n\n" + '[FEN "7k/P7/8/8/8/8/p7/7K b - - 0 9"]\n\n*\n\n'


@pytest.mark.timeout(400)
def test_random_inputs_raise_nothing_and_leave_a_legal_game(window, tmp_path, monkeypatch):
    keep_within(tmp_path, monkeypatch)
    for module, name in (analyzers, "ANALYSIS"), (analyzers, "QUICK"), (reviewing, "EFFORT"):
        monkeypatch.setattr(module, name, Limit(depth=2))
    monkeypatch.setattr(engines, "DELAY", 0)
    (tmp_path / "games.pgn").write_text(GAMES)
    user = window(trace=tmp_path / "trace.jsonl", movetime=0.01)
    app, session, seen = user.app, user.session, set()

    rng = random.Random(int(os.environ.get("MONKEY_SEED", "1")))
    files = [tmp_path / "games.pgn", tmp_path / "trace.jsonl", tmp_path / "absent"]

    def move():
        moves = list(session.line.board.legal_moves)
        return moves and ((uci := rng.choice(moves).uci())[:2], uci[2:4])

    # Among so many places, chance takes too long to find a filter of the messages, or the tour.
    user.play("e4")
    user.click("Messages tab", "g8")
    assert session.playback.narrowed
    events = inputs(rng, user, files, CHORDS, LETTERS, move)
    for count, event in zip(range(INPUTS + 10_000), events, strict=False):
        if count >= INPUTS and seen >= PLACES:
            break
        if count > INPUTS // 2 and "tour" not in seen and not app.dialog:
            user.key("f2")
        session.background.deliver()
        pygame.event.clear()
        app.handle(event)
        if count % 5 == 0:
            app.display.show(frame := app.draw())
        seen.update([type(app.dialog).__name__, session.tab])
        states = {
            "tour": session.tour,
            "light": session.settings.light,
            "large text": session.settings.large_text,
            "long game": len(user.game.board.move_stack) > 10,
        }
        seen.update(name for name, holds in states.items() if holds)
        if count % 100 == 0:
            if not isinstance(session.activity, Editor):  # Its position need not be legal.
                check(user.game)
            assert is_painted_whole(app, frame), count
    session.end_activity()
    user.send()
    check(user.game)
    assert app.running and not PLACES - seen


def check(game):
    (again,) = parse_games(game_text(game.record))  # The reader refuses an illegal move.
    check_position(game.board)
    assert again.end().board().fen() == game.board.fen()
    assert game.last is game.record.end()
