"""Correction history: what a searcher learns about the evaluation's errors.

Where the search has lately found more, or less, than the evaluation promised, it will again in positions
that have something in common with those: the pawns, one side's other men, the kings and minor
pieces, or two of the last moves.
"""

from agentchess.chess.kernel.history import with_gravity
from agentchess.chess.kernel.intrinsics import address_of, multiply, prefetch, shift_down
from agentchess.chess.kernel.jit import inlined
from agentchess.chess.kernel.state import CORRECTION_BITS, CORRECTION_TABLES, State
from agentchess.chess.kernel.terms import BISHOP, KING, KNIGHT, PAWN, SCRAMBLER, WHITE

PAWNS, MINORS, LAST_MOVES = 2, 3, 4  # The first two tables are by each side's other men.
LIMIT = 1024
GRAIN = 23  # the corrections' total, for each centipawn


@inlined
def _slot(state: State, ply: int, table: int) -> tuple[int, int, int]:
    position = state.positions[ply]
    pawns = position.kinds[PAWN]
    if table < PAWNS:
        trait = position.sides[table] & ~pawns
    elif table == PAWNS:
        trait = pawns ^ multiply(pawns & position.sides[WHITE], SCRAMBLER)
    elif table == MINORS:
        trait = position.kinds[KNIGHT] | position.kinds[BISHOP] | position.kinds[KING]
    else:
        trait = state.frames[ply - 1].piece_to << 10 | state.frames[ply - 2 - table + LAST_MOVES].piece_to
    mixed = multiply(trait ^ shift_down(trait, 32), SCRAMBLER)
    return table, shift_down(mixed, 64 - CORRECTION_BITS), position.turn


@inlined
def prefetch_corrections(state: State, ply: int) -> None:
    for table in range(CORRECTION_TABLES):
        prefetch(
            address_of(state.corrections) + 4 * ((table << CORRECTION_BITS) + _slot(state, ply, table)[1])
        )


@inlined
def correction(state: State, ply: int) -> int:
    total = 0
    for table in range(CORRECTION_TABLES):
        total += state.corrections[_slot(state, ply, table)]
    return (total + GRAIN // 2) // GRAIN


@inlined
def learn_from_error(state: State, ply: int, error: int, depth: int) -> None:
    bonus = max(-LIMIT // 4, min(error * depth // 5, LIMIT // 4))
    for table in range(CORRECTION_TABLES):
        slot = _slot(state, ply, table)
        state.corrections[slot] = with_gravity(state.corrections[slot], bonus, LIMIT)
