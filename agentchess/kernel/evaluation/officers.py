"""What each knight, bishop, rook and queen thinks of its place."""

import chess
import numpy as np

from agentchess.kernel.bitboards import (
    LIGHT_SQUARES,
    ahead,
    beside,
    bishop_attacks,
    distance,
    file_of,
    forward,
    officer_attacks,
    own_view,
)
from agentchess.kernel.evaluation import weights
from agentchess.kernel.evaluation.survey import king_zone, note_attacks, opine
from agentchess.kernel.intrinsics import count, first, rest
from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.position import king_of, occupancy, pieces
from agentchess.kernel.state import Position, Survey
from agentchess.kernel.terms import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Bitboard

CENTRE = chess.BB_CENTER
OUTPOST_RANKS = np.array((chess.BB_RANK_6, chess.BB_RANK_3)) | chess.BB_RANK_4 | chess.BB_RANK_5


@inlined
def _minor_opinion(survey: Survey, position: Position, side: int, kind: int, square: int) -> int:
    pawns, ours = position.kinds[PAWN], pieces(position, side, PAWN)
    score = weights.FAR_FROM_KING * (distance(square, king_of(position, side)) - 3)
    guarded = 1 << square & OUTPOST_RANKS[side] & survey.attacks[side, PAWN]
    if guarded and not beside(ahead(side, square)) & pawns & ~ours:
        score += weights.OUTPOST[kind]
    score += weights.BEHIND_PAWN if forward(side, 1 << square) & pawns else 0
    if kind == KNIGHT:
        return score + weights.KNIGHT_WITH_PAWN * (count(ours) - 5)

    colour = LIGHT_SQUARES if 1 << square & LIGHT_SQUARES else ~LIGHT_SQUARES
    blocked = ours & forward(side ^ 1, pawns)
    score += weights.BISHOP_PAIR if pieces(position, side, BISHOP) & ~colour else 0
    score += weights.PAWN_ON_BISHOPS_COLOUR * (count(ours & colour) - 2)
    score += weights.BLOCKED_PAWN_ON_BISHOPS_COLOUR * count(blocked & colour)
    return score + (weights.LONG_DIAGONAL if rest(bishop_attacks(square, pawns) & CENTRE) else 0)


@inlined
def _rook_opinion(position: Position, side: int, square: int, freedom: int) -> int:
    pawns = file_of(square) & position.kinds[PAWN]
    if not pawns & position.sides[side]:
        return weights.HALF_OPEN_FILE if pawns else weights.OPEN_FILE
    king = king_of(position, side)
    cornered = freedom <= 3 and own_view(side, king) < 8 and (king & 7 < 4) == (square & 7 < king & 7)
    return weights.SHUT_IN_BY_KING if cornered and not position.castling & position.sides[side] else 0


@inlined
def _opinions_of_kind(
    survey: Survey, position: Position, side: int, kind: int, safe: Bitboard, zone: Bitboard
) -> int:
    # Bishops and rooks see through a queen, and rooks through each other: they work as a battery.
    opaque = occupancy(position)
    if kind != QUEEN:
        opaque ^= position.kinds[QUEEN] | (pieces(position, side, ROOK) if kind == ROOK else 0)
    total, waiting = 0, pieces(position, side, kind)
    while waiting:
        square = first(waiting)
        waiting = rest(waiting)
        attacks = officer_attacks(kind, square, opaque)
        note_attacks(survey, side, kind, attacks)
        besieging = attacks & zone != 0
        survey.besiegers[side] += besieging
        survey.pressure[side] += besieging * weights.BESIEGER[kind]

        freedom = count(attacks & safe)
        score = weights.PLACEMENT[kind, own_view(side, square)] + weights.MOBILITY[kind, freedom]
        if kind <= BISHOP:
            score += _minor_opinion(survey, position, side, kind, square)
        elif kind == ROOK:
            score += _rook_opinion(position, side, square, freedom)
        total += opine(survey, square, score)
    return total


@compiled
def officer_opinions(survey: Survey, position: Position, side: int) -> int:
    """Also notes what they attack."""
    them = side ^ 1
    stuck = pieces(position, side, PAWN) & (forward(them, occupancy(position)) | 0xFF << (8 + 40 * side))
    safe = ~(stuck | pieces(position, side, KING) | survey.attacks[them, PAWN])
    zone = king_zone(position, them)
    return (
        _opinions_of_kind(survey, position, side, KNIGHT, safe, zone)
        + _opinions_of_kind(survey, position, side, BISHOP, safe, zone)
        + _opinions_of_kind(survey, position, side, ROOK, safe, zone)
        + _opinions_of_kind(survey, position, side, QUEEN, safe, zone)
    )
