"""How the weak levels go wrong as people do: they overlook a reply, or misjudge a position.

Both are fixed by `state.salt` for one decision, so a move that is overlooked stays overlooked.
"""

from agentchess.chess.kernel.bitboards import distance, own_view
from agentchess.chess.kernel.intrinsics import multiply, shift_down
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import origin_of, target_of
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import SCRAMBLER, Move


@inlined
def _dice(state: State, subject: int, faces: int) -> int:
    mixed = multiply(subject ^ state.salt, SCRAMBLER)
    return shift_down(multiply(mixed ^ shift_down(mixed, 29), SCRAMBLER), 32) * faces >> 32


@compiled
def overlooks(state: State, ply: int, move: Move) -> bool:
    """`state.oversight` in a hundred are missed: more of the long and the backward moves."""
    position = state.positions[ply]
    origin, target = origin_of(move), target_of(move)
    if position.checkers:
        return False
    # A plain recapture is the one reply that even a beginner expects.
    if target == target_of(state.frames[ply - 1].move) and distance(origin, target) <= 2:
        return False
    backward = own_view(position.turn, target) >> 3 < own_view(position.turn, origin) >> 3
    obscurity = 2 + min(distance(origin, target), 4) + 2 * backward
    return _dice(state, move, 400) < state.oversight * obscurity


@inlined
def misjudgement(state: State, ply: int) -> int:
    """An error of up to `state.misjudgement` centipawns either way."""
    return _dice(state, state.positions[ply].key, 2 * state.misjudgement + 1) - state.misjudgement
