"""The position after a move, as the supervisor sets it up for the pieces to judge."""

from typing import NamedTuple

import chess

from agentchess.army.post import Effect, effect_of


class Future(NamedTuple):
    move: chess.Move
    effect: Effect
    victim: chess.PieceType | None
    board: chess.Board
    enemy_map: chess.Bitboard
    """Every square that an enemy piece attacks, pinned or not. An enemy piece on one is supported."""


def imagine(board: chess.Board, move: chess.Move) -> Future:
    effect = effect_of(board, move)
    victim = None if effect.captured is None else board.piece_type_at(effect.captured)
    after = board.copy(stack=False)
    after.push(move)
    after.clear_stack()
    enemy_map = chess.BB_EMPTY
    for square in chess.scan_reversed(after.occupied_co[after.turn]):
        enemy_map |= after.attacks_mask(square)
    return Future(move, effect, victim, after, enemy_map)
