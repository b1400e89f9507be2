"""What each pawn thinks of its place. Most of it depends only on pawns and kings, and is cached."""

from agentchess.kernel.bitboards import ahead, beside, distance, file_of, forward, own_view
from agentchess.kernel.evaluation import weights
from agentchess.kernel.evaluation.survey import opine
from agentchess.kernel.intrinsics import count, first, rest
from agentchess.kernel.jit import compiled
from agentchess.kernel.position import king_of, occupancy, officers, pieces
from agentchess.kernel.state import PawnEntry, Position, Survey
from agentchess.kernel.tables import tables
from agentchess.kernel.terms import PAWN, Bitboard


@compiled
def pawn_opinions(survey: Survey, position: Position, side: int, entry: PawnEntry) -> int:
    """Also adds the side's passed pawns to the entry."""
    ours, theirs = pieces(position, side, PAWN), pieces(position, side ^ 1, PAWN)
    total, waiting = 0, ours
    while waiting:
        square = first(waiting)
        waiting = rest(waiting)
        rank, path = own_view(side, square) >> 3, ahead(side, square)
        step = first(forward(side, 1 << square))
        neighbours = ours & beside(file_of(square))
        supporters, abreast = ours & tables().pawn[side ^ 1, square], ours & beside(1 << square)
        score = weights.PLACEMENT[PAWN, own_view(side, square)]

        if supporters:
            score += weights.SUPPORTED[rank]
        if abreast:
            score += weights.ABREAST[rank]
        if ours & path and not supporters:
            score += weights.DOUBLED
        held_up = theirs & (tables().pawn[side, step] | 1 << step)
        if not neighbours or (held_up and not neighbours & ~beside(path)):
            score += weights.BACKWARD if neighbours else weights.ISOLATED
            score += 0 if theirs & path else weights.EXPOSED

        stoppers = theirs & (path | beside(path))
        if not stoppers and not ours & path:
            entry.passed |= 1 << square
            escort = weights.OWN_KING_FAR * min(distance(king_of(position, side), step), 5)
            escort += weights.ENEMY_KING_FAR * (min(distance(king_of(position, side ^ 1), step), 5) - 1)
            score += weights.PASSED[rank] + weights.URGENCY[rank] * escort
        elif not (ours | theirs) & path and count(neighbours & ~beside(path)) >= count(stoppers):
            score += weights.PASSED[rank - 1]  # it has the friends to force its way through
        total += opine(survey, square, score)
    return total


@compiled
def runner_opinions(survey: Survey, position: Position, side: int, passed: Bitboard) -> int:
    """What the passed pawns think of the road ahead."""
    them, occupied, total = side ^ 1, occupancy(position), 0
    unsafe = position.sides[them] | survey.once[them] & ~survey.attacks[side, PAWN]
    while passed:
        square = first(passed)
        passed = rest(passed)
        rank, path, step = own_view(side, square) >> 3, ahead(side, square), forward(side, 1 << square)
        if step & occupied:
            continue
        road = weights.UNBLOCKED
        if not step & unsafe & ~survey.once[side]:
            road += weights.SAFE_STEP
        if not path & unsafe:
            road += weights.CLEAR_RUN
        score = weights.URGENCY[rank] * road

        # The rule of the square.
        if not officers(position, them) and not path & occupied:
            chase = distance(king_of(position, them), own_view(side, 56 + (square & 7)))
            if min(7 - rank, 5) < chase - (position.turn == them):
                score += weights.UNSTOPPABLE
        total += opine(survey, square, score)
    return total
