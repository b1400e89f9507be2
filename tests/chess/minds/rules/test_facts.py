import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.chess.army.post import posts_on
from agentchess.chess.minds.offers import offer
from agentchess.chess.minds.rules.facts import Perception
from agentchess.chess.minds.rules.news import News, game_news, sightings
from tests.games import random_position


def piece_on(board, square):
    return next(post for post in posts_on(board, board.turn) if post.square == square)


def facts_of(board, square, radius, moves, news=()):
    perception = Perception(piece_on(board, square), board, radius, news)
    return perception.facts(list(map(chess.Move.from_uci, moves)), None, 0)


def test_facts_are_relative_to_the_piece():
    board = chess.Board("7k/8/8/4n3/3P4/5R2/8/K7 b - - 0 1")
    assert facts_of(board, chess.E5, 3, ["e5f3"], [News("enemy-king", chess.A1)]) == [
        "(me (kind knight) (worth 3) (square e5) (rank 4) (centre 6) (danger weaker) (moved yes) (radius 3))",
        "(news (of enemy-king) (direction ahead-right) (distance 8))",
        "(see (side enemy) (square f3) (kind rook) (worth 5) (strength stronger)"
        " (direction ahead-left) (distance 3))",
        "(see (side enemy) (square d4) (kind pawn) (worth 1) (strength weaker)"
        " (direction ahead-right) (distance 2) (attacks-me yes))",
        "(move (id e5f3) (direction ahead-left) (distance 3) (rank 6) (centre 4) (takes f3)"
        " (nearer-king 1) (luck 49))",
        "(threat (move e5f3) (square d4) (kind pawn) (worth 1) (strength weaker))",
    ]


@pytest.mark.parametrize(
    ("move", "siege"),
    [("a1a8", "(check yes) (escapes 0) (room 1)"), ("a1f1", "(escapes 1) (room 2)")],
)
def test_the_siege_of_a_king(move, siege):
    board = chess.Board("6k1/8/6K1/8/8/8/8/R7 w - - 0 1")
    assert facts_of(board, chess.A1, 14, [move])[-1] == f"(siege (move {move}) {siege})"


@given(st.integers(0, 10_000), st.integers(0, 80), st.integers(0, 6))
def test_what_is_out_of_sight_changes_no_fact(seed, plies, radius):
    board = random_position(seed, plies)
    for me in posts_on(board, board.turn)[::2]:
        moves = [move for move in offer(me, board).moves if not board.is_castling(move)]
        near = board.copy(stack=False)
        for square in board.piece_map():
            if chess.square_manhattan_distance(me.square, square) > radius:
                near.remove_piece_at(square)
        facts = Perception(me, board, radius, ()).facts(moves, None, seed)
        assert facts == Perception(me, near, radius, ()).facts(moves, None, seed)
        assert sum(fact.startswith("(see ") for fact in facts) == near.occupied.bit_count() - 1


@pytest.mark.parametrize(
    ("fen", "news"),
    [
        (chess.STARTING_FEN, "opening"),
        ("rnb1kbnr/8/8/8/8/8/8/3QK3 w - - 0 11", "middlegame enemy-queen-captured"),
        ("3qk3/8/8/8/8/8/8/4K3 w - - 0 40", "endgame"),
        ("3qk3/8/8/8/8/8/P7/4K3 b - - 0 40", "endgame enemy-queen-captured enemy-has-no-officers"),
    ],
)
def test_the_bulletin(fen, news):
    assert " ".join(map(str, game_news(chess.Board(fen)))) == news


def test_a_piece_reports_only_what_it_sees():
    board = chess.Board("4k3/8/8/8/4r3/8/8/4K3 w - - 0 1")
    king = piece_on(board, chess.E1)
    assert list(map(str, sightings(king, board, 2))) == ["our-king e1"]
    assert list(map(str, sightings(king, board, 7))) == ["enemy-king e8", "our-king e1", "check"]
