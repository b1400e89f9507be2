"""Endings in which the sum of opinions misleads: some cannot be won, and some need a plan."""

from agentchess.kernel.bitboards import FILE_A, FILE_H, LIGHT_SQUARES, ahead, distance, own_view
from agentchess.kernel.intrinsics import count, first, rest
from agentchess.kernel.jit import compiled, inlined
from agentchess.kernel.position import king_of, officers, pieces
from agentchess.kernel.state import Position
from agentchess.kernel.terms import BISHOP, KNIGHT, PAWN, QUEEN, ROOK

CERTAIN = 64  # winning chances are in sixty-fourths
MINOR_POINTS, ROOK_POINTS, QUEEN_POINTS = 3, 5, 9
HUNT, TO_THE_EDGE, TO_THE_CORNER, CLOSING_IN = 300, 20, 40, 12


@inlined
def _points(position: Position, side: int) -> int:
    minors = pieces(position, side, KNIGHT) | pieces(position, side, BISHOP)
    rooks, queens = pieces(position, side, ROOK), pieces(position, side, QUEEN)
    return MINOR_POINTS * count(minors) + ROOK_POINTS * count(rooks) + QUEEN_POINTS * count(queens)


@compiled
def winning_chances(position: Position, strong: int) -> int:
    weak = strong ^ 1
    pawns, army, bishops = pieces(position, strong, PAWN), officers(position, strong), position.kinds[BISHOP]
    ours, theirs = _points(position, strong), _points(position, weak)

    # Without pawns it takes more than a minor piece's lead, and more than two knights.
    if not pawns:
        if ours < ROOK_POINTS or (army == pieces(position, strong, KNIGHT) and count(army) == 2):
            return 1
        return CERTAIN if ours - theirs > MINOR_POINTS else 6 if theirs <= MINOR_POINTS else 12

    # A king in the corner stops rook pawns, unless a bishop can drive it out.
    defender = king_of(position, weak)
    if not army & ~bishops and (not pawns & ~FILE_A or not pawns & ~FILE_H):
        corner = own_view(strong, 56 + (first(pawns) & 7))
        colour = LIGHT_SQUARES if 1 << corner & LIGHT_SQUARES else ~LIGHT_SQUARES
        if not army & colour and distance(defender, corner) <= 1:
            return 1

    # A king in front of the last pawn usually holds, unless the other king has got ahead of it.
    if not rest(pawns) and ours <= theirs and ahead(strong, first(pawns)) & 1 << defender:
        leading = own_view(strong, king_of(position, strong)) >> 3 > own_view(strong, first(pawns)) >> 3
        if ours or not leading:
            return 16

    if count(bishops) == 2 and count(bishops & army) == 1 and count(bishops & LIGHT_SQUARES) == 1:
        alone = ours == theirs == MINOR_POINTS
        return min(CERTAIN, (14 if alone else 36) + 4 * count(pawns))
    return min(CERTAIN, 40 + 6 * count(pawns)) if 0 < ours <= theirs + 1 else CERTAIN


@compiled
def hunt(position: Position, strong: int) -> int:
    """Against a king without pawns: drive it to the edge, and bring the other king up."""
    weak = strong ^ 1
    if _points(position, strong) - _points(position, weak) <= MINOR_POINTS:
        return 0
    prey, hunter = king_of(position, weak), king_of(position, strong)
    file, rank = prey & 7, prey >> 3
    apart = abs(file - (hunter & 7)) + abs(rank - (hunter >> 3))
    score = HUNT + CLOSING_IN * (14 - apart) + TO_THE_EDGE * (abs(2 * file - 7) + abs(2 * rank - 7)) // 2

    # Bishop and knight mate only in a corner of the bishop's colour.
    bishops = pieces(position, strong, BISHOP)
    if count(bishops) == 1 and _points(position, strong) == 2 * MINOR_POINTS:
        score += TO_THE_CORNER * (abs(file - rank) if bishops & LIGHT_SQUARES else abs(7 - file - rank))
    return score
