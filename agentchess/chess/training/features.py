"""What the network is shown of a position: for each side, a row of weights for each piece."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from agentchess.chess.kernel.intrinsics import first, rest
from agentchess.chess.kernel.network.shape import FEATURES
from agentchess.chess.kernel.terms import KING, PAWN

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


@njit(nogil=True)
def list_features(occupied: int, pieces: Any, zones: Any, features: Any) -> int:
    """Fills `features[side]`, and returns the number of pieces. No sample can put them out of range."""
    for side in range(2):
        squares, count, flip, start = int(np.int64(occupied)), 0, 56 * side, 0
        while squares and count < 32:
            square, piece = first(squares), pieces[count >> 1] >> 4 * (count & 1) & 15
            features[side, count] = 64 * (6 * (piece >> 3 ^ side) + ((piece & 7) - PAWN) % 6) + square
            if piece == KING + 8 * side:
                start = FEATURES * zones[square ^ 56 * side]
                flip |= 7 if square & 4 else 0
            squares, count = rest(squares), count + 1
        for index in range(count):
            features[side, index] = start + (features[side, index] ^ flip)
    return count
