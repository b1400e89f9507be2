"""The board of a trace's web page: the map as a graph."""

import html
import math
from collections.abc import Sequence
from functools import cache, lru_cache

from agentchess.core.traces.stage import Picture, Stage
from agentchess.risk.drawing.emblems import FILLS
from agentchess.risk.layout import layout
from agentchess.risk.map import Map, classic_map
from agentchess.risk.rules import COLOURS

WIDTH, HEIGHT, MARGIN, RADIUS = 1100, 860, 75, 22
INK = "#7d8694"

# fmt: off
GLOBE = (
    (0, 4), (12, 4), (28, 0), (6, 19), (17, 19), (27, 19), (6, 34), (21, 39), (10, 53),
    (16, 68), (10, 84), (25, 78), (17, 100),
    (38, 9), (50, 5), (37, 26), (49, 23), (60, 16), (38, 41), (52, 44),
    (40, 63), (53, 61), (58, 77), (46, 82), (49, 100), (62, 97),
    (70, 12), (79, 7), (88, 0), (100, 6), (88, 16), (89, 31), (100, 27), (69, 32), (81, 42),
    (64, 51), (75, 58), (86, 61),
    (84, 78), (97, 75), (82, 100), (98, 92),
)
"""Where the countries of the classic map lie, in per cent."""
# fmt: on

_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" '
    'font-family="sans-serif" text-anchor="middle">{}</svg>'
)


def stage_of(world: Map, owners: Sequence[int], armies: Sequence[int]) -> Stage:
    background, places, width, height = _graph(world)
    pictures = [
        Picture(_marker(owner, int(count)), x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS)
        for (x, y), owner, count in zip(places, owners, armies, strict=True)
    ]
    agents = {
        f"{side}.{key}": place for side in COLOURS for key, place in zip(world.keys, places, strict=True)
    }
    return Stage(width, height, (Picture(background, 0, 0, width, height), *pictures), agents, 1.2 * RADIUS)


@lru_cache(4)
def _graph(world: Map) -> tuple[str, list[tuple[int, int]], int, int]:
    zoom = max(1.0, math.sqrt(len(world.countries) / 42))
    width, height = round(WIDTH * zoom), round(HEIGHT * zoom)
    is_globe = world is classic_map()
    shares = [(x / 100, y / 100) for x, y in GLOBE] if is_globe else layout(world)
    places = [
        (round(MARGIN + x * (width - 2 * MARGIN)), round(MARGIN + y * (height - 2 * MARGIN)))
        for x, y in shares
    ]
    borders = "".join(
        _border(places[country], places[other], is_globe)
        for country in world.countries
        for other in world.neighbours[country]
        if other > country
    )
    names = "".join(
        f'<text x="{x}" y="{y + RADIUS + 22}">{html.escape(name)}</text>'
        for name, (x, y) in zip(world.names, places, strict=True)
    )
    lines = f'<path d="{borders}" stroke="{INK}" stroke-width="2" opacity="0.5"/>'
    labels = f'<g fill="{INK}" font-size="18">{names}</g>'
    return _SVG.format(width, height, lines + labels), places, width, height


def _border(one: tuple[int, int], other: tuple[int, int], is_globe: bool) -> str:
    (west, west_y), (east, east_y) = sorted([one, other])
    if (
        is_globe and east - west > WIDTH / 2
    ):  # Round the back, as a straight line would cross other countries.
        return f"M{west} {west_y}H0M{east} {east_y}H{WIDTH}"
    return f"M{west} {west_y}L{east} {east_y}"


@cache
def _marker(owner: int, armies: int) -> str:
    disc = f'<circle cx="20" cy="20" r="19" fill="{FILLS[owner]}"/>'
    return _SVG.format(40, 40, f'{disc}<text x="20" y="26" font-size="17">{armies or ""}</text>')
