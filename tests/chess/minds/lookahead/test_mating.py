import random

import chess
import chess.syzygy
import pytest
from chess.engine import Limit

from agentchess import Engine
from agentchess.chess.kernel.bishop_and_knight import A_MOVE, MATING


@pytest.fixture(scope="module")
def engine():
    with Engine("lookahead:hash=2") as engine:
        yield engine


def bishop_and_knight(dice):
    while True:
        board = chess.Board(None)
        for symbol, square in zip(dice.choice(["KBNk", "kbnK"]), dice.sample(chess.SQUARES, 4), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        board.turn = dice.random() < 0.5
        if board.is_valid() and not board.is_game_over():
            return board


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("men", ["kbK5/pp6/1P6/8/8/8/8/R7", "kbK5/p1B5/8/8/1N6/8/8/8"])
def test_a_mate_by_zugzwang_is_found(engine, men, mirrored):
    board = chess.Board(f"{men} w - -")
    for depth in (3, 12):
        engine.new_game()
        assert engine.decide(board.mirror() if mirrored else board, Limit(depth=depth)).choice.mate == 2


def test_every_mate_in_two_is_found_at_depth_3_with_a_line_that_mates(engine, public_data):
    for record in (public_data / "suites" / "mate_in_2.epd").read_text().splitlines():
        board = chess.Board(" ".join(record.split()[:4]))
        choice = engine.decide(board, Limit(depth=3)).choice
        for move in choice.line:
            board.push(move)
        assert choice.mate in (1, 2) and board.is_checkmate(), record


def test_a_mate_in_two_that_the_fifty_moves_forestall_is_not_announced(engine):
    board = chess.Board("kbK5/p1B5/8/8/1N6/8/8/8 w - - 99 80")
    choice = engine.decide(board, Limit(depth=5)).choice
    assert choice.mate is None or (choice.mate > 2 and board.is_capture(choice.move))


def test_level_8_mates_with_bishop_and_knight_in_the_fewest_moves():
    board = chess.Board("8/8/8/3k4/8/8/8/1NB1K3 w - - 0 1")
    with Engine("lookahead:level=8,hash=2") as engine:
        while not board.is_game_over(claim_draw=True):
            board.push(engine.decide(board, Limit(depth=4)).move)
    assert board.is_checkmate()
    assert board.fullmove_number == 30


def test_bishop_and_knight_agree_with_the_tables(engine, public_data):
    dice = random.Random(0)
    with chess.syzygy.open_tablebase(public_data / "syzygy") as tables:
        for board in (bishop_and_knight(dice) for _ in range(60)):
            choice, plies = engine.decide(board, Limit(depth=2)).choice, tables.probe_dtz(board)
            assert (choice.score > 0, choice.score < 0) == (plies > 0, plies < 0)
            if abs(plies) > 12:  # The tables may be one ply out.
                moves = (MATING - abs(round(100 * choice.score))) / A_MOVE
                assert abs(2 * moves - abs(plies)) <= 3
