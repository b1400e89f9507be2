"""Local perception: the diamond that a piece sees, and directions from its own side of the board."""

from functools import cache

import chess

WHOLE_BOARD = 14
"""The radius that reaches from one corner to the other."""

DIRECTIONS = {
    "ahead": (0, 1),
    "ahead-right": (1, 1),
    "right": (1, 0),
    "behind-right": (1, -1),
    "behind": (0, -1),
    "behind-left": (-1, -1),
    "left": (-1, 0),
    "ahead-left": (-1, 1),
}
"""The step in files and ranks, for White. Black faces the other way."""

_NAMES = {step: name for name, step in DIRECTIONS.items()}


@cache
def diamond(centre: chess.Square, radius: int) -> chess.Bitboard:
    """The squares that lie within so many steps along files and ranks."""
    near = (square for square in chess.SQUARES if chess.square_manhattan_distance(centre, square) <= radius)
    return int(chess.SquareSet(near))


def within(board: chess.BaseBoard, sight: chess.Bitboard) -> chess.BaseBoard:
    """The pieces that are in sight, on a board of their own."""
    seen = chess.BaseBoard(None)
    seen.pawns, seen.knights, seen.bishops = board.pawns & sight, board.knights & sight, board.bishops & sight
    seen.rooks, seen.queens, seen.kings = board.rooks & sight, board.queens & sight, board.kings & sight
    seen.occupied, seen.occupied_co = board.occupied & sight, [side & sight for side in board.occupied_co]
    return seen


@cache
def direction(color: chess.Color, origin: chess.Square, target: chess.Square) -> str:
    """Where another square lies. Whatever is on neither the same file nor the same rank is on a slant."""
    facing = 1 if color == chess.WHITE else -1
    files = chess.square_file(target) - chess.square_file(origin)
    ranks = chess.square_rank(target) - chess.square_rank(origin)
    return _NAMES[facing * _sign(files), facing * _sign(ranks)]


@cache
def line(color: chess.Color, origin: chess.Square, toward: str) -> tuple[chess.Square, ...]:
    """The squares from here to the edge of the board, nearest first."""
    facing = 1 if color == chess.WHITE else -1
    files, ranks = (facing * step for step in DIRECTIONS[toward])
    file, rank = chess.square_file(origin), chess.square_rank(origin)
    steps = ((file + n * files, rank + n * ranks) for n in range(1, 8))
    return tuple(chess.square(file, rank) for file, rank in steps if 0 <= file < 8 and 0 <= rank < 8)


def own_rank(color: chess.Color, square: chess.Square) -> int:
    """From 1 on a side's home rank to 8 where its pawns promote."""
    rank = chess.square_rank(square)
    return rank + 1 if color == chess.WHITE else 8 - rank


def centrality(square: chess.Square) -> int:
    """From 0 in a corner to 6 on the four centre squares."""
    file, rank = chess.square_file(square), chess.square_rank(square)
    return min(file, 7 - file) + min(rank, 7 - rank)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
