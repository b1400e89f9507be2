"""The parts of a move. `terms` gives the encoding."""

from agentchess.chess.kernel.jit import inlined
from agentchess.chess.kernel.state import Position
from agentchess.chess.kernel.terms import CASTLING, EN_PASSANT, KNIGHT, NOBODY, PAWN, QUEEN, Move


@inlined
def make_move(origin: int, target: int, manner: int) -> Move:
    return origin | target << 6 | manner << 12


@inlined
def origin_of(move: Move) -> int:
    return move & 63


@inlined
def target_of(move: Move) -> int:
    return move >> 6 & 63


@inlined
def manner_of(move: Move) -> int:
    return move >> 12 & 7


@inlined
def is_promotion(move: Move) -> bool:
    return KNIGHT <= manner_of(move) <= QUEEN


@inlined
def victim_of(position: Position, move: Move) -> int:
    if manner_of(move) == EN_PASSANT:
        return PAWN
    return NOBODY if manner_of(move) == CASTLING else position.squares[target_of(move)]


@inlined
def is_quiet(position: Position, move: Move) -> bool:
    """Neither a capture nor a promotion."""
    return victim_of(position, move) == NOBODY and not is_promotion(move)


@inlined
def castled_squares(king: int, rook: int) -> tuple[int, int]:
    """Where king and rook land, in Chess960 too: on the g and f files, or on the c and d files."""
    corner = king & 56
    return (corner + 6, corner + 5) if rook > king else (corner + 2, corner + 3)
