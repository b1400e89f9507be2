"""Asking about a position, and making the next one."""

from agentchess.chess.kernel.bitboards import beside, bishop_attacks, officer_attacks, rook_attacks
from agentchess.chess.kernel.intrinsics import copy_struct, first, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.moves import castled_squares, is_promotion, manner_of, origin_of, target_of
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import (
    BISHOP,
    BLACK,
    CASTLING,
    EN_PASSANT,
    KING,
    KNIGHT,
    NOBODY,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Bitboard,
    Move,
)

RANK_1 = 0xFF


@inlined
def occupancy(position: Position) -> Bitboard:
    return position.sides[WHITE] | position.sides[BLACK]


@inlined
def pieces(position: Position, side: int, kind: int) -> Bitboard:
    return position.sides[side] & position.kinds[kind]


@inlined
def officers(position: Position, side: int) -> Bitboard:
    """The knights, bishops, rooks and queens."""
    return position.sides[side] & ~(position.kinds[PAWN] | position.kinds[KING])


@inlined
def king_of(position: Position, side: int) -> int:
    return first(pieces(position, side, KING))


@inlined
def diagonal_sliders(position: Position) -> Bitboard:
    return position.kinds[BISHOP] | position.kinds[QUEEN]


@inlined
def straight_sliders(position: Position) -> Bitboard:
    return position.kinds[ROOK] | position.kinds[QUEEN]


@inlined
def attackers(position: Position, side: int, square: int, occupied: Bitboard) -> Bitboard:
    """The pieces of `side` that would attack a square if only the `occupied` squares blocked them."""
    return position.sides[side] & (
        tables().pawn[side ^ 1, square] & position.kinds[PAWN]
        | tables().knight[square] & position.kinds[KNIGHT]
        | tables().king[square] & position.kinds[KING]
        | bishop_attacks(square, occupied) & diagonal_sliders(position)
        | rook_attacks(square, occupied) & straight_sliders(position)
    )


@compiled
def gives_check(position: Position, move: Move) -> bool:
    """Whether a move checks, directly or by discovery. It misses some by castling or en passant."""
    origin, target = origin_of(move), target_of(move)
    king = king_of(position, position.turn ^ 1)
    kind = manner_of(move) if is_promotion(move) else position.squares[origin]
    occupied = occupancy(position) ^ 1 << origin | 1 << target
    if kind == PAWN and tables().pawn[position.turn, target] & 1 << king:
        return True
    if officer_attacks(kind, target, occupied) & 1 << king:
        return True
    return (
        tables().line[king, origin] != 0
        and attackers(position, position.turn, king, occupied) & occupied != 0
    )


@inlined
def likely_key(position: Position, move: Move) -> int:
    """Of the position after a move, unless castling, en passant or promotion has a part in it."""
    us, origin, target = position.turn, origin_of(move), target_of(move)
    kind, keys = position.squares[origin], tables().piece_keys
    victim = keys[us ^ 1, position.squares[target], target]
    return position.key ^ tables().turn_key ^ keys[us, kind, origin] ^ keys[us, kind, target] ^ victim


@inlined
def toggle(position: Position, side: int, kind: int, square: int) -> None:
    """Puts a piece on a square, or takes it off."""
    position.sides[side] ^= 1 << square
    position.kinds[kind] ^= 1 << square
    position.squares[square] ^= kind
    position.key ^= tables().piece_keys[side, kind, square]


@inlined
def toggle_castling(position: Position, rooks: Bitboard) -> None:
    position.castling ^= rooks
    while rooks:
        position.key ^= tables().castling_keys[first(rooks)]
        rooks = rest(rooks)


@inlined
def find_checks_and_pins(position: Position) -> None:
    us = position.turn
    king, enemies, occupied = king_of(position, us), position.sides[us ^ 1], occupancy(position)
    checkers = enemies & (
        tables().pawn[us, king] & position.kinds[PAWN] | tables().knight[king] & position.kinds[KNIGHT]
    )
    lines = tables().through[king]
    snipers = enemies & (
        (lines.diagonal | lines.antidiagonal) & diagonal_sliders(position)
        | (lines.file | lines.rank) & straight_sliders(position)
    )
    pinned = 0
    while snipers:
        blockers = tables().between[king, first(snipers)] & occupied
        if not blockers:
            checkers |= 1 << first(snipers)
        elif not rest(blockers):
            pinned |= blockers
        snipers = rest(snipers)
    position.checkers = checkers
    position.pinned = pinned & ~enemies


@compiled
def offer_en_passant(position: Position, square: int) -> None:
    """Notes who may take on `square`. It marks the key only if one may, as the repetition rule asks."""
    us = position.turn
    victim = 1 << (square ^ 8)
    takers = beside(victim) & pieces(position, us, PAWN)
    while takers:
        occupied = occupancy(position) ^ victim ^ 1 << first(takers) | 1 << square
        if not attackers(position, us ^ 1, king_of(position, us), occupied) & ~victim:
            position.en_passant_takers |= 1 << first(takers)
        takers = rest(takers)
    if position.en_passant_takers:
        position.en_passant = square
        position.key ^= tables().en_passant_keys[square]


@inlined
def _switch_sides(before: Position, after: Position) -> None:
    copy_struct(after, before)
    after.turn ^= 1
    after.key ^= tables().turn_key
    after.clock += 1
    after.reversible += 1
    if before.en_passant_takers:
        after.en_passant_takers = 0
        after.key ^= tables().en_passant_keys[before.en_passant]


@compiled
def play(before: Position, after: Position, move: Move) -> None:
    """Makes `after` the position that a legal move leads to."""
    us, them = before.turn, before.turn ^ 1
    origin, target, manner = origin_of(move), target_of(move), manner_of(move)
    kind, victim = before.squares[origin], before.squares[target]
    _switch_sides(before, after)

    toggle(after, us, kind, origin)
    if manner == CASTLING:
        king_lands, rook_lands = castled_squares(origin, target)
        toggle(after, us, ROOK, target)
        toggle(after, us, ROOK, rook_lands)
        toggle(after, us, KING, king_lands)
    else:
        if victim != NOBODY:
            toggle(after, them, victim, target)
        elif manner == EN_PASSANT:
            toggle(after, them, PAWN, target ^ 8)
        toggle(after, us, manner if is_promotion(move) else kind, target)
        if victim != NOBODY or kind == PAWN:
            after.clock = after.reversible = 0

    touched = 1 << origin | 1 << target | (RANK_1 << 56 * us if kind == KING else 0)
    toggle_castling(after, before.castling & touched)
    if kind == PAWN and origin ^ target == 16 and beside(1 << target) & pieces(after, them, PAWN):
        offer_en_passant(after, target ^ 8)
    find_checks_and_pins(after)


@compiled
def play_null_move(before: Position, after: Position) -> None:
    _switch_sides(before, after)
    after.reversible = 0
    find_checks_and_pins(after)
