"""What the network is shown of a position: for each side, a view, which has a row of terms for each piece.

Positions that follow one another in a file differ by a move or two. So they are taken in runs, and a view
is given as its differences from the most alike before it in the run: a few rows, where it has thirty.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from agentchess.chess.kernel.intrinsics import count, first, rest
from agentchess.chess.kernel.network.shape import FEATURES, SAFE_MEN
from agentchess.chess.kernel.terms import KING, PAWN

RUN = 16
EMPTY = 2 * RUN
"""The number, in every run, of a view with no pieces."""
MAN_BITS = 4

# By the king's rank, and its file from the nearer edge. The last rank that is given stands for the rest.
# Each map only divides the zones of the one before.
ZONES = {
    1: ["0000"],
    2: ["0000", "1111"],
    4: ["0011", "2222", "3333"],
    8: ["0123", "4455", "6666", "6666", "7777"],
}


def zone_map(count: int) -> NDArray[np.int16]:
    ranks = [ZONES[count][min(rank, len(ZONES[count]) - 1)] for rank in range(8)]
    return np.array([int(zone) for rank in ranks for zone in rank + rank[::-1]], np.int16)


class Views(NamedTuple):
    """Two for each position, the mover's first."""

    parents: NDArray[np.uint8]
    """The view in the same run that each is made from."""
    ends: NDArray[np.int32]
    """A view's changes lie between its index here and the next."""
    changes: NDArray[np.uint16]
    """Twice the row, plus one if it is taken away."""
    buckets: NDArray[np.uint8]
    """One for each position."""


def views_of(samples: NDArray[Any], zones: NDArray[np.int16]) -> Views:
    size = 2 * len(samples)
    views = Views(
        np.empty(size, np.uint8),
        np.zeros(size + 1, np.int32),
        np.empty(2 * SAFE_MEN * size, np.uint16),
        np.empty(len(samples), np.uint8),
    )
    _describe(samples, zones, views)
    return views


@njit(nogil=True)
def _describe(samples: Any, zones: Any, views: Any) -> None:
    # For each view of a run: its zone, its features by square, and a bitboard for each bit of its men.
    zone_of, rows = np.zeros(EMPTY + 1, np.int64), np.zeros((EMPTY + 1, 64), np.int64)
    planes, end = np.zeros((EMPTY + 1, MAN_BITS), np.int64), 0
    for index in range(2 * len(samples)):
        view, sample = index % EMPTY, samples[index >> 1]
        zone_of[view] = _look(sample.occupied, sample.pieces, index & 1, zones, rows, planes, view)
        parent, least = EMPTY, count(_differing(planes, view, EMPTY))
        views.buckets[index >> 1] = max(least - 1, 0) >> 2
        for other in range(view):
            distance = count(_differing(planes, view, other)) + 64 * (zone_of[other] != zone_of[view])
            parent, least = (other, distance) if distance < least else (parent, least)
        for taken_away, owner in enumerate((view, parent)):
            squares = _differing(planes, view, parent) & _differing(planes, owner, EMPTY)
            while squares:
                views.changes[end] = 2 * (FEATURES * zone_of[view] + rows[owner, first(squares)]) + taken_away
                squares, end = rest(squares), end + 1
        views.parents[index], views.ends[index + 1] = parent, end


@njit(inline="always")
def _differing(planes: Any, one: int, other: int) -> int:
    squares = 0
    for bit in range(MAN_BITS):
        squares |= planes[one, bit] ^ planes[other, bit]
    return squares


@njit(inline="always")
def _look(occupied: int, pieces: Any, side: int, zones: Any, rows: Any, planes: Any, view: int) -> int:
    """Fills in a view, and returns its zone. No sample can put a feature out of range."""
    squares, zone, flip = int(np.int64(occupied)), 0, 56 * side
    men = min(count(squares), SAFE_MEN)
    for index in range(men):
        if pieces[index >> 1] >> 4 * (index & 1) & 15 == KING + 8 * side:
            zone, flip = zones[first(squares) ^ 56 * side], 56 * side | (7 if first(squares) & 4 else 0)
        squares = rest(squares)
    squares = int(np.int64(occupied))
    for bit in range(MAN_BITS):
        planes[view, bit] = 0
    for index in range(men):
        square, piece = first(squares) ^ flip, pieces[index >> 1] >> 4 * (index & 1) & 15
        man = 6 * (piece >> 3 ^ side) + (piece & 7 if PAWN <= piece & 7 <= KING else PAWN)
        rows[view, square] = 64 * (man - PAWN) + square
        for bit in range(MAN_BITS):
            planes[view, bit] |= (man >> bit & 1) << square
        squares = rest(squares)
    return zone
