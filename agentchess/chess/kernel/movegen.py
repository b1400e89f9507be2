"""Legal move generation. Each function adds to a frame's list from `end` and returns the new end."""

from agentchess.chess.kernel.bitboards import (
    BACK_RANKS,
    EVERYWHERE,
    THIRD_RANKS,
    bishop_attacks,
    east,
    forward,
    rook_attacks,
    west,
)
from agentchess.chess.kernel.intrinsics import first, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import castled_squares, is_quiet, make_move, origin_of
from agentchess.chess.kernel.position import attackers, diagonal_sliders, king_of, occupancy, straight_sliders
from agentchess.chess.kernel.state import Frame, Position
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import (
    CASTLING,
    EN_PASSANT,
    KNIGHT,
    PAWN,
    PLAIN,
    QUEEN,
    WHITE,
    Bitboard,
    Move,
)

NOISY, QUIET = 1, 2  # captures and promotions; all the others
ALL = NOISY | QUIET


@inlined
def _add(frame: Frame, end: int, move: Move) -> int:
    frame.moves[end] = move
    return end + 1


@inlined
def _add_each(frame: Frame, end: int, origin: int, targets: Bitboard) -> int:
    while targets:
        end = _add(frame, end, make_move(origin, first(targets), PLAIN))
        targets = rest(targets)
    return end


@inlined
def _add_pawn_steps(frame: Frame, end: int, targets: Bitboard, step: int) -> int:
    promotions = targets & BACK_RANKS
    targets ^= promotions
    while targets:
        end = _add(frame, end, make_move(first(targets) - step, first(targets), PLAIN))
        targets = rest(targets)
    while promotions:
        for kind in range(KNIGHT, QUEEN + 1):
            end = _add(frame, end, make_move(first(promotions) - step, first(promotions), kind))
        promotions = rest(promotions)
    return end


@inlined
def _pawn_moves(
    position: Position, frame: Frame, end: int, wanted: int, pawns: Bitboard, allowed: Bitboard
) -> int:
    us, empty = position.turn, ~occupancy(position)
    step = 8 if us == WHITE else -8
    advanced = forward(us, pawns)
    pushes = advanced & empty
    if wanted & NOISY:
        weak_king = position.sides[us ^ 1] & allowed
        end = _add_pawn_steps(frame, end, west(advanced) & weak_king, step - 1)
        end = _add_pawn_steps(frame, end, east(advanced) & weak_king, step + 1)
        end = _add_pawn_steps(frame, end, pushes & allowed & BACK_RANKS, step)
    if wanted & QUIET:
        leaps = forward(us, pushes & THIRD_RANKS[us]) & empty
        end = _add_pawn_steps(frame, end, pushes & allowed & ~BACK_RANKS, step)
        end = _add_pawn_steps(frame, end, leaps & allowed & ~BACK_RANKS, 2 * step)
    return end


@inlined
def _officer_moves(position: Position, frame: Frame, end: int, movers: Bitboard, targets: Bitboard) -> int:
    occupied = occupancy(position)
    knights = movers & position.kinds[KNIGHT]
    while knights:
        end = _add_each(frame, end, first(knights), tables().knight[first(knights)] & targets)
        knights = rest(knights)
    sliders = movers & diagonal_sliders(position)
    while sliders:
        end = _add_each(frame, end, first(sliders), bishop_attacks(first(sliders), occupied) & targets)
        sliders = rest(sliders)
    sliders = movers & straight_sliders(position)
    while sliders:
        end = _add_each(frame, end, first(sliders), rook_attacks(first(sliders), occupied) & targets)
        sliders = rest(sliders)
    return end


@inlined
def _may_castle(position: Position, king: int, rook: int) -> bool:
    king_lands, rook_lands = castled_squares(king, rook)
    others = occupancy(position) ^ 1 << king ^ 1 << rook
    walk = tables().between[king, king_lands] | 1 << king_lands
    if others & (walk | tables().between[rook, rook_lands] | 1 << rook_lands):
        return False
    while walk and not attackers(position, position.turn ^ 1, first(walk), others):
        walk = rest(walk)
    return walk == 0


@inlined
def _king_moves(position: Position, frame: Frame, end: int, wanted: int, targets: Bitboard) -> int:
    us = position.turn
    king = king_of(position, us)
    steps = tables().king[king] & targets
    while steps:
        if not attackers(position, us ^ 1, first(steps), occupancy(position) ^ 1 << king):
            end = _add(frame, end, make_move(king, first(steps), PLAIN))
        steps = rest(steps)
    rooks = position.castling & position.sides[us] if wanted & QUIET and not position.checkers else 0
    while rooks:
        if _may_castle(position, king, first(rooks)):
            end = _add(frame, end, make_move(king, first(rooks), CASTLING))
        rooks = rest(rooks)
    return end


@compiled
def generate(position: Position, frame: Frame, end: int, wanted: int, origins: Bitboard) -> int:
    """The legal moves of the `wanted` sort, by the pieces that stand on `origins`."""
    us = position.turn
    king, movers = king_of(position, us), position.sides[us] & origins
    targets = (position.sides[us ^ 1] if wanted & NOISY else 0) | (
        ~occupancy(position) if wanted & QUIET else 0
    )
    if movers & 1 << king:
        end = _king_moves(position, frame, end, wanted, targets)
    if rest(position.checkers):
        return end

    # In check, the others must take the checker or step in its way.
    remedies = EVERYWHERE
    if position.checkers:
        remedies = position.checkers | tables().between[king, first(position.checkers)]

    # The free pieces go together. Then each pinned one goes by itself, along the line of its pin.
    group, pinned, allowed = movers & ~position.pinned, movers & position.pinned, remedies
    while True:
        end = _pawn_moves(position, frame, end, wanted, group & position.kinds[PAWN], allowed)
        end = _officer_moves(position, frame, end, group, targets & allowed)
        if not pinned:
            break
        group, allowed = 1 << first(pinned), remedies & tables().line[king, first(pinned)]
        pinned = rest(pinned)

    takers = position.en_passant_takers & origins if wanted & NOISY else 0
    while takers:
        end = _add(frame, end, make_move(first(takers), position.en_passant, EN_PASSANT))
        takers = rest(takers)
    return end


@inlined
def is_legal(position: Position, frame: Frame, move: Move) -> bool:
    """For a move from the table, which may belong to another position. Overwrites the frame's list."""
    end = generate(position, frame, 0, QUIET if is_quiet(position, move) else NOISY, 1 << origin_of(move))
    while end and frame.moves[end - 1] != move:
        end -= 1
    return end != 0
