"""The chessboard of the web page."""

import functools
from collections.abc import Mapping

import chess
import chess.svg

from agentchess.core.traces.stage import Picture, Stage

SIDE, EDGE = 100, 28
SIZE = 8 * SIDE + EDGE
LIGHT, DARK, MOVED, COORDINATES = "#f3e5cb", "#cfb08f", "#c8c828", "#7d8694"

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {0}">{1}</svg>'
_MARK = _SVG.format(1, f'<rect width="1" height="1" fill="{MOVED}" opacity="0.55"/>')


def stage_of(board: chess.Board, squares: Mapping[str, chess.Square]) -> Stage:
    """The board's last move is marked, if it has one."""
    moved = (board.peek().from_square, board.peek().to_square) if board.move_stack else ()
    on_squares = [(_MARK, square) for square in moved]
    on_squares += [(_piece(piece.symbol()), square) for square, piece in board.piece_map().items()]
    pictures = [Picture(svg, *_corner(square), SIDE, SIDE) for svg, square in on_squares]
    places = {agent: _corner(square, SIDE // 2) for agent, square in squares.items()}
    return Stage(SIZE, SIZE, (Picture(_squares(), 0, 0, SIZE, SIZE), *pictures), places, SIDE // 2)


def _corner(square: chess.Square, inset: int = 0) -> tuple[int, int]:
    return EDGE + SIDE * chess.square_file(square) + inset, SIDE * (7 - chess.square_rank(square)) + inset


@functools.cache
def _piece(symbol: str) -> str:
    return _SVG.format(chess.svg.SQUARE_SIZE, chess.svg.PIECES[symbol])


@functools.cache
def _squares() -> str:
    shapes = []
    for square in chess.SQUARES:
        (x, y), fill = _corner(square), LIGHT if chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else DARK
        shapes.append(f'<rect x="{x}" y="{y}" width="{SIDE}" height="{SIDE}" fill="{fill}"/>')
    for index in range(8):
        x, y = _corner(chess.square(index, index), SIDE // 2)
        shapes.append(f'<text x="{x}" y="{SIZE - 6}" fill="{COORDINATES}">{chess.FILE_NAMES[index]}</text>')
        shapes.append(f'<text x="12" y="{y + 8}" fill="{COORDINATES}">{chess.RANK_NAMES[index]}</text>')
    look = 'font-family="sans-serif" font-size="22" text-anchor="middle" shape-rendering="crispEdges"'
    return _SVG.format(SIZE, f"<g {look}>{''.join(shapes)}</g>")
