"""The textbook draws. The network counts the extra material in them, though it does not win.

Each rule gives the chances of the `strong` side, which is the one that the evaluation favours. They only
scale the evaluation, so the search still finds a mate, or a way out of the ending.
"""

from agentchess.chess.kernel.bitboards import FILE_A, LIGHT_SQUARES, distance, own_view
from agentchess.chess.kernel.intrinsics import count, first, rest
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.position import king_of, occupancy, officers, pieces
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import BISHOP, BOOK_VALUES, KING, KNIGHT, PAWN, QUEEN, ROOK, Bitboard

DRAWN, NEARLY_DRAWN, DRAWISH, UNKNOWN = 0, 1, 4, 16  # the sixteenths of a lead that count
MOST_OFFICERS = 4
MINOR = BOOK_VALUES[KNIGHT]


@inlined
def scaled(position: Position, score: int) -> int:
    """A score for the side to move, less what the ending makes worthless."""
    if not _is_ending(position):
        return score
    return int(score * _chances(position, position.turn ^ (score < 0)) / UNKNOWN)


@inlined
def holds_a_draw(position: Position) -> bool:
    """Whether the side to move stands where the other's lead is worth next to nothing."""
    return _is_ending(position) and _chances(position, position.turn ^ 1) <= NEARLY_DRAWN


@inlined
def _is_ending(position: Position) -> bool:
    return count(occupancy(position) & ~(position.kinds[PAWN] | position.kinds[KING])) <= MOST_OFFICERS


@compiled
def _chances(position: Position, strong: int) -> int:
    pawns = pieces(position, strong, PAWN)
    if not pawns:
        return _without_pawns(position, strong)
    if pawns & ~(FILE_A << (first(pawns) & 7)):
        return UNKNOWN
    if count(occupancy(position)) == 3:
        return _king_and_pawn(position, strong)
    chances = _rook_s_pawns(position, strong)
    return chances if rest(pawns) else min(chances, _officer_and_pawn(position, strong))


@inlined
def _material(position: Position, side: int) -> int:
    """Of the officers."""
    total = 0
    for kind in range(KNIGHT, KING):
        total += BOOK_VALUES[kind] * count(pieces(position, side, kind))
    return total


@inlined
def _colour_of(square: int) -> Bitboard:
    return LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES


@inlined
def _is_alone(position: Position, side: int, kind: int) -> bool:
    """Whether a side's only officer is of this kind."""
    own = officers(position, side)
    return own & position.kinds[kind] != 0 and not rest(own)


@inlined
def _queening_square(side: int, pawn: int) -> int:
    return own_view(side, 56 + (pawn & 7))


@inlined
def _without_pawns(position: Position, strong: int) -> int:
    weak = strong ^ 1
    own, theirs, bishops = officers(position, strong), officers(position, weak), position.kinds[BISHOP]
    bare = not rest(position.sides[weak])
    if not own:
        return DRAWN
    # One knight, or bishops of one colour, mate only a king that its own men hem in.
    if _is_alone(position, strong, KNIGHT) or not own & ~(bishops & _colour_of(first(own))):
        return DRAWN if bare else NEARLY_DRAWN
    # Two knights stalemate before they mate, unless a pawn still has moves.
    if count(own) == 2 and not own & ~position.kinds[KNIGHT]:
        return DRAWN if bare else NEARLY_DRAWN if theirs else DRAWISH

    if _material(position, strong) - _material(position, weak) <= MINOR:
        bishops_beat_knight = not own & ~bishops and _is_alone(position, weak, KNIGHT)
        queen_beats_minors = (
            own & position.kinds[QUEEN] and theirs & bishops and _material(position, weak) == 2 * MINOR
        )
        return UNKNOWN if bishops_beat_knight or queen_beats_minors else DRAWISH
    if _is_alone(position, strong, QUEEN) and _holds_off_queen(position, weak):
        return NEARLY_DRAWN
    return UNKNOWN


@inlined
def _holds_off_queen(position: Position, weak: int) -> bool:
    pawns, king, enemy = pieces(position, weak, PAWN), king_of(position, weak), king_of(position, weak ^ 1)
    if not pawns or rest(pawns):
        return False
    pawn = first(pawns)
    from_edge, rank = min(pawn & 7, 7 - (pawn & 7)), own_view(weak, pawn) >> 3
    if not officers(position, weak):
        # A rook's or a bishop's pawn on the seventh rank is saved by stalemate, if the other king is far.
        goal = _queening_square(weak, pawn)
        escorted = distance(king, goal) <= 1 and not position.kinds[QUEEN] >> goal & 1
        return rank == 6 and (from_edge == 0 or from_edge == 2) and escorted and distance(enemy, pawn) > 4
    # An unmoved pawn guards the rook, which keeps the other king out.
    guarded = _is_alone(position, weak, ROOK) and tables().pawn[weak, pawn] & officers(position, weak) != 0
    return (
        rank == 1
        and from_edge > 0
        and guarded
        and distance(king, pawn) == 1
        and own_view(weak, enemy) >> 3 > 2
    )


@inlined
def _king_and_pawn(position: Position, strong: int) -> int:
    pawn, king = own_view(strong, first(position.kinds[PAWN])), own_view(strong, king_of(position, strong))
    lost = tables().pawn_wins[position.turn ^ strong, pawn, king]
    return UNKNOWN if lost >> own_view(strong, king_of(position, strong ^ 1)) & 1 else DRAWN


@inlined
def _rook_s_pawns(position: Position, strong: int) -> int:
    """Nothing drives a king from the corner if there is no officer but bishops of the other colour."""
    weak, pawn = strong ^ 1, first(pieces(position, strong, PAWN))
    corner, file = _queening_square(strong, pawn), pawn & 7
    wrong_bishops = position.kinds[BISHOP] & ~_colour_of(corner)
    if (
        0 < file < 7
        or officers(position, strong) & ~wrong_bishops
        or distance(king_of(position, weak), corner) > 1
    ):
        return UNKNOWN
    if not rest(position.sides[weak]):
        return DRAWN
    # A knight's pawn may be forced to give itself up, and so take a pawn off the rook's file.
    return DRAWISH if pieces(position, weak, PAWN) & FILE_A << (file ^ 1) else NEARLY_DRAWN


@inlined
def _officer_and_pawn(position: Position, strong: int) -> int:
    """The defences in which the king stands in the way of the only pawn."""
    weak, own = strong ^ 1, officers(position, strong)
    pawn, king = first(pieces(position, strong, PAWN)), king_of(position, weak)
    from_edge, rank = min(pawn & 7, 7 - (pawn & 7)), own_view(strong, pawn) >> 3
    in_front = king & 7 == pawn & 7 and own_view(strong, king) > own_view(strong, pawn)
    near_goal = distance(king, _queening_square(strong, pawn)) <= 1

    if _is_alone(position, strong, KNIGHT):  # Whoever comes to guard a rook's pawn on the seventh stalemates.
        return NEARLY_DRAWN if from_edge == 0 and rank == 6 and near_goal else UNKNOWN
    if _is_alone(position, strong, ROOK):
        if not _is_alone(position, weak, ROOK):
            return UNKNOWN
        if in_front and rank <= 4:  # Philidor's defence.
            return DRAWISH
        return _rook_and_rook_s_pawn(position, strong) if from_edge == 0 else UNKNOWN
    if not _is_alone(position, strong, BISHOP):
        return UNKNOWN
    colour, ahead = _colour_of(first(own)), own_view(strong, own_view(strong, pawn) + 8)
    if from_edge <= 1 and rank == 5 and near_goal and pieces(position, weak, PAWN) == 1 << ahead:
        return NEARLY_DRAWN  # The blocking pawn cannot be won without stalemate.
    if officers(position, weak) and in_front and not colour >> king & 1:
        return NEARLY_DRAWN  # The king is never checked, and its officer has moves to spare.
    return DRAWISH if pieces(position, weak, BISHOP) & ~colour else UNKNOWN


@inlined
def _rook_and_rook_s_pawn(position: Position, strong: int) -> int:
    """A rook's pawn gives its king no shelter from checks. The squares are seen as for White's a-pawn."""
    weak = strong ^ 1
    flip = own_view(strong, first(pieces(position, strong, PAWN)) & 7)
    pawn = first(pieces(position, strong, PAWN)) ^ flip
    rook, defender = first(officers(position, strong)) ^ flip, first(officers(position, weak)) ^ flip
    king = king_of(position, weak) ^ flip
    if king & 7 <= 2 and king >> 3 >= 6:  # The king has reached the corner.
        return DRAWISH
    if king & 7 < 5 or king >> 3 < 5:
        return UNKNOWN
    if pawn >> 3 == 6:  # The rook is tied to the pawn, and cannot leave with a check or win by a skewer.
        return NEARLY_DRAWN if rook == 56 and king >> 3 == 6 and king & 7 >= 6 else UNKNOWN
    # Vancura's defence: the rook attacks the pawn from the side, and checks the king that comes to guard it.
    from_side = defender >> 3 == pawn >> 3 or defender & 7 == 5
    return DRAWISH if from_side and not (rook & 7 == 0 and rook < pawn) else UNKNOWN
