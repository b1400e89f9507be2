"""What the pieces fear from the enemy's, once all attacks are known."""

from agentchess.kernel.bitboards import THIRD_RANKS, beside, forward
from agentchess.kernel.evaluation import weights
from agentchess.kernel.evaluation.survey import opine
from agentchess.kernel.intrinsics import first, rest
from agentchess.kernel.jit import compiled
from agentchess.kernel.position import occupancy, officers, pieces
from agentchess.kernel.state import Position, Survey
from agentchess.kernel.terms import BISHOP, KING, KNIGHT, PAWN, ROOK


@compiled
def fears(survey: Survey, position: Position, side: int) -> int:
    them, empty = side ^ 1, ~occupancy(position)
    ours, our_officers = position.sides[side] & ~position.kinds[KING], officers(position, side)
    secure = survey.attacks[side, PAWN] | survey.twice[side] & ~survey.twice[them]
    weak = ours & ~secure & survey.once[them]

    pushes = forward(them, pieces(position, them, PAWN)) & empty
    pushes |= forward(them, pushes & THIRD_RANKS[them]) & empty
    pushes &= ~survey.attacks[side, PAWN] & (survey.once[them] | ~survey.once[side])

    by_push = our_officers & beside(forward(them, pushes))
    by_pawn = our_officers & survey.attacks[them, PAWN]
    by_minor = (weak | our_officers) & (survey.attacks[them, KNIGHT] | survey.attacks[them, BISHOP])
    by_rook = weak & survey.attacks[them, ROOK]
    by_king = weak & survey.attacks[them, KING]
    hanging = weak & (~survey.once[side] | our_officers & survey.twice[them])

    total, afraid = 0, weak | by_push | by_pawn | by_minor
    while afraid:
        square = first(afraid)
        afraid = rest(afraid)
        kind = position.squares[square]
        score = (
            (by_pawn >> square & 1) * weights.ATTACKED_BY_PAWN[kind]
            + (by_minor >> square & 1) * weights.ATTACKED_BY_MINOR[kind]
            + (by_rook >> square & 1) * weights.ATTACKED_BY_ROOK[kind]
            + (by_king >> square & 1) * weights.ATTACKED_BY_KING
            + (by_push >> square & 1) * weights.PAWN_COMING
            + (hanging >> square & 1) * weights.HANGING
        )
        total += opine(survey, square, score)
    return total
