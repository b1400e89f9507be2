import random

import chess
import pytest

from agentchess.chess.blockade import rules_out_mate
from agentchess.chess.endings import can_mate


@pytest.mark.parametrize(
    ("fen", "white", "black"),
    [
        (chess.STARTING_FEN, True, True),
        ("4k3/8/8/8/8/8/8/3QK3 w - - 0 1", True, False),
        ("4k3/4p3/8/8/8/8/8/3NK3 w - - 0 1", True, True),
        ("4k2r/8/8/8/8/8/8/3BK3 w - - 0 1", False, True),
        # The only move takes the last piece.
        ("7k/6Q1/8/8/8/p7/8/K7 b - - 0 1", False, True),
        ("6rk/6Q1/7K/8/8/8/8/8 b - - 0 1", False, True),
        # The only move mates.
        ("7r/2PR4/6pk/6q1/5P1K/r7/8/8 w - - 0 40", True, False),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", True, False),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", False, False),
        # Locked pawns: bare, with a gap, with spare moves, with bishops of each colour, and en passant.
        ("3k4/8/1p2p2p/1P2P2P/8/8/8/4K3 w - - 0 1", False, False),
        ("3k4/8/1p5p/1P5P/8/8/8/4K3 w - - 0 1", True, True),
        ("3k4/1p6/8/1p2p2p/1P2P2P/8/4P3/4K3 w - - 0 1", False, False),
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w - - 0 1", False, False),
        ("4kb2/8/8/1p1p1p1p/1P1P1P1P/8/8/4KB2 w - - 0 1", True, True),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K1N1 w - - 0 1", True, True),
        ("4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - - 0 1", False, False),
        ("4k3/8/8/p1p1p1p1/PpPpPpPp/1P1P1P1P/8/4K3 b - c3 0 1", True, True),
        # A bishop can check here, but the king always has a square of the other colour.
        ("4k3/8/1B6/1p1p1p1p/1P1P1P1P/8/8/4K3 w - - 0 1", False, False),
    ],
)
def test_who_can_mate(fen, white, black):
    board = chess.Board(fen)
    assert (can_mate(board, chess.WHITE), can_mate(board, chess.BLACK)) == (white, black)
    assert (can_mate(board.mirror(), chess.BLACK), can_mate(board.mirror(), chess.WHITE)) == (white, black)
    assert board.fen() == chess.Board(fen).fen()


def locked_position(chance):
    while True:
        board = chess.Board.empty()
        rank = chance.randint(1, 5)
        for file in chance.choice([(1, 4, 7), (0, 2, 4, 6), (1, 3, 5, 7), (0, 3, 6), range(8)]):
            shifted = min(5, max(1, rank + chance.choice([0] * 8 + [-1, 1])))
            board.set_piece_at(chess.square(file, shifted), chess.Piece.from_symbol("P"))
            board.set_piece_at(chess.square(file, shifted + 1), chess.Piece.from_symbol("p"))
        for symbol in ["K", "k", *chance.choices("BbBbBbPpPpNnRr", k=chance.randint(0, 4))]:
            board.set_piece_at(
                chance.choice(list(~chess.SquareSet(board.occupied))), chess.Piece.from_symbol(symbol)
            )
        board.turn = chance.random() < 0.5
        if board.is_valid():
            return board


def mate_in_one(board):
    for move in list(board.legal_moves):
        board.push(move)
        mates = board.is_checkmate()
        board.pop()
        if mates:
            return True
    return False


def test_a_blockade_lasts_and_allows_no_mate():
    chance, proved = random.Random(1), 0
    while proved < 40:
        board, color = locked_position(chance), chance.random() < 0.5
        if not rules_out_mate(board, color):
            continue
        proved += 1
        for _ in range(60):
            if not (moves := list(board.legal_moves)):
                break
            assert not any(move.promotion for move in moves), board.root().fen()
            assert not any(board.is_capture(m) and board.pawns >> m.from_square & 1 for m in moves)
            assert not (board.turn == color and mate_in_one(board)), board.root().fen()
            board.push(chance.choice(moves))


def test_whoever_went_on_to_mate_could_mate():
    chance, mates = random.Random(2), 0
    while mates < 8:
        board = locked_position(chance)
        while len(board.move_stack) < 120 and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
        if board.is_checkmate():
            mates += 1
            winner = not board.turn
            assert can_mate(board.root(), winner), board.root().fen()
            for _ in board.move_stack[-4:]:
                assert can_mate(board, winner), board.fen()
                board.pop()
