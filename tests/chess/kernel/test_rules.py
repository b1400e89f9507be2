import random

import chess
import pytest

from agentchess.chess.bench.plain import plain_perft
from agentchess.chess.formats.epd import read_epd
from agentchess.chess.kernel.notation import decode, encode, game_of
from agentchess.chess.kernel.terms import DRAW, INFINITE, MATE
from tests.games import rare_or_random_move, start

AWKWARD = [
    "8/8/8/K2pP2r/8/8/8/7k w - d6 0 1",  # taking en passant would bare the rank
    "8/8/8/3pP3/4K3/8/8/7k w - d6 0 1",  # taking en passant removes the checker
    "7k/b7/8/2pP4/8/8/8/6K1 w - c6 0 1",  # the pawn to be taken shields the king
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",  # promotions that take castling rooks
    "4k3/8/8/8/8/8/8/rR2K3 w B - 0 1",  # the castling rook shields the king's landing square
    "5rkr/8/8/8/8/8/8/1R4KR w HBhf - 0 1",  # a king that castles without moving
    "4k3/4r3/8/8/7b/3n4/8/R3K3 w Q - 0 1",  # triple check, which no game can reach
    "3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - - 0 1",  # 218 moves
]


def score(searcher, board, uci, depth=1):
    return searcher.search(encode(board, board.parse_uci(uci)), depth, -INFINITE, INFINITE)


@pytest.mark.parametrize("seed", range(16))
def test_each_piece_has_the_moves_that_python_chess_gives_it(at, seed):
    board, dice = start(seed), random.Random(seed)
    while not board.is_game_over() and board.ply() < 150:
        searcher = at(board)
        listed = [(square, code) for square in chess.SQUARES for code in searcher.moves(square)]
        assert sorted(listed) == sorted((move.from_square, encode(board, move)) for move in board.legal_moves)
        assert {decode(code, board.chess960) for _, code in listed} == set(board.legal_moves)
        if board.ply() % 10 == 0:
            assert searcher.perft(2) == plain_perft(board, 2), board.fen()
        board.push(rare_or_random_move(board, dice))


@pytest.mark.parametrize("fen", AWKWARD)
def test_awkward_positions(at, fen):
    board = chess.Board(fen, chess960=True)
    assert [at(board).perft(depth) for depth in (1, 2, 3)] == [
        plain_perft(board, depth) for depth in (1, 2, 3)
    ]


def test_the_start_position(at):
    assert at(chess.Board()).perft(5) == 4_865_609


@pytest.mark.filterwarnings("ignore:.*no legal move could have given this check")
@pytest.mark.parametrize("name", ["standard", "tricky", "chess960"])
def test_public_counts(at, public_data, name):
    positions = list(read_epd(public_data / "perft" / f"{name}.epd"))
    assert positions
    for board, counts, _ in positions:
        for depth, leaves in counts.items():
            if leaves < 100_000:
                assert at(board).perft(int(depth[1:])) == leaves, board.fen()


def test_the_third_occurrence_is_a_draw_and_the_second_is_not(at):
    board = chess.Board("6k1/8/8/8/8/8/q7/6KN w - - 0 1")
    for uci in ["h1g3", "g8g7", "g3h1", "g7g8"]:
        board.push_uci(uci)
    assert score(at(board), board, "h1g3") < -300
    for uci in ["h1g3", "g8g7", "g3h1", "g7g8"]:
        board.push_uci(uci)
    assert score(at(board), board, "h1g3") == DRAW


def test_a_perpetual_check_is_found(at):
    board = chess.Board("6k1/6p1/8/7Q/8/8/rq4PP/7K w - - 0 1")
    assert score(at(board), board, "h5e8", 10) == DRAW


def test_the_fiftieth_move_draws_unless_it_mates(at):
    board = chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 99 80")
    assert score(at(board), board, "a1a7", 4) == DRAW
    assert score(at(board), board, "a1a8", 4) == MATE - 1


@pytest.mark.parametrize(
    "fen",
    [
        "7k/8/8/8/8/8/r7/K7 w - - 0 1",
        "7k/8/8/8/8/8/r7/K5N1 w - - 0 1",
        "5b1k/8/8/8/8/8/r7/K5B1 w - - 0 1",
        "7k/8/8/8/8/8/r7/K3B1B1 w - - 0 1",
    ],
)
def test_insufficient_material(at, fen):
    board = chess.Board(fen)
    assert score(at(board), board, "a1a2") == DRAW


def test_bishops_of_both_colours_are_enough(at):
    board = chess.Board("7k/8/8/8/8/8/r7/K4BB1 w - - 0 1")
    assert score(at(board), board, "a1a2") > 300


def test_stalemate(at):
    board = chess.Board("7k/8/8/6Q1/8/8/8/K7 w - - 0 1")
    assert score(at(board), board, "g5g6", 2) == DRAW


def test_history_ends_at_a_null_move():
    board = chess.Board()
    for uci in ["g1f3", "0000", "b1c3", "g8f6"]:
        board.push_uci(uci)
    assert [decode(code, False).uci() for code in game_of(board).moves] == ["b1c3", "g8f6"]


@pytest.mark.parametrize(
    "fen", ["8/8/8/8/8/8/8/K7 w - -", "P6k/8/8/8/8/8/8/K7 b - -", "R6k/8/8/8/8/8/8/K7 w - -"]
)
def test_a_position_that_could_lead_compiled_code_astray_is_refused(fen):
    with pytest.raises(ValueError, match="cannot be searched"):
        game_of(chess.Board(fen))
