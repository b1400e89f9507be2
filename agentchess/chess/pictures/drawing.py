"""Draws a position between the names of its players, with the move beneath.

The pieces are Colin M. L. Burnett's drawings, which come with python-chess.
"""

import functools
import importlib.util
from pathlib import Path

import chess
import chess.svg
from PIL import Image, ImageDraw, ImageFont, ImageOps

from agentchess.chess.pictures.scenes import Scene
from agentchess.core.pictures.svg import rasterize

SQUARE = 72
MARGIN = 28
BAR = 44
BOARD = 8 * SQUARE
# Video encoders need both to be even.
WIDTH = BOARD + 2 * MARGIN
HEIGHT = BAR + BOARD + MARGIN + 2 * BAR

BACKGROUND = "#26241f"
TEXT = "#f2efe9"
FAINT_TEXT = "#b0aaa0"
LIGHT, DARK = "#eedcbc", "#b28a64"
LIGHT_MOVED, DARK_MOVED = "#e0dc78", "#b4a840"
CHECK = "#e82020"


def draw_scene(scene: Scene, *, white: str, black: str, flipped: bool = False) -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    _draw_board(picture, scene.board, flipped)

    for index in range(8):
        middle = (7 - index if flipped else index) * SQUARE + SQUARE // 2
        pen.text((MARGIN + middle, BAR + BOARD + 14), "abcdefgh"[index], FAINT_TEXT, _font(15), "mm")
        pen.text((MARGIN // 2, BAR + BOARD - middle), str(index + 1), FAINT_TEXT, _font(15), "mm")

    above, below = BAR // 2, BAR + BOARD + MARGIN + BAR // 2 - 4
    for name, color in (white, chess.WHITE), (black, chess.BLACK):
        y = below if color != flipped else above
        pen.rounded_rectangle(
            (MARGIN, y - 8, MARGIN + 16, y + 8), 3, "white" if color else "black", FAINT_TEXT
        )
        pen.text((MARGIN + 26, y), _fitted(name, 20, BOARD - 26), TEXT, _font(20), "lm")

    y = HEIGHT - BAR // 2 - 6
    pen.text((MARGIN, y), scene.move, TEXT, _font(22), "lm")
    room = BOARD - _font(22).getlength(scene.move) - 24
    pen.text((MARGIN + BOARD, y), _fitted(scene.result, 20, room), TEXT, _font(20), "rm")
    return picture


def corner(square: chess.Square, flipped: bool = False) -> tuple[int, int]:
    """The top left pixel of a square."""
    file, rank = chess.square_file(square), chess.square_rank(square)
    column, row = (7 - file, rank) if flipped else (file, 7 - rank)
    return MARGIN + column * SQUARE, BAR + row * SQUARE


def _draw_board(picture: Image.Image, board: chess.Board, flipped: bool) -> None:
    last = board.peek() if board.move_stack else None
    moved = (last.from_square, last.to_square) if last else ()
    checked = board.king(board.turn) if board.is_check() else None
    for square in chess.SQUARES:
        light, dark = (LIGHT_MOVED, DARK_MOVED) if square in moved else (LIGHT, DARK)
        ground = light if chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES else dark
        piece = board.piece_at(square)
        picture.paste(
            tile(ground, piece.symbol() if piece else None, square == checked), corner(square, flipped)
        )


@functools.cache
def tile(ground: str, symbol: str | None, in_check: bool = False) -> Image.Image:
    """One square, with the piece on it."""
    image = Image.new("RGB", (SQUARE, SQUARE), ground)
    if in_check:
        glow = ImageOps.invert(Image.radial_gradient("L")).point(
            lambda level: min(max(level - 40, 0) * 2, 255)
        )
        image.paste(CHECK, mask=glow.resize(image.size))
    if symbol:
        piece = _piece(symbol)
        image.paste(piece, mask=piece)
    return image


@functools.cache
def _piece(symbol: str) -> Image.Image:
    return rasterize(chess.svg.piece(chess.Piece.from_symbol(symbol), size=4 * SQUARE), SQUARE)


@functools.cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Matplotlib's DejaVu Sans, which has the accents and alphabets that Pillow's own font lacks."""
    matplotlib = importlib.util.find_spec("matplotlib")
    if matplotlib and matplotlib.origin:
        path = Path(matplotlib.origin).parent / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"
        if path.is_file():
            return ImageFont.truetype(path, size)
    return ImageFont.load_default(size)


@functools.lru_cache(maxsize=16)
def _fitted(text: str, size: int, room: float) -> str:
    if len(text) <= 120 and _font(size).getlength(text) <= room:
        return text
    text = text[:120]
    while text and _font(size).getlength(text + "…") > room:
        text = text[:-1]
    return text + "…"
