"""The pieces: Colin M. L. Burnett's drawings, as python-chess carries them."""

from functools import lru_cache

import chess.svg
import pygame

from ...toolkit.paint.canvas import Canvas, Point
from ...toolkit.paint.sprites import from_svg


def draw_piece(canvas: Canvas, symbol: str, center: Point, size: float, alpha: int = 255) -> None:
    canvas.picture(piece_sprite(symbol, canvas.px(size), alpha), center)


@lru_cache(128)
def piece_sprite(symbol: str, side: int, alpha: int = 255) -> pygame.Surface:
    picture = from_svg(chess.svg.PIECES[symbol], "0 0 45 45", (side, side))
    picture.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


@lru_cache(4)
def glow(side: int) -> pygame.Surface:
    """What lies under a king in check."""
    stops = "".join(
        f'<stop offset="{offset}" stop-color="#f01000" stop-opacity="{opacity}"/>'
        for offset, opacity in ((0, 1), (0.4, 0.9), (1, 0))
    )
    gradient = f'<radialGradient id="g" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="62">{stops}'
    body = f'<defs>{gradient}</radialGradient></defs><rect width="100" height="100" fill="url(#g)"/>'
    return from_svg(body, "0 0 100 100", (side, side))
