"""The Review tab: a review stays with its game, its lines can be played, and its mistakes retried."""

from dataclasses import replace
from pathlib import Path

import chess
from agentchess_gui.chess.state import reviewing
from agentchess_gui.chess.state.solving import Solving
from chess.engine import Limit

from agentchess.chess.formats.pgn import read_game
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.reading import review_in

REVIEWED = Path(__file__).parents[2] / "review" / "version1.pgn"
EVALUATED = "1. f3 { [%eval -0.6] } e5 { [%eval -0.6] } 2. g4 { Nc3 was best. [%eval #-1] } ( 2. Nc3 d5 ) *"


def show(user, text):
    user.app.commands.import_export.take_text(text)
    user.wait(lambda: user.moves and user.session.reviewing.review)
    user.click("Review tab")
    return user


def review(user, monkeypatch, nodes):
    monkeypatch.setattr(reviewing, "EFFORT", Limit(nodes=nodes))
    user.session.start_review()
    user.wait(lambda: user.session.reviewing.review)
    return user.session.reviewing.review


def test_a_saved_review_opens_with_no_search_and_its_lines_can_be_played(window, monkeypatch):
    monkeypatch.setattr(reviewing, "Engine", None)
    user = show(window(), REVIEWED.read_text())
    moves = user.moves
    user.click("3… Nf6??")
    assert {"Reason 1", "Refutation 1", "Better 2"} <= set(user.names)
    user.point("Better 2")
    assert user.app.screen.scene.last_move == chess.Move.from_uci("h5f3")
    user.click("Better 1")
    user.key("right")
    assert (user.session.line.sans[user.session.line.ply], user.moves) == ("Qf3", moves)
    assert "Refutation 1" in user.names  # The lesson stays.
    user.click("Overview", "3… Nf6??", "Previous key move")
    assert user.session.line.ply == 5


def test_the_mistakes_of_the_side_at_the_bottom_are_retried(window):
    user = show(window(), REVIEWED.read_text())
    user.session.flipped = True
    user.click("Retry 1 mistake")
    assert isinstance(user.session.activity, Solving)
    user.wait(
        lambda: user.session.line.board.piece_at(chess.H5) and user.session.moving.movable == chess.BLACK
    )
    user.key("escape")
    assert user.session.reviewing.review and len(user.moves) == 7


def test_evaluations_give_a_graph_and_a_review_adds_the_reasons(window, monkeypatch):
    monkeypatch.setattr(reviewing, "EFFORT", Limit(nodes=500))
    user = show(window(size=(1366, 768)), EVALUATED)
    assert {"Graph", "2. g4??"} <= set(user.names)
    user.click("Find the reasons")
    user.wait(lambda: user.session.reviewing.review)
    user.click("2. g4??", "Refutation 1")
    assert (user.session.line.board.is_checkmate(), user.moves) == (True, ["f3", "e5", "g4"])


def test_the_review_of_a_played_game_goes_into_its_file_and_the_deepest_stays(window, monkeypatch):
    user = window(black="human", fen="rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2")
    user.play("g4 Qh4")
    user.game.setup = replace(user.game.setup, black="classic")
    review(user, monkeypatch, 1000)
    folder = user.session.store.folder
    user.wait(lambda: PuzzleStore(folder).next_mistake(None, ()))
    assert not user.session.store.analyses()
    (path,) = user.session.store.games.glob("*.pgn")
    assert review_in(read_game(path)) == user.session.reviewing.review

    user = window()
    user.drop(path)
    user.wait(lambda: user.moves and user.session.reviewing.review)
    deep = review(user, monkeypatch, 4000)
    assert review(user, monkeypatch, 200).effort >= 1000  # That which it was opened with.
    assert user.game.review == deep
    window.close()
    assert review_in(read_game(path)).effort == deep.effort > 2000
