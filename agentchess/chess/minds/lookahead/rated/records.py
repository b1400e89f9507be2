"""Positions and their moves as rows of integers, seen from the side to move."""

from collections.abc import Sequence
from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.notation import signed
from agentchess.chess.kernel.terms import NO_MOVE
from agentchess.chess.minds.lookahead.rated.looking import DEPTHS, REMEMBERED, Look, Standard

Integers = NDArray[np.int64]

MIRROR = 56 | 56 << 6
"""Turns a move of Black's into one of White's."""

POSITION = np.dtype(
    [
        ("kinds", np.int64, 6),
        ("ours", np.int64),
        ("last", np.int64, REMEMBERED),
        ("clock", np.int64),
        ("ply", np.int64),
        ("choices", np.int64),
        ("standards", np.int64, (len(DEPTHS), len(Standard._fields))),
    ]
)
MOVE = np.dtype(
    [("code", np.int64), ("reply", np.int64), ("deep", np.int64), ("scores", np.int64, len(DEPTHS))]
)


class Records(NamedTuple):
    positions: NDArray[np.void]
    moves: NDArray[np.void]
    """Those of the first position, then those of the second, and so on."""
    counts: Integers
    """How many of them each position has."""

    @classmethod
    def of(
        cls, board: chess.Board, looks: Sequence[Look], standards: Sequence[Standard], choices: int
    ) -> "Records":
        """Some moves of one position, in which the side has so many `choices` in all."""
        mirror = 0 if board.turn == chess.WHITE else MIRROR
        bitboards = [board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings]
        bitboards.append(board.occupied_co[board.turn])
        position = [signed(chess.flip_vertical(each) if mirror else each) for each in bitboards]
        last = board.move_stack[-REMEMBERED:][::-1]
        position += [(move.from_square | move.to_square << 6) ^ mirror if move else NO_MOVE for move in last]
        position += [NO_MOVE] * (REMEMBERED - len(last))
        position += [min(board.halfmove_clock, 100), min(board.ply(), 200), choices]
        position += [score for standard in standards for score in standard]

        # A move that missed the shortlist keeps its last score, and falls as far as the best one did.
        fall = min(standards[-1].best - standards[-2].best, 0)
        moves: list[int] = []
        for look in looks:
            deep = len(look.scores) == len(DEPTHS)
            moves += (look.code ^ mirror, look.reply and look.reply ^ mirror, deep, *look.scores)
            if not deep:
                moves.append(look.scores[-1] + fall)
        rows = np.array(position, np.int64).view(POSITION), np.array(moves, np.int64).view(MOVE)
        return cls(*rows, np.array([len(looks)]))

    @classmethod
    def joined(cls, parts: Sequence["Records"]) -> "Records":
        positions, moves, counts = zip(*parts, strict=True)
        return cls(
            np.frombuffer(b"".join(positions), POSITION),
            np.frombuffer(b"".join(moves), MOVE),
            np.concatenate(counts),
        )

    @property
    def starts(self) -> Integers:
        return np.cumsum(self.counts) - self.counts
