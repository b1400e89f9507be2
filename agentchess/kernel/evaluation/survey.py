"""The notes that the pieces share while they form their opinions."""

from agentchess.kernel.bitboards import east, forward, west
from agentchess.kernel.jit import inlined
from agentchess.kernel.position import king_of, pieces
from agentchess.kernel.state import Position, Survey
from agentchess.kernel.tables import tables
from agentchess.kernel.terms import KING, KNIGHT, PAWN, QUEEN, Bitboard


@inlined
def opine(survey: Survey, square: int, score: int) -> int:
    """Books a score as the opinion of the piece on a square, and passes it on."""
    survey.opinions[square] += score
    return score


@inlined
def note_attacks(survey: Survey, side: int, kind: int, attacks: Bitboard) -> None:
    survey.attacks[side, kind] |= attacks
    survey.twice[side] |= survey.once[side] & attacks
    survey.once[side] |= attacks


@inlined
def start_survey(survey: Survey, position: Position, side: int) -> None:
    advanced = forward(side, pieces(position, side, PAWN))
    survey.attacks[side, PAWN] = survey.once[side] = west(advanced) | east(advanced)
    survey.twice[side] = west(advanced) & east(advanced)
    survey.besiegers[side] = survey.pressure[side] = survey.attacks[side, KING] = 0
    for kind in range(KNIGHT, QUEEN + 1):
        survey.attacks[side, kind] = 0
    note_attacks(survey, side, KING, tables().king[king_of(position, side)])


@inlined
def king_zone(position: Position, side: int) -> Bitboard:
    """The three-by-three block round the king, moved in from the edges."""
    king = king_of(position, side)
    centre = min(max(king >> 3, 1), 6) << 3 | min(max(king & 7, 1), 6)
    return tables().king[centre] | 1 << centre


@inlined
def middlegame(score: int) -> int:
    return (score + (1 << 31)) >> 32


@inlined
def endgame(score: int) -> int:
    return score << 32 >> 32
