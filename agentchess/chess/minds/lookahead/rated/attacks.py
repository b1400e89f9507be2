"""Who attacks what, on many boards at once. A bitboard is a uint64, and our pawns move up."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Bitboards = NDArray[Any]
"""Of uint64. NumPy's annotations would take a shifted one for signed."""

PAWNS, KNIGHTS, BISHOPS, ROOKS, QUEENS, KINGS = range(6)
FILE_A = np.uint64(0x0101_0101_0101_0101)
ALL, NOT_A, NOT_H = ~np.uint64(0), ~FILE_A, ~(FILE_A << 7)
NOT_AB, NOT_GH = NOT_A & NOT_A << 1, NOT_H & NOT_H >> 1

# The steps of a slider up the board, with where each may land; and where the opposite steps may.
STRAIGHT = np.array([[1, 8], [NOT_A, ALL], [NOT_H, ALL]], np.uint64)
DIAGONAL = np.array([[7, 9], [NOT_H, NOT_A], [NOT_A, NOT_H]], np.uint64)


def rays(origins: Bitboards, empty: Bitboards, lines: Bitboards) -> Bitboards:
    """The attacks in each of four directions, along a new first axis. They are filled by doubling."""
    step, *landings = lines.reshape(3, 2, *[1] * origins.ndim)
    found = []
    for shift, landing in zip((np.left_shift, np.right_shift), landings, strict=True):
        free = empty & landing
        reached = origins | free & shift(origins, step)
        for length in (step, 2 * step):
            free = free & shift(free, length)
            reached |= free & shift(reached, 2 * length)
        found.append(shift(reached, step) & landing)
    return np.concatenate(found)


def union(bitboards: Bitboards) -> Bitboards:
    """Along the first axis."""
    merged: Bitboards = np.bitwise_or.reduce(bitboards)
    return merged


def knight_steps(origins: Bitboards) -> Bitboards:
    near = origins << 1 & NOT_A | origins >> 1 & NOT_H
    far = origins << 2 & NOT_AB | origins >> 2 & NOT_GH
    return near << 16 | near >> 16 | far << 8 | far >> 8


def beside(origins: Bitboards) -> Bitboards:
    return origins << 1 & NOT_A | origins >> 1 & NOT_H


def king_steps(origins: Bitboards) -> Bitboards:
    row = origins | beside(origins)
    steps: Bitboards = beside(origins) | row << 8 | row >> 8
    return steps


def behind(origins: Bitboards) -> Bitboards:
    """The squares below these, on their files."""
    filled = origins >> 8
    for length in (8, 16, 32):
        filled = filled | filled >> length
    return filled


class Control(NamedTuple):
    """The last two axes are the side, ours first, and the board."""

    by_kind: Bitboards
    attacked: Bitboards
    twice: Bitboards
    """All of a side's knights count as one attacker."""
    endangered: Bitboards
    """Men that are attacked and have no defender, or are attacked by a cheaper man."""
    outnumbered: Bitboards
    pinned: Bitboards
    checks: Bitboards
    """The squares from which the side could give check."""


def control(men: Bitboards) -> Control:
    """`men` is by kind, side and board."""
    sides = union(men)
    empty = ~union(sides)
    straight = rays(men[[ROOKS, QUEENS, KINGS]], empty, STRAIGHT)
    diagonal = rays(men[[BISHOPS, QUEENS, KINGS]], empty, DIAGONAL)
    ahead = np.stack([men[PAWNS, 0] << 8, men[PAWNS, 1] >> 8])
    left, right = ahead >> 1 & NOT_H, ahead << 1 & NOT_A
    knights, kings = knight_steps(men[KNIGHTS]), king_steps(men[KINGS])
    (rooks, queens, king_lines), (bishops, slants, king_slants) = union(straight), union(diagonal)
    by_kind = np.stack([left | right, knights, bishops, rooks, queens | slants, kings])

    lines = np.concatenate([straight[:, 0] | straight[:, 1], diagonal[:, 0] | diagonal[:, 1]])
    attacked, twice = left | right, left & right
    for attacks in (knights, kings, *lines):
        twice = twice | attacked & attacks
        attacked = attacked | attacks

    enemy = by_kind[:, ::-1]
    minors = enemy[PAWNS] | enemy[KNIGHTS] | enemy[BISHOPS]
    cheaper = (men[KNIGHTS] | men[BISHOPS]) & enemy[PAWNS] | men[ROOKS] & minors
    cheaper |= men[QUEENS] & (minors | enemy[ROOKS])
    others = sides & ~men[KINGS]
    # A pinned man is reached from one side by its king's ray, and from the other by an enemy's.
    from_king = np.concatenate([straight[:, 2], diagonal[:, 2]])
    pinned = others & union(from_king & lines[[2, 3, 0, 1, 6, 7, 4, 5], ::-1])
    checks = knights & knight_steps(men[KINGS, ::-1])
    checks |= (rooks | by_kind[QUEENS]) & king_lines[::-1] | (bishops | by_kind[QUEENS]) & king_slants[::-1]
    endangered = others & attacked[::-1] & ~attacked | cheaper
    return Control(
        by_kind, attacked, twice, endangered, others & twice[::-1] & ~twice, pinned, checks & ~sides
    )


def reach(kind: NDArray[np.int64], origin: Bitboards, empty: Bitboards) -> Bitboards:
    """What one man of ours attacks."""
    straight, diagonal = union(rays(origin, empty, STRAIGHT)), union(rays(origin, empty, DIAGONAL))
    steps = (
        beside(origin << 8),
        knight_steps(origin),
        diagonal,
        straight,
        straight | diagonal,
        king_steps(origin),
    )
    return np.stack(steps)[kind, np.arange(len(kind))]
