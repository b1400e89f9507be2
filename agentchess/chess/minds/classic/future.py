"""The position after each move, as the supervisor sets it up for the pieces to judge."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess

from agentchess.chess.army.post import Effect, effect_of


class Future(NamedTuple):
    move: chess.Move
    effect: Effect
    victim: chess.PieceType | None
    board: chess.BaseBoard
    changed: chess.Bitboard
    """The squares that a piece has left, entered or been captured on."""
    enemy_map: chess.Bitboard
    """Every square that an enemy piece attacks, pinned or not. An enemy piece on one is supported."""


def imagine(board: chess.Board, moves: Iterable[chess.Move]) -> Iterator[Future]:
    now = _pieces_only(board)
    ours = {kind: chess.Piece(kind, board.turn) for kind in chess.PIECE_TYPES}
    enemies = [
        (square, board.attacks_mask(square), board.attacks_mask(square) | chess.BB_SQUARES[square])
        for square in chess.scan_reversed(board.occupied_co[not board.turn])
    ]
    for move in moves:
        effect = effect_of(board, move)
        after, changed, victim = now.copy(), chess.BB_EMPTY, None
        if effect.captured is not None:
            victim = board.piece_type_at(effect.captured)
            after.set_piece_at(effect.captured, None)
            changed |= chess.BB_SQUARES[effect.captured]
        for origin in effect.steps:
            after.set_piece_at(origin, None)
            changed |= chess.BB_SQUARES[origin]
        for target, kind in effect.steps.values():
            after.set_piece_at(target, ours[kind])
            changed |= chess.BB_SQUARES[target]

        # An enemy that sees none of the changed squares attacks what it attacked before.
        enemy_map = chess.BB_EMPTY
        for square, attacks, sight in enemies:
            if not sight & changed:
                enemy_map |= attacks
            elif square != effect.captured:
                enemy_map |= after.attacks_mask(square)
        yield Future(move, effect, victim, after, changed, enemy_map)


def _pieces_only(board: chess.Board) -> chess.BaseBoard:
    """Much quicker to copy and to send than a board with its history and rights."""
    pieces = chess.BaseBoard.empty()
    for name in vars(pieces):
        setattr(pieces, name, getattr(board, name))
    return pieces
