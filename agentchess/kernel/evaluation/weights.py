"""What the pieces care about, in centipawns, as a pair for the middlegame and the endgame.

The figures are judgement and simple formulas; none was fitted to games.
"""

from collections.abc import Iterable
from math import sqrt
from typing import Any

import numpy as np

from agentchess.kernel.terms import BISHOP, KING, KNIGHT, NOBODY, PAWN, QUEEN, ROOK


def pair(middlegame: float, endgame: float) -> int:
    """Two scores in one integer, so that one addition serves both."""
    return (round(middlegame) << 32) + round(endgame)


def _pairs(middlegame: Iterable[float], endgame: Iterable[float]) -> Any:
    return np.array([pair(*both) for both in zip(middlegame, endgame, strict=True)])


MATERIAL = _pairs((0, 82, 345, 360, 475, 1040, 0), (0, 108, 345, 365, 610, 1160, 0))  # by kind
PHASE = np.array((0, 0, 1, 1, 2, 4, 0))  # what each kind adds to the middlegame
FULL_PHASE = 24
TEMPO = 16

# A square's worth is a term for its distance from the side edge plus a term for its rank.
_BY_FILE = {
    PAWN: _pairs((-10, -2, 0, 5), (2, 1, -2, -4)),
    KNIGHT: _pairs((-22, -5, 3, 8), (-20, -8, 3, 9)),
    BISHOP: _pairs((-8, 4, 1, 1), (-8, -3, 1, 4)),
    ROOK: _pairs((-6, -4, 3, 8), (-1, 0, 0, -1)),
    QUEEN: _pairs((-3, -1, 1, 1), (-14, -4, 3, 8)),
    KING: _pairs((18, 32, 0, -16), (-26, -4, 8, 13)),
}
_BY_RANK = {
    PAWN: _pairs((0, -3, -2, 0, 5, 18, 45, 0), (0, 0, -3, -1, 6, 22, 45, 0)),
    KNIGHT: _pairs((-18, -8, 1, 10, 17, 22, 4, -45), (-22, -9, 0, 11, 13, 5, -6, -22)),
    BISHOP: _pairs((-9, 4, 6, 5, 5, 8, -8, -22), (-9, -5, 1, 4, 6, 4, 0, -4)),
    ROOK: _pairs((0, -9, -8, -7, 2, 10, 18, 14), (-5, -6, -4, 1, 6, 7, 13, 9)),
    QUEEN: _pairs((2, 5, 2, -1, -3, 0, -8, -2), (-24, -16, -2, 9, 16, 15, 16, 8)),
    KING: _pairs((12, 0, -26, -44, -55, -60, -65, -70), (-38, -12, 2, 14, 26, 30, 16, -18)),
}
# Pawns also hold the centre: by distance from the side edge, times a share for the rank.
_CENTRE_BY_FILE, _CENTRE_BY_RANK = (0, 0, 8, 18), (0, -0.4, 0.3, 1, 1, 0.6, 0, 0)


def _placement(kind: int, square: int) -> int:
    if kind == NOBODY:
        return 0
    file, rank = min(square % 8, 7 - square % 8), square // 8
    centre = pair(_CENTRE_BY_FILE[file] * _CENTRE_BY_RANK[rank], 0) if kind == PAWN else 0
    return int(MATERIAL[kind] + _BY_FILE[kind][file] + _BY_RANK[kind][rank] + centre)


PLACEMENT = np.array([[_placement(kind, square) for square in range(64)] for kind in range(7)])

# Each safe square to go to is worth less than the one before. By kind: the usual number, and the slopes.
_FREEDOM = {KNIGHT: (4, 26, 32), BISHOP: (5, 24, 36), ROOK: (6, 16, 40), QUEEN: (11, 13, 38)}
MOBILITY = np.zeros((7, 28), np.int64)
for _kind, (_usual, _early, _late) in _FREEDOM.items():
    _gains = [sqrt(squares + 0.5) - sqrt(_usual + 0.5) for squares in range(28)]
    MOBILITY[_kind] = [pair(_early * gain, _late * gain) for gain in _gains]

# Pawns. The arrays go by rank.
ISOLATED, DOUBLED, BACKWARD = pair(-5, -11), pair(-8, -22), pair(-6, -9)
EXPOSED = pair(-9, -7)  # isolated or backward, on a file that the enemy's rooks can use
SUPPORTED = _pairs((0, 0, 12, 10, 13, 26, 60, 0), (0, 0, 8, 7, 12, 28, 45, 0))
ABREAST = _pairs((0, 3, 5, 9, 19, 45, 80, 0), (0, 0, 2, 6, 18, 50, 90, 0))
PASSED = _pairs((0, 0, 0, 4, 20, 42, 80, 0), (0, 8, 12, 28, 48, 85, 120, 0))
URGENCY = np.array((0, 0, 0, 1, 3, 6, 9, 0))  # of a passed pawn; it multiplies the next five
OWN_KING_FAR, ENEMY_KING_FAR = pair(0, -2), pair(0, 4)  # for each step from the square in front
UNBLOCKED, SAFE_STEP, CLEAR_RUN = pair(1, 2), pair(3, 5), pair(3, 8)
UNSTOPPABLE = pair(0, 450)

# Officers.
OUTPOST = _pairs((0, 0, 28, 18, 0, 0, 0), (0, 0, 18, 8, 0, 0, 0))  # by kind
BEHIND_PAWN = pair(7, 3)
FAR_FROM_KING = pair(-3, -1)  # for each step of a knight or bishop
BISHOP_PAIR = pair(13, 28)  # for each of the two
PAWN_ON_BISHOPS_COLOUR, BLOCKED_PAWN_ON_BISHOPS_COLOUR = pair(-2, -4), pair(-3, -5)
LONG_DIAGONAL = pair(16, 4)
KNIGHT_WITH_PAWN = pair(1, 3)  # for each of its side's pawns above five
OPEN_FILE, HALF_OPEN_FILE = pair(30, 9), pair(12, 7)
SHUT_IN_BY_KING = pair(-32, -6)

# Fear, by the kind of piece that feels it.
ATTACKED_BY_PAWN = _pairs((0, 0, -55, -52, -62, -52, 0), (0, 0, -32, -42, -30, -25, 0))
ATTACKED_BY_MINOR = _pairs((0, -4, -26, -28, -48, -44, 0), (0, -13, -24, -28, -28, -35, 0))
ATTACKED_BY_ROOK = _pairs((0, -2, -16, -18, 0, -48, 0), (0, -18, -22, -24, 0, -20, 0))
ATTACKED_BY_KING, HANGING, PAWN_COMING = pair(-10, -34), pair(-22, -16), pair(-16, -14)

# The king's shelter, for each of three files, by the rank of the nearest pawn (0 for none).
OWN_SHIELD = np.array((-26, 16, 8, -9, -13, -10, -10, 0))
ENEMY_STORM = np.array((-5, 0, -34, -16, -5, 0, 2, 0))
BLOCKED_STORM = np.array((0, 0, -22, -2, 0, 0, 0, 0))
NO_PAWN_NEAR = pair(0, -7)  # for each step to the nearest pawn

# Danger to the king, in units whose square counts.
BESIEGER = np.array((0, 0, 24, 17, 15, 8, 0))  # by kind
SAFE_CHECK = np.array((0, 0, 210, 140, 230, 180, 0))  # by kind
UNSAFE_CHECK, WEAK_SQUARE, TOUCH, NO_QUEEN, KNIGHT_GUARD = 30, 48, 20, -270, -30
DANGER_SQUARED_PER_CENTIPAWN, DANGER_PER_ENDGAME_CENTIPAWN, MAX_DANGER = 800, 10, 900
