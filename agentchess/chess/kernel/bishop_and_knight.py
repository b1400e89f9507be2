"""King, bishop and knight against king, solved backwards from the mates.

The lone king must be let out of one corner on the way to the other, which a short search never dares.
Boards are mirrored to put the bishop on a dark square. A set of squares for the lone king is one bitboard.
"""

from collections.abc import Callable

import numpy as np

from agentchess.chess.kernel.bitboards import LIGHT_SQUARES, beside, bishop_attacks
from agentchess.chess.kernel.intrinsics import count, first, rest, shift_down, struct_finder
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.position import king_of, occupancy
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.structs import Array, Struct, field
from agentchess.chess.kernel.tables import tables
from agentchess.chess.kernel.terms import BISHOP, BLACK, DRAW, KNIGHT, Bitboard

LONGEST, DIGITS = 33, 6  # moves to mate
LEAPS = (-17, -15, -10, -6, 6, 10, 15, 17)
MATING, A_MOVE = 2000, 30  # centipawns
MATE_IN_SIGHT = MATING - 5 * A_MOVE


class Solution(Struct):
    """Each is by the king, the bishop's square halved, and the knight."""

    attacked: Array[Bitboard] = field(np.int64, 64, 32, 64)
    lost: Array[Bitboard] = field(np.int64, 2, 64, 32, 64)  # with the lone king to move, and not
    moves_left: Array[Bitboard] = field(np.int64, 2, DIGITS, 64, 32, 64)  # plus one, by binary digit
    found: Array[Bitboard] = field(np.int64, 64)  # by the knight alone, so that a loop does many at once


solution_at: Callable[[int], Solution] = struct_finder(Solution.dtype())


@inlined
def is_solved(state: State, ply: int) -> bool:
    """There is a solution only while the root is of this ending, which only a capture can change."""
    return state.solution_address != 0 and count(occupancy(state.positions[ply])) == 4


@compiled
def solved_score(state: State, ply: int) -> int:
    """For the side to move."""
    solution, position = solution_at(state.solution_address), state.positions[ply]
    strong = count(position.sides[BLACK]) >> 1
    mirror = 7 if position.kinds[BISHOP] & LIGHT_SQUARES else 0
    bishop, knight = first(position.kinds[BISHOP]) ^ mirror, first(position.kinds[KNIGHT]) ^ mirror
    king, lone = king_of(position, strong) ^ mirror, king_of(position, strong ^ 1) ^ mirror
    attacking = 1 ^ strong ^ position.turn
    moves = 0
    for digit in range(DIGITS):
        moves |= (solution.moves_left[attacking, digit, king, bishop >> 1, knight] >> lone & 1) << digit
    return (2 * attacking - 1) * (MATING - A_MOVE * moves) if moves else DRAW


@compiled
def solve(solution: Solution) -> None:
    for step in range(2 * LONGEST + 2):
        for king in range(64):
            bishops = ~(LIGHT_SQUARES | 1 << king)
            while bishops:
                if step & 1:
                    _attack(solution, king, first(bishops), step // 2 + 2)
                else:
                    _defend(solution, king, first(bishops), step // 2 + 1)
                bishops = rest(bishops)


@inlined
def _around(squares: Bitboard) -> Bitboard:
    row = squares | beside(squares)
    return beside(squares) | row << 8 | shift_down(row, 8)


@compiled
def _defend(solution: Solution, king: int, bishop: int, moves: int) -> None:
    """The lone king loses where it has no move to a square that is not yet lost, unless it is stalemated."""
    for knight in range(64 if moves == 1 else 0):
        attacked = bishop_attacks(bishop, 1 << king | 1 << knight) | tables().knight[knight]
        solution.attacked[king, bishop >> 1, knight] = attacked | tables().king[king]
    for knight in range(64):
        attacked = solution.attacked[king, bishop >> 1, knight]
        escapes = ~(attacked | solution.lost[1, king, bishop >> 1, knight])
        solution.found[knight] = ~_around(escapes) & (attacked | _around(~attacked))
    _mark(solution, 0, king, bishop, moves)


@compiled
def _attack(solution: Solution, king: int, bishop: int, moves: int) -> None:
    """It loses wherever one move of the three pieces leaves it lost."""
    found, lost = solution.found, solution.lost
    for knight in range(64):
        found[knight] = 0
    for leap in LEAPS:
        for knight in range(max(0, -leap), min(64, 64 - leap)):
            on_board = -(tables().knight[knight] >> (knight + leap) & 1)
            found[knight] |= lost[0, king, bishop >> 1, knight + leap] & on_board
    steps = tables().king[king] & ~(1 << bishop)
    while steps:
        for knight in range(64):
            found[knight] |= lost[0, first(steps), bishop >> 1, knight]
        steps = rest(steps)
    # The lone king is not in check, so it stands in the way of no slide.
    slides = bishop_attacks(bishop, 1 << king)
    while slides:
        path = tables().between[bishop, first(slides)]
        for knight in range(64):
            found[knight] |= lost[0, king, first(slides) >> 1, knight] & ((path >> knight & 1) - 1)
        slides = rest(slides)
    for knight in range(64):
        found[knight] &= ~solution.attacked[king, bishop >> 1, knight]
    _mark(solution, 1, king, bishop, moves)


@compiled
def _mark(solution: Solution, attacking: int, king: int, bishop: int, moves: int) -> None:
    """Keeps what is new among the legal positions that were found."""
    found, news = solution.found, 0
    found[king] = found[bishop] = 0
    taken = tables().king[king] | 1 << king | 1 << bishop
    for knight in range(64):
        found[knight] &= ~(solution.lost[attacking, king, bishop >> 1, knight] | taken | 1 << knight)
        solution.lost[attacking, king, bishop >> 1, knight] |= found[knight]
        news |= found[knight]
    for digit in range(DIGITS if news else 0):
        for knight in range(64 if moves >> digit & 1 else 0):
            solution.moves_left[attacking, digit, king, bishop >> 1, knight] |= found[knight]
