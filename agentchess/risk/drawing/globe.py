"""The outlines of the classic map, in shares of the picture's width and height."""

import re
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

import numpy as np

from agentchess.risk.map import classic_map, key_of

Point = tuple[float, float]
Line = list[Point]

# Europe gets more room than it has, and the oceans less, so that every name fits.
ACROSS = {
    -170: 0.008,
    -130: 0.085,
    -60: 0.3,
    -35: 0.36,
    -12: 0.405,
    30: 0.58,
    60: 0.675,
    150: 0.925,
    192: 0.998,
}
DOWN = {-56: 0.99, -35: 0.905, 0: 0.7, 20: 0.585, 36: 0.475, 48: 0.345, 60: 0.215, 70: 0.105, 84: 0.012}


@dataclass
class Globe:
    land: list[Line] = field(default_factory=list)
    water: list[Line] = field(default_factory=list)
    claims: list[tuple[int, Line]] = field(default_factory=list)
    islands: list[tuple[int, Line]] = field(default_factory=list)
    routes: list[tuple[int, int, Line]] = field(default_factory=list)
    places: dict[int, Point] = field(default_factory=dict)
    """Where each country's armies stand."""
    names: dict[int, Point] = field(default_factory=dict)
    """Where a name stands, if not below the armies."""
    titles: dict[str, Point] = field(default_factory=dict)
    """By the continent's name."""


@cache
def globe() -> Globe:
    text, found, country = files(__package__).joinpath("globe.txt").read_text("utf-8"), Globe(), 0
    for kind, name, rest in re.findall(r"^(\w+) (?:(.*):)?(.*(?:\n .*)*)", text, re.MULTILINE):
        points = [_projected(*map(float, pair.split(","))) for pair in rest.split()]
        named = [classic_map().numbers.get(key_of(each), -1) for each in name.split(",")]
        match kind:
            case "land" | "water":
                getattr(found, kind).append(_rounded(points, closed=True))
            case "claim":
                found.claims.append((country, points))
            case "island":
                found.islands.append((country, _rounded(points, closed=True)))
            case "route":
                found.routes.append((named[0], named[1], _rounded(_rounded(points))))
            case "title":
                found.titles[name] = points[0]
            case "country":
                country = named[0]
                found.places[country] = points[0]
                if points[1:]:
                    found.names[country] = points[1]
    return found


def _projected(longitude: float, latitude: float) -> Point:
    x = np.interp(longitude, list(ACROSS), list(ACROSS.values()))
    return float(x), float(np.interp(latitude, list(DOWN), list(DOWN.values())))


def _rounded(points: Line, *, closed: bool = False) -> Line:
    """With its corners cut."""
    cut = [
        (x + (next_x - x) * share, y + (next_y - y) * share)
        for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1] * closed, strict=False)
        for share in (0.2, 0.8)
    ]
    return cut if closed else [points[0], *cut, points[-1]]


def ways(start: Point, end: Point, width: float, left: float = 0) -> list[tuple[Point, Point]]:
    """The straight way, or its two halves if it leads off one edge of a globe so wide. 0 is for no globe."""
    if not width or abs(start[0] - end[0]) < width / 2:
        return [(start, end)]
    out, back = (left, left + width) if start[0] < end[0] else (left + width, left)
    return [(start, (out, start[1])), ((back, end[1]), end)]
