"""A position as a picture: the classic map as the world, and any other as a graph."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from agentchess.core.support.text import printable
from agentchess.risk.actions import Attack, Fortify
from agentchess.risk.drawing.emblems import INK, badge, patterned
from agentchess.risk.drawing.globe import Point, globe, ways
from agentchess.risk.drawing.graph import CONTINENTS, borders, name_lines
from agentchess.risk.drawing.sheet import DARK_SEA, sheet
from agentchess.risk.layout import layout
from agentchess.risk.map import Map, classic_map
from agentchess.risk.state import Board

WIDTH, HEIGHT, BAR, MARGIN, BADGE = 1100, 660, 34, 50, 32
BACKGROUND, TEXT = "#16181c", "#e9eaed"


def picture(board: Board, sides: Sequence[str], caption: str = "") -> Image.Image:
    places, ground = (
        _places(board.map),
        _ground(board.map, tuple(board.owners) * (board.map is classic_map())),
    )
    image = Image.new("RGB", (ground.width, ground.height + 2 * BAR), BACKGROUND)
    image.paste(ground)
    pen = ImageDraw.Draw(image)
    if board.log and isinstance(action := board.log[-1].action, Attack | Fortify):
        _draw_arrow(
            pen, places[action.source], places[action.target], ground.width * (board.map is classic_map())
        )
    for place, owner, armies in zip(places, board.owners, board.armies, strict=True):
        _draw_badge(image, place, owner, str(armies or ""))
    view = board.observe(0)
    for seat, (side, armies) in enumerate(zip(sides, view.strengths(), strict=True)):
        x, y = 24 + seat * 180, ground.height + BAR * 0.6
        _draw_badge(image, (x, y), seat, str(armies or ""))
        words = f"{view.owners.count(seat)} of {len(places)}" if view.playing[seat] else "out"
        pen.text((x + 24, y), f"{side.capitalize()}: {words}", TEXT, _font(14), anchor="lm")
    y = image.height - BAR / 2
    pen.text((12, y), f"Round {board.round}" if board.round else "Setup", TEXT, _font(14), anchor="lm")
    pen.text((110, y), printable(caption[:200]), TEXT, _font(14), anchor="lm")
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _size(world: Map) -> tuple[int, int]:
    zoom = min(3, max(1, math.sqrt(len(world.countries) / 42)))
    return round(WIDTH * zoom), round(HEIGHT * zoom)


@lru_cache(2)
def _places(world: Map) -> list[Point]:
    width, height = _size(world)
    if world is classic_map():
        return [(x * width, y * height) for _, (x, y) in sorted(globe().places.items())]
    return [(MARGIN + x * (width - 2 * MARGIN), MARGIN + y * (height - 2 * MARGIN)) for x, y in layout(world)]


@lru_cache(1)
def _ground(world: Map, owners: tuple[int, ...]) -> Image.Image:
    """All but the armies."""
    under, over = _layers(world)
    image = under.copy()
    for country, owner in enumerate(owners):
        image.paste(land := _land(country, owner), sheet(image.size).shapes[country][1], land)
    image.paste(over, mask=over)
    return image


@cache
def _land(country: int, owner: int) -> Image.Image:
    return patterned(owner, sheet((WIDTH, HEIGHT)).shapes[country][0], 8)


@lru_cache(1)
def _layers(world: Map) -> tuple[Image.Image, Image.Image]:
    """What lies under the countries, and what over them."""
    (width, height), places, is_classic = _size(world), _places(world), world is classic_map()
    if is_classic:
        under, over = sheet((width, height)).sea(DARK_SEA), sheet((width, height)).lines.copy()
        for continent in world.continents:
            x, y = globe().titles[continent.name]
            words = f"{continent.name} +{continent.bonus}"
            ImageDraw.Draw(under).text((x * width, y * height), words, "#a9c4da", _font(16), anchor="mm")
    else:
        under, over = _graph(world), Image.new("RGBA", (width, height))
    for country, (x, y) in enumerate(places):
        apart = globe().names.get(country) if is_classic else None
        place = (apart[0] * width, apart[1] * height - 6) if apart else (x, y + BADGE / 2 - 1)
        ink, halo = (INK, "#ffffffb0") if is_classic and not apart else (TEXT, DARK_SEA)
        words = "\n".join(name_lines(world.names[country]))
        ImageDraw.Draw(over).text(
            place, words, ink, _font(12), "ma", -2, "center", stroke_width=1, stroke_fill=halo
        )
    return under, over


def _graph(world: Map) -> Image.Image:
    (width, height), places = _size(world), [(2 * x, 2 * y) for x, y in _places(world)]
    image = Image.new("RGB", (2 * width, 2 * height), DARK_SEA)
    pen = ImageDraw.Draw(image)
    for country, other, color in borders(world):
        pen.line([places[country], places[other]], color or "#8497a8", 6 if color else 2)
    for number, continent in enumerate(world.continents):
        for country in continent.countries:
            pen.circle(places[country], 1.2 * BADGE, CONTINENTS[number % len(CONTINENTS)])
    return image.reduce(2)


def _draw_badge(image: Image.Image, place: Point, owner: int, number: str) -> None:
    ground = badge(owner, BADGE, max(0, 9 * len(number) - 13))
    image.paste(ground, (round(place[0] - ground.width / 2), round(place[1] - BADGE / 2)), ground)
    ImageDraw.Draw(image).text(place, number, INK, _font(14), anchor="mm", stroke_width=0.3)


def _draw_arrow(pen: ImageDraw.ImageDraw, start: Point, end: Point, around: int) -> None:
    for tail, tip in ways(start, end, around):
        angle, length = math.atan2(tip[1] - tail[1], tip[0] - tail[0]), max(0, math.dist(tail, tip) - 14)
        outline = (
            (0, -3),
            (length - 14, -3),
            (length - 14, -9),
            (length, 0),
            (length - 14, 9),
            (length - 14, 3),
            (0, 3),
        )
        cos, sin = math.cos(angle), math.sin(angle)
        pen.polygon(
            [(tail[0] + x * cos - y * sin, tail[1] + x * sin + y * cos) for x, y in outline], INK, "white"
        )
