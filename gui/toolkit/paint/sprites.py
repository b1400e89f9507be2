"""Pictures drawn from SVG at the very size at which they are shown, so that they are always sharp."""

import io
import math
from functools import lru_cache

import pygame

# Outlines on a grid of 24. Those that end in Z alone are filled as well.
ICONS = {
    "first": "M6 6V18 M18 6L11 12L18 18",
    "back": "M15 6L8 12L15 18",
    "forward": "M9 6L16 12L9 18",
    "last": "M18 6V18 M6 6L13 12L6 18",
    "play": "M8 6L18 12L8 18Z",
    "pause": "M9 6V18 M15 6V18",
    "step": "M17 6V18 M7 7L13 12L7 17z",
    "flip": "M8 19V5 M4 9L8 5L12 9 M16 5V19 M12 15L16 19L20 15",
    "undo": "M9 5L4 10L9 15 M4 10H15A4.5 4.5 0 0 1 15 19H11",
    "redo": "M15 5L20 10L15 15 M20 10H9A4.5 4.5 0 0 0 9 19H13",
    "top": "M5 4H19 M12 20V9 M7 13.5L12 8.5L17 13.5",
    "bin": "M4.5 7H19.5 M9.5 7V4H14.5V7 M6.5 7L7.5 20H16.5L17.5 7",
    "pointer": "M6 4V19L10.5 15L13 20.5L15.5 19.5L13 14H18.5z",
    "speech": "M4 5H20V16H11L7 20V16H4Z",
    "hint": "M10 21H14 M9.5 17H14.5C14.5 14 18 13.5 18 9A6 6 0 0 0 6 9C6 13.5 9.5 14 9.5 17",
    "flag": "M6 21V4 M6 5H19L16 9.5L19 14H6",
    "equal": "M6 9.5H18 M6 14.5H18",
    "plus": "M12 5V19 M5 12H19",
    "minus": "M5 12H19",
    "pencil": "M4 20L5 15.5L16 4.5L19.5 8L8.5 19z M13.5 7L17 10.5",
    "again": "M19 4V9H14 M19 9A7.5 7.5 0 1 0 19.3 14",
    "folder": "M3.5 6H9.5L12 8.5H20.5V19H3.5z",
    "file": "M6 3.5H14L18.5 8V20.5H6z M13.5 4V8.5H18",
    "save": "M12 4V15 M7.5 11L12 15.5L16.5 11 M5 20H19",
    "up": "M12 19V5 M6 11L12 5L18 11",
    "copy": "M9 9H20V20H9z M5 15H4V4H15V5",
    "eye": "M2.5 12C7 4 17 4 21.5 12C17 20 7 20 2.5 12z M10 12A2 2 0 0 0 14 12A2 2 0 0 0 10 12",
    "hidden": "M2.5 12C7 4 17 4 21.5 12C17 20 7 20 2.5 12z M5 20L19 4",
    "sound": "M4 9.5H7L12 5V19L7 14.5H4z M15.5 9.5Q17 12 15.5 14.5 M18.5 7Q22 12 18.5 17",
    "muted": "M4 9.5H7L12 5V19L7 14.5H4z M16 9.5L21 14.5 M21 9.5L16 14.5",
    "question": "M8.5 8.5A3.5 3.5 0 1 1 14 11.4Q12 12.6 12 14.5 M12 18.5V18.8",
    "close": "M6 6L18 18 M18 6L6 18",
    "tick": "M5 12.5L10 17.5L19 7",
    "warning": "M12 4L21.5 20H2.5z M12 10.5V14 M12 17V17.2",
    "graph": "M4 5V19H20 M7 15L11 10L14 13L19 7",
    "mail": "M3.5 6H20.5V18H3.5z M4 7L12 13L20 7",
    "below": "M12 5V19 M6 13L12 19L18 13",
    "picture": "M3.5 5H20.5V19H3.5z M4 17L10 11L14 15L16.5 12.5L20 16",
    "down": "M6 9L12 16L18 9",
    "screen": "M3.5 4.5H20.5V16H3.5z M12 16V20 M8 20H16",
    "shield": "M12 3.5L19 6V12Q19 17.5 12 20.5Q5 17.5 5 12V6Z",
}


def from_svg(body: str, box: str, size: tuple[int, int]) -> pygame.Surface:
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" viewBox="{box}">'
    return pygame.image.load(io.BytesIO(f"{svg}{body}</svg>".encode()), "svg").convert_alpha()


def _paint(what: str, color: str) -> str:
    return f'{what}="{color[:7]}" {what}-opacity="{int(color[7:] or "ff", 16) / 255:.3f}"'


@lru_cache(256)
def icon(name: str, side: int, color: str) -> pygame.Surface:
    fill = _paint("fill", color) if ICONS[name].endswith("Z") else 'fill="none"'
    stroke = f'{_paint("stroke", color)} stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    return from_svg(f'<path d="{ICONS[name]}" {fill} {stroke}/>', "0 0 24 24", (side, side))


@lru_cache(128)
def disc(side: int, color: str) -> pygame.Surface:
    return from_svg(f'<circle cx="50" cy="50" r="50" {_paint("fill", color)}/>', "0 0 100 100", (side, side))


@lru_cache(32)
def ring(side: int, color: str, thickness: int) -> pygame.Surface:
    """`thickness` is in hundredths of the side."""
    stroke = f'{_paint("stroke", color)} stroke-width="{thickness}"'
    body = f'<circle cx="50" cy="50" r="{49 - thickness / 2}" fill="none" {stroke}/>'
    return from_svg(body, "0 0 100 100", (side, side))


@lru_cache(32)
def wash(size: tuple[int, int], color: str) -> pygame.Surface:
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill(color)
    return picture


@lru_cache(8)
def hatch(side: int) -> pygame.Surface:
    """Stripes, which mark an attacked square for those who cannot tell its colour too."""
    stripes = " ".join(f"M{x} 110L{x + 120} -10" for x in range(-110, 101, 20))
    body = (
        '<rect width="100" height="100" fill="#d8281c" fill-opacity="0.16"/>'
        f'<path d="{stripes}" stroke="#b81c14" stroke-opacity="0.42" stroke-width="3" fill="none"/>'
    )
    return from_svg(body, "0 0 100 100", (side, side))


@lru_cache(96)
def arrow(dx: int, dy: int, width: int, color: str) -> tuple[pygame.Surface, tuple[int, int]]:
    """An arrow that spans this many pixels, and the place of its tail in the picture."""
    length = math.hypot(dx, dy)
    half, barb, neck = width / 2, width * 1.5, length - min(width * 2.6, length)
    outline = f"M0 {-half}H{neck}V{-barb}L{length} 0L{neck} {barb}V{half}H0A{half} {half} 0 0 1 0 {-half}Z"
    return _slanted(outline, dx, dy, 2 * width + 2, color)


@lru_cache(96)
def line(dx: int, dy: int, width: int, color: str) -> tuple[pygame.Surface, tuple[int, int]]:
    return _slanted(f"M0 {-width / 2}H{math.hypot(dx, dy)}V{width / 2}H0Z", dx, dy, width + 1, color)


def _slanted(
    outline: str, dx: int, dy: int, margin: int, color: str
) -> tuple[pygame.Surface, tuple[int, int]]:
    """A shape that is drawn along the x axis, turned to span this many pixels."""
    tail = margin + max(0, -dx), margin + max(0, -dy)
    size = abs(dx) + 2 * margin, abs(dy) + 2 * margin
    place = f"translate({tail[0]} {tail[1]}) rotate({math.degrees(math.atan2(dy, dx))})"
    body = f'<path d="{outline}" transform="{place}" {_paint("fill", color)}/>'
    picture = from_svg(body, f"0 0 {size[0]} {size[1]}", size)
    picture.set_alpha(255, pygame.RLEACCEL)  # Most of its picture is empty.
    return picture, tail


@lru_cache(4)
def chart(heights: tuple[float, ...], size: tuple[int, int], color: str) -> pygame.Surface:
    """The area under a curve whose heights run from 0 to 1."""
    width, height = size
    step = width / max(len(heights) - 1, 1)
    points = " ".join(f"L{index * step:.2f} {(1 - each) * height:.2f}" for index, each in enumerate(heights))
    body = f'<path d="M0 {height} {points} V{height}Z" {_paint("fill", color)}/>'
    return from_svg(body, f"0 0 {width} {height}", size)
