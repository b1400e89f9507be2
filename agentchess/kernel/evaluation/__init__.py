"""The evaluation: the sum of each piece's opinion of its own lot, less the sum of the enemy's.

The rest of the kernel uses `evaluate` and `gather_opinions` alone, and keeps nothing for them
but `State.survey` and `State.pawn_cache`.
"""

from agentchess.kernel.evaluation.endgames import CERTAIN, hunt, winning_chances
from agentchess.kernel.evaluation.fears import fears
from agentchess.kernel.evaluation.king import danger_opinion, home_opinion
from agentchess.kernel.evaluation.officers import officer_opinions
from agentchess.kernel.evaluation.pawns import pawn_opinions, runner_opinions
from agentchess.kernel.evaluation.survey import endgame, middlegame, start_survey
from agentchess.kernel.evaluation.weights import FULL_PHASE, MATERIAL, PHASE, TEMPO
from agentchess.kernel.intrinsics import count
from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.position import pieces
from agentchess.kernel.state import PAWN_CACHE_SIZE, PawnEntry, Position, State
from agentchess.kernel.terms import BLACK, KNIGHT, PAWN, QUEEN, WHITE

MAX_EVALUATION = 20_000


@inlined
def _pawn_entry(state: State, position: Position) -> PawnEntry:
    return state.pawn_cache[position.pawn_key & (PAWN_CACHE_SIZE - 1)]


@inlined
def _phase(position: Position) -> int:
    phase = 0
    for kind in range(KNIGHT, QUEEN + 1):
        phase += PHASE[kind] * count(position.kinds[kind])
    return min(phase, FULL_PHASE)


@inlined
def _blend(both: int, phase: int) -> int:
    return (middlegame(both) * phase + endgame(both) * (FULL_PHASE - phase)) // FULL_PHASE


@compiled
def evaluate(state: State, ply: int) -> int:
    """Centipawns for the side to move."""
    position, survey = state.positions[ply], state.survey
    entry = _pawn_entry(state, position)
    if entry.key != position.pawn_key:
        entry.key, entry.passed = position.pawn_key, 0
        entry.score = pawn_opinions(survey, position, WHITE, entry) - pawn_opinions(
            survey, position, BLACK, entry
        )
        entry.score += home_opinion(survey, position, WHITE, entry) - home_opinion(
            survey, position, BLACK, entry
        )

    start_survey(survey, position, WHITE)
    start_survey(survey, position, BLACK)
    total = (
        entry.score + officer_opinions(survey, position, WHITE) - officer_opinions(survey, position, BLACK)
    )
    for side in (WHITE, BLACK):
        opinions = fears(survey, position, side) + danger_opinion(survey, position, side, entry.shelter[side])
        passed = entry.passed & position.sides[side]
        if passed:
            opinions += runner_opinions(survey, position, side, passed)
        total += opinions if side == WHITE else -opinions

    # Blend middlegame and endgame by the material left, as the side to move sees them.
    us, phase = position.turn, _phase(position)
    total = total if us == WHITE else -total
    early, late = middlegame(total), endgame(total)
    strong = us if late > 0 else us ^ 1
    chances = winning_chances(position, strong)
    if not pieces(position, strong, PAWN):
        early = early * chances // CERTAIN
    score = (early * phase + late * chances // CERTAIN * (FULL_PHASE - phase)) // FULL_PHASE
    if chances == CERTAIN and not pieces(position, strong ^ 1, PAWN):
        score += hunt(position, strong) * (1 if strong == us else -1)
    return max(-MAX_EVALUATION, min(score + TEMPO * chances // CERTAIN, MAX_EVALUATION))


@inlined
def gather_opinions(state: State, ply: int) -> int:
    """Evaluates, and leaves each piece's opinion, in centipawns, in `state.survey.opinions`."""
    position, opinions = state.positions[ply], state.survey.opinions
    for square in range(64):
        opinions[square] = 0
    _pawn_entry(state, position).key = 0  # so that the pawns are asked too
    evaluation, phase = evaluate(state, ply), _phase(position)
    for square in range(64):
        opinions[square] = _blend(opinions[square], phase)
        state.survey.usual[square] = _blend(MATERIAL[position.squares[square]], phase)
    return evaluation
