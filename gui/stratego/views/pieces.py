"""A piece, at any size."""

from functools import lru_cache

import pygame
from pygame import FRect

from agentchess.stratego import art
from agentchess.stratego.pieces import Piece, Rank, Result
from agentchess.stratego.position import Moved

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.canvas import Canvas, Point
from ..words import number


@lru_cache(256)
def tile(side: int, rank: Rank | None, moved: bool, pixels: int) -> pygame.Surface:
    return sprites.from_svg(art.tile(side, rank, moved=moved), "0 0 100 100", (pixels, pixels))


def draw_piece(canvas: Canvas, piece: Piece, center: Point, size: float) -> None:
    canvas.picture(tile(piece.side, piece.rank, piece.moved and piece.rank is None, canvas.px(size)), center)
    if piece.rank is not None:
        place = FRect(0, 0, size, size).move_to(
            center=(center[0], center[1] + size * (art.NUMBER - 50) / 100)
        )
        canvas.text(
            number(piece.rank), place, art.INK, size * art.NUMBER_SIZE / 100, bold=True, align="center"
        )


def draw_rank(canvas: Canvas, side: int, rank: Rank | None, center: Point, size: float) -> None:
    draw_piece(canvas, Piece(side, rank, -1), center, size)


def draw_fight(canvas: Canvas, moved: Moved, center: Point, size: float, *, decided: bool = True) -> None:
    """The attacker on the left. Whoever falls gets a cross."""
    fighters = (
        (moved.side, moved.attacker, -0.53, moved.result is not Result.KILLS),
        (1 - moved.side, moved.defender, 0.53, moved.result is not Result.DIES),
    )
    for side, rank, offset, falls in fighters:
        x, y = center[0] + offset * size, center[1]
        draw_rank(canvas, side, rank, (x, y), size)
        if falls and decided:
            draw_badge(
                canvas, "close", (x + 0.33 * size, y + 0.3 * size), 0.4 * size, colors.INK, colors.WHITE
            )


def draw_badge(canvas: Canvas, icon: str, center: Point, size: float, ground: str, ink: str) -> None:
    canvas.disc(center, size + 2, ink)
    canvas.disc(center, size, ground)
    canvas.icon(icon, center, ink, size * 0.86)
