"""The things on the board. The teams differ in shape as well as colour: West is round, and East is square."""

import io
from functools import lru_cache

import pygame

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import Canvas, Point
from ...toolkit.paint.sprites import from_svg
from ..icons import Icon

TEAM = "#1f6fd0", "#f59a23"
TEAM_INK = colors.WHITE, colors.INK
EDGE = "#14161a"
ROUND = 'stroke-linecap="round" stroke-linejoin="round"'


def _shape(side: int, reach: float, style: str) -> str:
    if side == 0:
        return f'<circle cx="50" cy="50" r="{reach}" {style}/>'
    corner, width = 50 - reach * 0.92, reach * 1.84
    return f'<rect x="{corner}" y="{corner}" width="{width}" height="{width}" rx="{reach / 5}" {style}/>'


def _agent(side: int) -> str:
    layers = (48, EDGE), (45, colors.WHITE), (39, TEAM[side])
    return "".join(_shape(side, reach, f'fill="{color}"') for reach, color in layers)


def _base(side: int) -> str:
    return _shape(side, 44, f'fill="{TEAM[side]}" fill-opacity="0.28" stroke="{TEAM[side]}" stroke-width="7"')


def _dot(side: int) -> str:
    return _shape(side, 49, 'fill="#fff"') + _shape(side, 37, f'fill="{TEAM[side]}"')


def _ghost(side: int) -> str:
    return _shape(side, 42, f'fill="none" stroke="{TEAM[side]}" stroke-width="8" stroke-dasharray="15 9"')


def _flag(side: int) -> str:
    cloth = "M30 12L90 35L30 58Z" if side == 0 else "M30 14H86L72 35L86 56H30Z"
    return (
        f'<path d="M30 12V90 {cloth}" stroke="#fff" stroke-width="15" {ROUND}/>'
        f'<path d="{cloth}" fill="{TEAM[side]}" stroke="{EDGE}" stroke-width="4" stroke-linejoin="round"/>'
        f'<path d="M30 12V90" stroke="{EDGE}" stroke-width="7" stroke-linecap="round"/>'
    )


def _mine(side: int) -> str:
    spikes = 'd="M50 8V92 M8 50H92 M20 20L80 80 M80 20L20 80" stroke-linecap="round"'
    return (
        f'<path {spikes} stroke="#fff" stroke-width="15"/><circle cx="50" cy="50" r="33" fill="#fff"/>'
        f'<path {spikes} stroke="{EDGE}" stroke-width="8"/><circle cx="50" cy="50" r="29" fill="{EDGE}"/>'
        + _shape(side, 15, f'fill="{TEAM[side]}"')
    )


def _burst(side: int) -> str:
    points = "50 3 60 29 84 14 74 40 98 50 74 60 86 86 60 73 50 98 40 73 14 86 26 60 2 50 26 40 16 14 40 29"
    return f'<polygon points="{points}" fill="#ffe45c" stroke="{EDGE}" stroke-width="3" {ROUND}/>'


SYMBOLS = {
    "agent": _agent,
    "base": _base,
    "dot": _dot,
    "ghost": _ghost,
    "flag": _flag,
    "mine": _mine,
    "burst": _burst,
}


@lru_cache(256)
def symbol(name: str, side: int, pixels: int, alpha: int = 255) -> pygame.Surface:
    picture = from_svg(SYMBOLS[name](side), "0 0 100 100", (max(3, pixels),) * 2)
    picture.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture


def draw_symbol(canvas: Canvas, name: str, side: int, center: Point, size: float, alpha: int = 255) -> None:
    canvas.picture(symbol(name, side, canvas.px(size), alpha), center)


@lru_cache(32)
def _icon(data: bytes, pixels: int) -> pygame.Surface | None:
    try:
        if data.startswith(b"\x89PNG"):
            picture = pygame.image.load(io.BytesIO(data), "png").convert_alpha()
            return pygame.transform.smoothscale(picture, picture.get_rect().fit((0, 0, pixels, pixels)).size)
        return pygame.image.load_sized_svg(io.BytesIO(data), (pixels, pixels)).convert_alpha()
    except pygame.error:
        return None


def draw_agent(canvas: Canvas, seat: int, center: Point, size: float, icon: Icon = None) -> None:
    """With its icon, if it has one that can be drawn, and its number."""
    side, number = seat % 2, str(seat // 2)
    draw_symbol(canvas, "agent", side, center, size)
    if size < 14:
        return
    picture = _icon(icon, canvas.px(size * 0.66)) if isinstance(icon, bytes) else None
    # The fonts have no emoji.
    letters = icon if isinstance(icon, str) and icon and max(icon) <= "\uffff" else ""
    if picture:
        canvas.picture(picture, center)
    else:
        _draw_letters(
            canvas,
            letters or number,
            center,
            size * (0.5 if len(letters or number) == 1 else 0.38),
            TEAM_INK[side],
        )
    if (picture or letters) and size >= 26:
        corner = center[0] - size * 0.38, center[1] + size * 0.38
        canvas.disc(corner, max(13, size * 0.36), EDGE)
        _draw_letters(canvas, number, corner, max(9, size * 0.25), colors.WHITE)


def _draw_letters(canvas: Canvas, text: str, center: Point, size: float, ink: str) -> None:
    rect = pygame.FRect(center[0] - 2 * size, center[1] - size, 4 * size, 2 * size)
    canvas.text(text, rect, ink, size, bold=True, align="center")
