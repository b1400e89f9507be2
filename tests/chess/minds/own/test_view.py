import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import View
from agentchess.chess.army.post import posts_on
from tests.games import random_position

BOARD = chess.Board("3rk3/8/4p3/8/1B1Q2n1/2P5/8/4K3 w - - 0 1")


def view_of(square, radius=14, board=BOARD):
    (me,) = [post for post in posts_on(board, board.color_at(square)) if post.square == square]
    return View(board, me, radius)


def names(pieces):
    return [str(piece) for piece in pieces]


def test_what_the_queen_sees():
    view = view_of(chess.D4)
    assert (str(view.me), view.me.value, view.rank) == ("queen d4", 9, 4)
    assert names(view.targets) == ["rook d8", "knight g4"]
    assert names(view.wards) == ["bishop b4", "pawn c3"]
    assert names(view.attackers) == ["rook d8"]
    assert names(view.defenders) == ["pawn c3"]
    assert names(view.friends) == ["king e1", "bishop b4", "pawn c3"]
    assert names(view.enemies_attacking(chess.D8)) == ["king e8"]
    assert {way: str(piece) for way, piece in view.around.items() if piece} == {
        "ahead": "rook d8",
        "right": "knight g4",
        "left": "bishop b4",
        "behind-left": "pawn c3",
    }


def test_black_faces_the_other_way():
    view = view_of(chess.D8)
    assert (str(view.look("ahead")), str(view.look("left")), view.rank) == ("queen d4", "king e8", 1)


def test_a_radius_hides_the_attacker():
    view = view_of(chess.D4, radius=3)
    assert (view.attackers, view.look("ahead"), view.at(chess.D8)) == ((), None, None)
    assert names(view.enemies) == ["knight g4", "pawn e6"]
    assert chess.D7 in view.reach and chess.D8 not in view.reach


@given(st.integers(0, 10_000), st.integers(0, 60), st.integers(0, 14))
def test_a_view_is_the_board_without_what_is_too_far(seed, plies, radius):
    board = random_position(seed, plies)
    for me in posts_on(board, board.turn)[::3]:
        view, near = View(board, me, radius), board.copy(stack=False)
        for square in board.piece_map():
            if chess.square_manhattan_distance(me.square, square) > radius:
                near.remove_piece_at(square)
        assert view.copy_board().piece_map() == near.piece_map()
        assert {piece.square for piece in (view.me, *view.friends, *view.enemies)} == set(near.piece_map())
        assert {piece.square for piece in view.attackers} == set(near.attackers(not me.color, me.square))
        assert {piece.square for piece in view.defenders} == set(near.attackers(me.color, me.square))


def test_nothing_done_to_a_view_reaches_the_board():
    view = view_of(chess.D4)
    view.copy_board().clear()
    with pytest.raises(AttributeError, match="read-only"):
        view.radius = 14
    with pytest.raises(AttributeError, match="read-only"):
        del view.me
    assert names(view.attackers) == ["rook d8"]
