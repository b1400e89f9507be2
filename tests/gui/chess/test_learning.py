"""Hints, analysis and the review."""

import chess
from agentchess_gui.chess.state import reviewing
from chess.engine import Limit

from agentchess.chess.formats.pgn import read_games

BACK_RANK = "6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"


def test_a_hint_shows_the_mate_and_goes_with_the_move(window):
    user = window(fen=BACK_RANK)
    user.click("Hint", "Show the move")
    user.wait(lambda: user.app.screen.scene.arrows)
    assert [arrow[:2] for arrow in user.app.screen.scene.arrows] == [(chess.A1, chess.A8)]
    user.play("Ra8")
    assert (user.game.ending.reason, user.app.screen.scene.arrows) == ("checkmate", [])


def test_analysis_tries_moves_beside_the_game(window):
    user = window(black="human", fen=BACK_RANK)
    user.play("h3 h6")
    user.key("home")
    user.click("Analysis tab")
    user.wait(lambda: "Line Ra8#" in user.names)
    assert user.app.screen.scene.evaluation.mate() == 1
    user.click("Line Ra8#")
    assert user.session.line.board.is_checkmate()
    assert (user.moves, user.game.live) == (["h3", "h6"], True)
    user.click("Back to the game")
    assert user.session.line.node.is_mainline()


def test_a_review_finds_the_blunder_and_is_saved_with_it(window, tmp_path, monkeypatch):
    monkeypatch.setattr(reviewing, "EFFORT", Limit(depth=5))
    user = window(black="human")
    user.play("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7")
    user.click("Review")
    user.wait(lambda: user.session.reviewing.review)
    user.click("3… Nf6??")
    assert [arrow.label for arrow in user.app.screen.scene.arrows] == ["", "Better", ""]

    user.click("Save as annotated PGN")
    user.key("ctrl+a")
    user.write(str(tmp_path / "reviewed"))
    user.key("return")
    user.wait(lambda: user.game.origin)
    (saved,) = read_games(tmp_path / "reviewed.pgn")
    blunder = saved.end().parent
    assert chess.pgn.NAG_BLUNDER in blunder.nags and len(blunder.parent.variations) == 2

    reviewed = (tmp_path / "reviewed.pgn").read_text()
    user.session.notice = None
    user.key("ctrl+s", "return")
    user.wait(lambda: user.session.notice)
    assert (tmp_path / "reviewed.pgn").read_text() == reviewed

    user.key("ctrl+z", "ctrl+s", "ctrl+a")
    user.write(str(tmp_path / "reviewed"))
    user.key("return")
    user.wait(lambda: user.game.origin)
    assert (tmp_path / "reviewed.pgn").read_text().startswith(reviewed) and user.game.origin.number == 2


def test_a_game_that_has_grown_is_reviewed_again(window, monkeypatch):
    monkeypatch.setattr(reviewing, "EFFORT", Limit(depth=1))
    user = window()
    user.app.commands.import_export.take_text("1. e4 *")
    user.wait(lambda: user.moves)
    user.key("ctrl+e", "end")
    user.drag("e7", "e5")
    user.key("ctrl+e")
    user.wait(lambda: user.session.reviewing.review)
    assert len(user.session.reviewing.review.moves) == 2
