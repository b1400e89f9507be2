"""A board as a picture."""

from collections.abc import Collection, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from agentchess.core.pictures.svg import rasterize
from agentchess.core.support.text import printable
from agentchess.stratego import art
from agentchess.stratego.board import SIZE, SQUARES, coordinates, square_at
from agentchess.stratego.pieces import Piece, Rank

SQUARE, MARGIN, BAR = 60, 24, 36
WIDTH = SIZE * SQUARE + 2 * MARGIN
HEIGHT = SIZE * SQUARE + MARGIN + BAR

BACKGROUND, TEXT, FAINT_TEXT = "#26241f", "#f2efe9", "#b0aaa0"
MARKED = "#f0e468"


def draw_board(board: Sequence[Piece | None], caption: str = "", marked: Collection[int] = ()) -> Image.Image:
    """A piece that has no rank shows its back."""
    picture = _frame().copy()
    for square, piece in zip(SQUARES, board, strict=True):
        x, y = (MARGIN + each * SQUARE for each in coordinates(square))
        if square in marked:
            picture.paste(MARKED, (x, y, x + SQUARE, y + SQUARE))
        if piece is not None:
            tile = _tile(piece.side, piece.rank, piece.moved and piece.rank is None)
            picture.paste(tile, (x, y), tile)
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
    picture.paste(rasterize(art.svg(art.ground()), SIZE * SQUARE, 1), (MARGIN, MARGIN))
    pen = ImageDraw.Draw(picture)
    for index in range(SIZE):
        middle = MARGIN + index * SQUARE + SQUARE // 2
        for place in (middle, MARGIN // 2), (MARGIN // 2, middle):
            pen.text(place, str(index), FAINT_TEXT, _font(14), anchor="mm")
    return picture


@cache
def _tile(side: int, rank: Rank | None, moved: bool) -> Image.Image:
    tile = rasterize(art.svg(art.tile(side, rank, moved=moved)), SQUARE)
    if rank is not None:
        place, font = (SQUARE / 2, SQUARE * art.NUMBER / 100), _font(SQUARE * art.NUMBER_SIZE // 100)
        ImageDraw.Draw(tile).text(place, rank.symbol, art.INK, font, anchor="mm", stroke_width=0.4)
    return tile
