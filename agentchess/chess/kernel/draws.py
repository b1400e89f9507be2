"""Draws by repetition, by fifty moves and by insufficient material."""

from agentchess.chess.kernel.bitboards import EVERYWHERE, LIGHT_SQUARES
from agentchess.chess.kernel.intrinsics import count, first, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.movegen import ALL, generate, is_legal
from agentchess.chess.kernel.moves import make_move
from agentchess.chess.kernel.position import likely_key
from agentchess.chess.kernel.state import Position, State
from agentchess.chess.kernel.terms import BISHOP, FIFTY_MOVES, KNIGHT, PAWN, PLAIN, QUEEN, ROOK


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


@compiled
def can_repeat(state: State, ply: int) -> bool:
    """Whether the side to move has a move back to an earlier position of this search."""
    position = state.positions[ply]
    ours = position.sides[position.turn]
    for back in range(3, min(position.reversible, ply - 1) + 1, 2):
        earlier = state.positions[ply - back]
        moved = earlier.sides[position.turn] ^ ours
        if count(moved) == 2:
            move = make_move(first(moved & ours), first(moved & ~ours), PLAIN)
            if likely_key(position, move) == earlier.key and is_legal(position, state.frames[ply], move):
                return True
    return False
