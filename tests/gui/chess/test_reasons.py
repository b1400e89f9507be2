"""The pieces say why, in each tab."""

import chess
from agentchess_gui.chess.state import analyzers, explaining, reviewing
from chess.engine import Limit

FORK = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1"
SENTENCE = "I fork the king and the rook, and win the rook."


def arrows(user):
    return {
        (chess.square_name(each.tail), chess.square_name(each.head)) for each in user.app.screen.scene.arrows
    }


def test_the_knight_speaks_and_pointing_at_its_reason_plays_the_line(window, words, monkeypatch):
    monkeypatch.setattr(analyzers, "QUICK", Limit(depth=3))
    monkeypatch.setattr(explaining, "STEP", 0.02)
    monkeypatch.setattr(explaining, "DWELL", 0)
    user = window(white="lookahead:level=7", black="human", fen=FORK)
    user.wait(lambda: "Reason 1" in user.names)
    assert user.app.screen.scene.speech == (chess.E7, SENTENCE, True)
    assert arrows(user) == {("e7", "g8"), ("e7", "c8")}
    assert "Ne7+ is the best move" in words(user)

    user.point("Reason 1")
    user.wait(lambda: user.app.screen.scene.board.piece_at(chess.C8) == chess.Piece.from_symbol("N"))
    assert user.app.screen.scene.caption.endswith("Nxc8") and user.moves == ["Ne7+"]
    user.key("escape")
    assert user.app.screen.scene.board == user.game.board


def test_a_players_blunder_is_refuted_by_the_piece_that_punishes_it(window, monkeypatch):
    monkeypatch.setattr(analyzers, "QUICK", Limit(depth=3))
    monkeypatch.setattr(reviewing, "EFFORT", Limit(depth=3))
    user = window(black="human", fen="r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - - 0 1")
    user.play("Ra2")
    user.wait(lambda: user.app.screen.scene.speech)
    assert user.app.screen.scene.speech.square == chess.D1 and arrows(user) == {("d1", "d8")}

    user.play("Rd8")
    user.click("Review")
    user.wait(lambda: user.session.reviewing.review)
    user.click("1… Ra2??")
    assert ("d1", "d8") in arrows(user) and "Reason 2" in user.names


def test_the_analysis_explains_its_best_line(window, words, monkeypatch):
    monkeypatch.setattr(analyzers, "ANALYSIS", Limit(depth=5))
    user = window(size=(1280, 800), black="human", fen=FORK)
    user.click("Analysis tab")
    user.wait(lambda: "Reason 1" in user.names)
    assert SENTENCE in " ".join(words(user))


def test_a_weak_opponent_does_not_give_away_its_blunder(window, monkeypatch):
    monkeypatch.setattr(analyzers, "QUICK", Limit(depth=3))
    # Level 1 takes the knight, and overlooks the mate.
    user = window(white="lookahead:level=1", black="human", fen="3r2k1/5ppp/8/n7/8/8/5PPP/R5K1 w - - 0 1")
    user.wait(
        lambda: user.moves and user.session.explaining.of_decision(user.session.report, user.game.last.move)
    )
    assert user.moves == ["Rxa5"] and not arrows(user)
    user.click("Resign", "Resign")
    assert arrows(user) == {("d8", "d1")}
