"""The first layer: for each side, the sum of a term for every piece, as that side sees the board.

A side sees the board from its own end, mirrored if need be to put its king on the queen's wing, and its
king's zone says which set of terms applies. A sum is worked out from an earlier one with the same view
and the few squares that differ. So no kind of move needs a rule of its own.
"""

from collections.abc import Callable

from agentchess.chess.kernel.bitboards import own_view
from agentchess.chess.kernel.intrinsics import address_of, copy_struct, first, rest, struct_finder
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.network.shape import FEATURES
from agentchess.chess.kernel.network.vectors import combine
from agentchess.chess.kernel.network.weights import Network
from agentchess.chess.kernel.position import king_of, occupancy
from agentchess.chess.kernel.state import Position, State
from agentchess.chess.kernel.terms import BLACK, KING, PAWN, WHITE, Bitboard

TERMS_OFFSET = Network.dtype().itemsize

network_at: Callable[[int], Network] = struct_finder(Network.dtype())


@inlined
def row(network: Network, start: int, number: int) -> int:
    """The address of a row of 16-bit numbers, one for each neuron."""
    return start + 2 * network.width * number


@inlined
def sum_at(state: State, ply: int, side: int) -> int:
    return row(network_at(state.network_address), address_of(state.sums), 2 * ply + side)


@inlined
def _view(network: Network, position: Position, side: int) -> int:
    """Twice the zone, plus one if the board is mirrored."""
    king = own_view(side, king_of(position, side))
    return 2 * network.zones[king] + (king >> 2 & 1)


@inlined
def _first_term(network: Network, position: Position, squares: Bitboard, side: int, view: int) -> int:
    if not squares:
        return address_of(network.nothing)
    square = first(squares)
    theirs = position.sides[side ^ 1] >> square & 1
    feature = 64 * (6 * theirs + position.squares[square] - PAWN) + (own_view(side, square) ^ 7 * (view & 1))
    return row(network, address_of(network) + TERMS_OFFSET, FEATURES * (view >> 1) + feature)


@compiled
def _derive(
    network: Network, target: int, after: Position, source: int, before: Position, side: int, view: int
) -> None:
    changed = before.sides[WHITE] ^ after.sides[WHITE] | before.sides[BLACK] ^ after.sides[BLACK]
    for kind in range(PAWN, KING):
        changed |= before.kinds[kind] ^ after.kinds[kind]
    come, gone = changed & occupancy(after), changed & occupancy(before)
    while True:
        added = _first_term(network, after, come, side, view)
        combine(target, source, added, _first_term(network, before, gone, side, view), network.width)
        source, come, gone = target, rest(come), rest(gone)
        if not come | gone:
            return


@inlined
def _refresh(state: State, ply: int, side: int, view: int) -> None:
    """From the last position that was seen with this view: at first, an empty board."""
    network, position, slot = network_at(state.network_address), state.positions[ply], 2 * view + side
    kept, nothing = row(network, address_of(state.kept_sums), slot), address_of(network.nothing)
    _derive(network, kept, position, kept, state.kept_positions[slot], side, view)
    copy_struct(state.kept_positions[slot], position)
    combine(sum_at(state, ply, side), kept, nothing, nothing, network.width)
    state.summed[ply, side] = position.key


@compiled
def bring_up_to_date(state: State, ply: int, side: int) -> None:
    network, positions = network_at(state.network_address), state.positions
    view, start = _view(network, positions[ply], side), ply
    while state.summed[start, side] != positions[start].key:
        if start == 0 or _view(network, positions[start - 1], side) != view:
            _refresh(state, start, side, view)
        else:
            start -= 1
    for earlier in range(start, ply):
        target, source = sum_at(state, earlier + 1, side), sum_at(state, earlier, side)
        _derive(network, target, positions[earlier + 1], source, positions[earlier], side, view)
        state.summed[earlier + 1, side] = positions[earlier + 1].key
