"""Seeded games for the tests. The random ones seek out the rare moves."""

import random

import chess

from agentchess import Engine


def start(seed):
    """Every other game is Chess960."""
    return chess.Board.from_chess960_pos(seed % 960) if seed % 2 else chess.Board()


def rare_or_random_move(board, dice):
    moves = list(board.legal_moves)
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move) or move.promotion]
    return dice.choice(rare or moves)


def random_position(seed, plies):
    board, dice = start(seed), random.Random(seed)
    while len(board.move_stack) < plies and not board.is_game_over():
        board.push(rare_or_random_move(board, dice))
    return board


def records(mind, actors, seed, fen, moves):
    """A mind's decisions in a short game, without their times."""
    board, seen = chess.Board(fen), []
    with Engine(mind, actors=actors, seed=seed) as engine:
        for _ in range(moves):
            decision = engine.decide(board)
            seen.append(decision.to_record() | {"seconds": 0})
            board.push(decision.move)
            board.push(next(iter(board.legal_moves)))
    return seen
