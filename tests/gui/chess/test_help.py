"""Help while playing: hints, “Why not this?”, the coach, and typed premoves."""

import chess
import pytest
from agentchess_gui.chess.state import engines
from agentchess_gui.chess.state.premoves import typed_premove

from agentchess import InputError
from agentchess.chess.formats.pgn import read_game

FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 w - - 0 1"
QUEENS = "rnb1kbnr/pppp1ppp/5q2/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3"


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(engines, "DELAY", 0)


def answer(user):
    user.wait(lambda: user.session.helping.advice.why)
    return user.session.helping.advice.why


def arrows(user):
    return [
        chess.square_name(each.tail) + chess.square_name(each.head) for each in user.app.screen.scene.arrows
    ]


def test_a_pasted_position_gets_a_hint_at_once_and_in_steps(window, words):
    user = window()
    user.app.on_dropped_text(FORK)
    user.wait(lambda: user.session.helping.advice)
    answer(user)
    said = " ".join(words(user))
    assert "Look for a fork" in said and "knight" not in said and "c7" not in said and arrows(user) == []
    user.key("ctrl+h")
    said = " ".join(words(user))
    assert "Move the knight on d5." in said and "c7" not in said and arrows(user) == ["d5d5"]
    user.click("Show the move")
    assert "I fork the king and the rook" in " ".join(words(user)) and arrows(user) == ["d5c7"]
    assert "The line" in words(user) and "Nxa8" in " ".join(words(user))
    user.click("Play Nc7+")
    assert user.moves == ["Nc7+"] and user.session.helping.advice is None


def test_why_not_explains_a_move_without_playing_it(window, words, data):
    user = window(fen=QUEENS, black="greedy")
    user.write("vw")
    user.drag("f1", "a6")
    assert answer(user).verdict == "blunder" and "Ba6 is a blunder" in words(user)
    assert arrows(user)[0] == "f1a6" and arrows(user)[1].endswith("a6")
    user.key("escape")
    user.write("Nf3?")
    assert answer(user).verdict in ("best", "good") and user.moves == []
    user.click("Play Nf3")
    user.wait_for_turn()
    user.click("Hint", "Take back")
    window.close()
    assert (
        read_game(next(data.glob("games/*.pgn"))).headers["Help"] == "2 explained moves, 1 hint, 1 takeback"
    )


def test_the_coach_stops_the_game_after_a_blunder_and_offers_it_back(window, words):
    user = window(fen=QUEENS, black="greedy", clock="5+0")
    user.click("Coach: off")
    user.drag("f1", "a6")
    better = user.session.line.boards[0].san(answer(user).best)
    said = " ".join(words(user))
    assert "Ba6 is a blunder" in said and "bishop" in said and better not in said
    assert user.moves == ["Ba6"] and user.game.clocks.running is None
    user.click("Take it back")
    user.play("Nf3")  # It has nothing to say of this.
    assert len(user.moves) == 2 and user.session.helping.advice is None

    user.drag("f1", "a6")
    answer(user)
    user.write(" ")
    user.wait_for_turn()
    assert len(user.moves) == 4 and "2 coach warnings, 1 takeback" in user.game.record.headers["Help"]


@pytest.mark.parametrize(
    ("fen", "text", "meaning"),
    [
        ("4k3/8/2n5/8/3P4/5N2/8/4K3 b - - 0 1", "nxd4", "f3d4"),
        ("7k/P7/8/8/8/8/8/4K3 b - - 0 1", "a8=N", "a7a8n"),
        ("4k3/8/8/8/8/8/8/4K2R b K - 0 1", "O-O", "e1g1"),
        ("4k3/8/8/8/8/8/8/4K2R b K - 0 1", "Qd4", "after any reply"),
        ("4k3/8/8/3b4/8/1N3N2/8/4K3 b - - 0 1", "Nd4", "type b3d4 or f3d4"),
    ],
)
def test_a_typed_premove_means_one_move_or_is_refused(fen, text, meaning):
    try:
        assert typed_premove(chess.Board(fen), text).uci() == meaning
    except InputError as error:
        assert " " in meaning and meaning in str(error)


def test_a_typed_premove_is_played_after_the_reply(window):
    user = window(fen="8/P6p/7k/8/8/8/8/4K3 b - - 0 1", paused=True)
    user.write("a8=R")
    user.key("return")
    assert user.moves == []
    user.write(" ")
    user.wait(lambda: len(user.moves) > 1)
    assert user.moves[1].startswith("a8=R")
