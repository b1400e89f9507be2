"""Small pictures: a player's badge, a die, a card, and words with a rim."""

from functools import lru_cache

import pygame
from PIL import Image
from pygame import FRect

from agentchess.risk.cards import JOKER, symbol
from agentchess.risk.drawing.emblems import INK, badge
from agentchess.risk.drawing.graph import name_lines
from agentchess.risk.drawing.sheet import DARK_SEA, LIGHT_SEA
from agentchess.risk.map import Map

from ...toolkit.paint import colors, fonts, sprites
from ...toolkit.paint.canvas import Canvas, Point

SEA = colors.role("sea", DARK_SEA, LIGHT_SEA)
SEA_TEXT = colors.role("sea text", "#a9c4da", "#35597a")

PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""On a grid of three by three."""
SYMBOLS = {
    "foot soldier": "M43 6H55V17H43Z M42 19H56A7 8 0 0 1 42 19Z "
    "M38 30H60L63 58H57L58 90H64V95H51L49 64L47 95H35V90"
    "H41L41 58H35Z M68 4H70L72 62H66Z M58 36L69 48L66 53L57 45Z",
    "horseman": "M42 4H51V16H42Z M40 18H53L52 30L62 34L66 22L73 16L75 22L90 37L86 43L76 38"
    "L73 56L83 66L79 82L74 81"
    "L76 69L66 65L65 95H59L57 68L36 68L29 79L31 95H25L21 78L23 66L20 54L11 72L7 68L14 46L24 41H40Z",
    "cannon": "M14 50L88 20L94 34L24 70A11 11 0 0 1 14 50Z M44 64L4 90L7 95L48 76Z M28 72A22 22 0 1 0 72 72"
    "A22 22 0 1 0 28 72Z",
    "joker": "M50 6L62 38L96 39L69 60L79 93L50 74L21 93L31 60L4 39L38 38Z",
}


def surface(image: Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(image.convert("RGBA").tobytes(), image.size, "RGBA").convert_alpha()


def draw_badge(canvas: Canvas, center: Point, seat: int, side: float, number: str = "") -> None:
    wider = side * 0.28 * max(0, len(number) - 1.5)
    canvas.picture(_badge(seat, canvas.px(side), canvas.px(wider)), center)
    if number:
        room = FRect(0, 0, 4 * side, side).move_to(center=center)
        canvas.text(number, room, INK, side * 0.5, bold=True, align="center")


def draw_die(canvas: Canvas, center: Point, pips: int, side: float, *, attacking: bool, lost: bool) -> None:
    canvas.picture(_die(pips, canvas.px(side), attacking, lost), center)


def draw_rimmed(canvas: Canvas, text: str, center: Point, size: float, ink: str, rim: str) -> None:
    canvas.picture(_rimmed(text, canvas.px(size), canvas.color(ink), canvas.color(rim)), center)


def draw_card(canvas: Canvas, rect: FRect, card: int, world: Map, *, owned: bool) -> None:
    canvas.box(rect, colors.GREY, 6)
    canvas.box(rect.inflate(-2, -2), "#f6f0df", 5)
    size, side = min(13, rect.width / 6.6), min(rect.width * 0.62, rect.height * 0.5)
    canvas.picture(_symbol(symbol(card), canvas.px(side)), (rect.centerx, rect.top + 6 + side / 2))
    lines = ("Joker",) if card == JOKER else name_lines(world.names[card])
    for number, line in enumerate(lines):
        y = (rect.top + 6 + side + rect.bottom) / 2 + (number - len(lines) / 2) * size * 1.2
        canvas.text(line, FRect(rect.left + 2, y, rect.width - 4, size * 1.2), INK, size, align="center")
    if owned:
        canvas.pill("+2", (rect.right - 11, rect.top + 8), colors.GOOD, 10)


def logo(side: int) -> pygame.Surface:
    return _die(5, side, True, False)


@lru_cache(256)
def _badge(seat: int, side: int, wider: int) -> pygame.Surface:
    return surface(badge(seat, side, wider))


@lru_cache(64)
def _die(pips: int, side: int, attacking: bool, lost: bool) -> pygame.Surface:
    ground, ink = ("#c23b32", "#ffffff") if attacking else ("#ffffff", INK)
    body = (
        f'<rect x="4" y="4" width="92" height="92" rx="18" fill="{ground}" stroke="{INK}" stroke-width="4"/>'
    )
    for row, column in (divmod(int(cell), 3) for cell in PIPS[pips]):
        body += f'<circle cx="{27 + 23 * column}" cy="{27 + 23 * row}" r="9" fill="{ink}"/>'
    picture = sprites.from_svg(body, "0 0 100 100", (side, side))
    picture.set_alpha(110 if lost else 255)
    return picture


@lru_cache(16)
def _symbol(name: str, side: int) -> pygame.Surface:
    body = "".join(f'<path d="M{part}" fill="#3d3427"/>' for part in SYMBOLS[name].split("M")[1:])
    if name == "cannon":
        body += '<circle cx="50" cy="72" r="15" fill="#f6f0df"/>'
        body += '<path d="M50 55V89M35 63L65 81M35 81L65 63" stroke="#3d3427" stroke-width="4"/>'
    return sprites.from_svg(body, "0 0 100 100", (side, side))


@lru_cache(2048)
def _rimmed(text: str, pixels: int, ink: str, rim: str) -> pygame.Surface:
    letters, around = (fonts.render(text, pixels, False, color)[0] for color in (ink, rim[:7]))
    picture = pygame.Surface((letters.width + 2, letters.height + 2), pygame.SRCALPHA)
    for place in (0, 1), (2, 1), (1, 0), (1, 2), (0, 0), (2, 2), (0, 2), (2, 0):
        picture.blit(around, place)
    picture.blits([(letters, (1, 1))] * 2)
    return picture
