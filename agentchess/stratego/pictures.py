"""A board as a picture."""

from collections.abc import Collection, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from agentchess.core.support.text import printable
from agentchess.stratego.board import LAKES, SIZE, SQUARES, coordinates, square_at
from agentchess.stratego.pieces import Piece, Rank

SQUARE, MARGIN, BAR = 60, 24, 36
WIDTH = SIZE * SQUARE + 2 * MARGIN
HEIGHT = SIZE * SQUARE + MARGIN + BAR

BACKGROUND, TEXT, FAINT_TEXT = "#26241f", "#f2efe9", "#b0aaa0"
FIELD, GRID, MARKED, WATER = "#c9d3a4", "#aab682", "#f0e468", "#7fc4d8"
COLOURS = "#b5322c", "#24529e"

_SMOOTHING = 3
"""Pillow draws no soft edges, so pieces are drawn larger and then reduced."""


def draw_board(board: Sequence[Piece | None], caption: str = "", marked: Collection[int] = ()) -> Image.Image:
    """A piece that has no rank shows its back."""
    picture = _frame().copy()
    for square, piece in zip(SQUARES, board, strict=True):
        ground = WATER if square in LAKES else MARKED if square in marked else FIELD
        x, y = coordinates(square)
        tile = _tile(ground, None, None) if piece is None else _tile(ground, piece.side, piece.rank)
        picture.paste(tile, (MARGIN + x * SQUARE, MARGIN + y * SQUARE))
    place = MARGIN, HEIGHT - BAR // 2
    # The font's space is so narrow that `4 3` would read as 43.
    ImageDraw.Draw(picture).text(
        place, printable(caption[:200]).replace(" ", "  "), TEXT, _font(14), anchor="lm"
    )
    return picture


def square_under(x: int, y: int) -> int | None:
    return square_at((x - MARGIN) // SQUARE, (y - MARGIN) // SQUARE)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@cache
def _frame() -> Image.Image:
    picture = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    pen = ImageDraw.Draw(picture)
    for index in range(SIZE):
        middle = MARGIN + index * SQUARE + SQUARE // 2
        for place in (middle, MARGIN // 2), (MARGIN // 2, middle):
            pen.text(place, str(index), FAINT_TEXT, _font(14), anchor="mm")
    return picture


@cache
def _tile(ground: str, side: int | None, rank: Rank | None) -> Image.Image:
    size = SQUARE * _SMOOTHING
    tile = Image.new("RGB", (size, size), ground)
    pen = ImageDraw.Draw(tile)
    if ground != WATER:
        pen.rectangle((0, 0, size - 1, size - 1), outline=GRID, width=_SMOOTHING)
    if side is not None:
        edge = size // 16
        pen.rounded_rectangle((edge, edge, size - edge, size - edge), size // 8, COLOURS[side])
    if rank is not None:
        pen.text((size / 2, 0.41 * size), rank.symbol, TEXT, _font(size // 2), anchor="mm")
        pen.text((size / 2, 0.78 * size), str(rank), TEXT, _font(size // 6), anchor="mm")
    return tile.reduce(_SMOOTHING)
