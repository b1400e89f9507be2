"""What the king thinks of its place, its shelter and the attack on it."""

from agentchess.kernel.bitboards import FILE_A, bishop_attacks, distance, own_view, rook_attacks
from agentchess.kernel.evaluation import weights
from agentchess.kernel.evaluation.survey import king_zone, opine
from agentchess.kernel.intrinsics import count, first, mirror, rest
from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.position import king_of, occupancy, pieces
from agentchess.kernel.state import PawnEntry, Position, Survey
from agentchess.kernel.tables import tables
from agentchess.kernel.terms import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, Bitboard


@compiled
def home_opinion(survey: Survey, position: Position, side: int, entry: PawnEntry) -> int:
    """The part that depends on pawns and kings alone. Also notes the shelter in the entry."""
    square = king_of(position, side)
    king, ours, theirs = (
        own_view(side, square),
        pieces(position, side, PAWN),
        pieces(position, side ^ 1, PAWN),
    )
    if side == BLACK:
        ours, theirs = mirror(ours), mirror(theirs)

    shelter, middle = 0, min(max(king & 7, 1), 6)
    for file in range(middle - 1, middle + 2):
        front = FILE_A << file << (king & 56)
        shield = first(ours & front) >> 3 if ours & front else 0
        storm = first(theirs & front) >> 3 if theirs & front else 0
        shelter += weights.OWN_SHIELD[shield]
        shelter += (
            weights.BLOCKED_STORM[storm] if shield and storm == shield + 1 else weights.ENEMY_STORM[storm]
        )
    entry.shelter[side] = shelter

    pawns = ours | theirs
    nearest = 7 if pawns else 0
    while pawns:
        nearest = min(nearest, distance(king, first(pawns)))
        pawns = rest(pawns)
    return opine(
        survey, square, weights.PLACEMENT[KING, king] + (shelter << 32) + weights.NO_PAWN_NEAR * nearest
    )


@inlined
def _check_danger(survey: Survey, them: int, kind: int, checking: Bitboard, safe: Bitboard) -> int:
    checks = checking & survey.attacks[them, kind]
    if checks & safe:
        return int(weights.SAFE_CHECK[kind])
    return weights.UNSAFE_CHECK if checks and kind != QUEEN else 0


@compiled
def danger_opinion(survey: Survey, position: Position, side: int, shelter: int) -> int:
    them, king = side ^ 1, king_of(position, side)
    has_queen = pieces(position, them, QUEEN) != 0
    if not has_queen and survey.besiegers[them] < 2:
        return 0

    # A weak square is attacked, and defended at most once, by a piece too precious to stand guard.
    precious = survey.attacks[side, KING] | survey.attacks[side, QUEEN]
    weak = survey.once[them] & ~survey.twice[side] & (~survey.once[side] | precious)
    safe = ~position.sides[them] & (~survey.once[side] | weak & survey.twice[them])
    diagonal = bishop_attacks(king, occupancy(position)) & ~position.sides[them]
    straight = rook_attacks(king, occupancy(position)) & ~position.sides[them]
    around = survey.attacks[side, KING]

    danger = (
        survey.besiegers[them] * survey.pressure[them]
        + weights.WEAK_SQUARE * count(weak & king_zone(position, side))
        + weights.TOUCH * (count(around & survey.once[them]) + count(around & survey.twice[them]))
        + _check_danger(survey, them, KNIGHT, tables().knight[king], safe)
        + _check_danger(survey, them, BISHOP, diagonal, safe)
        + _check_danger(survey, them, ROOK, straight, safe)
        + _check_danger(survey, them, QUEEN, (diagonal | straight) & ~survey.attacks[side, QUEEN], safe)
        + (0 if has_queen else weights.NO_QUEEN)
        + (weights.KNIGHT_GUARD if around & survey.attacks[side, KNIGHT] else 0)
        - shelter // 2
    )
    danger = min(max(danger, 0), weights.MAX_DANGER)
    early = danger * danger // weights.DANGER_SQUARED_PER_CENTIPAWN
    return opine(survey, king, -(early << 32) - danger // weights.DANGER_PER_ENDGAME_CENTIPAWN)
