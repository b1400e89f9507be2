"""Draws by repetition, by fifty moves and by insufficient material."""

from agentchess.chess.kernel.bitboards import EVERYWHERE, LIGHT_SQUARES
from agentchess.chess.kernel.intrinsics import rest
from agentchess.chess.kernel.jit import inlined
from agentchess.chess.kernel.movegen import ALL, generate
from agentchess.chess.kernel.state import Position, State
from agentchess.chess.kernel.terms import BISHOP, FIFTY_MOVES, KNIGHT, PAWN, QUEEN, ROOK


@inlined
def _is_repetition(state: State, ply: int) -> bool:
    """Once is enough within the search, since either side could repeat again; the game needs twice."""
    position = state.positions[ply]
    seen = 0
    for back in range(4, position.reversible + 1, 2):
        if state.keys[FIFTY_MOVES + ply - back] == position.key:
            seen += 2 if back < ply else 1
    return seen >= 2


@inlined
def _nobody_can_mate(position: Position) -> bool:
    if position.kinds[PAWN] | position.kinds[ROOK] | position.kinds[QUEEN]:
        return False
    knights, bishops = position.kinds[KNIGHT], position.kinds[BISHOP]
    if knights:
        return not rest(knights | bishops)
    return not (bishops & LIGHT_SQUARES and bishops & ~LIGHT_SQUARES)


@inlined
def is_draw(state: State, ply: int) -> bool:
    position = state.positions[ply]
    if position.clock >= FIFTY_MOVES:  # unless the last move mated
        return not position.checkers or generate(position, state.frames[ply], 0, ALL, EVERYWHERE) > 0
    return _nobody_can_mate(position) or _is_repetition(state, ply)
