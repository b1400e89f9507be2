"""The classic map at one size, in layers: the sea, each country's shape, and the lines over them."""

import itertools
import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from agentchess.risk.drawing.emblems import INK, mixed
from agentchess.risk.drawing.globe import Line, globe
from agentchess.risk.map import classic_map

SEA = 255
DARK_SEA, LIGHT_SEA = "#17324a", "#cfe4f1"


class Sheet:
    def __init__(self, size: tuple[int, int], smoothing: int = 2) -> None:
        """Pillow draws no soft edges, so all is drawn `smoothing` times as large, and then reduced."""
        self.size, self._smoothing = size, smoothing
        self._large = size[0] * smoothing, size[1] * smoothing
        self._pen = max(1.0, size[0] / 1000) * smoothing
        self.countries = self._countries()
        """By large pixel, as `[y, x]`."""
        self.shapes = [self._shape(country) for country in classic_map().countries]
        """Each is its mask, and where the corner of that lies."""
        self.lines = self._lines()

    def country_at(self, x: float, y: float) -> int | None:
        row, column = math.floor(y * self._smoothing), math.floor(x * self._smoothing)
        inside = 0 <= row < self._large[1] and 0 <= column < self._large[0]
        return int(self.countries[row, column]) if inside and self.countries[row, column] != SEA else None

    def sea(self, color: str) -> Image.Image:
        """With its shallows and its routes."""
        picture, ink = Image.new("RGB", self.size, color), "#e9eef4" if color == DARK_SEA else "#24405a"
        land = Image.fromarray(self.countries != SEA).convert("L").reduce(2 * self._smoothing)
        shallows = land.filter(ImageFilter.GaussianBlur(self.size[0] / 260)).resize(
            self.size, Image.Resampling.BILINEAR
        )
        picture.paste(mixed(color, "#8fd0f0" if color == DARK_SEA else "#ffffff", 0.6), mask=shallows)
        routes = Image.new("L", self._large)
        pen, radius = ImageDraw.Draw(routes), 1.3 * self._pen
        for _, _, line in globe().routes:
            for dot in _along(self._scaled(line), 4.6 * self._pen):
                pen.circle(dot, radius, 255)
        picture.paste(ink, mask=routes.reduce(self._smoothing))
        return picture

    def _scaled(self, line: Line) -> Line:
        return [(x * self._large[0], y * self._large[1]) for x, y in line]

    def _countries(self) -> NDArray[np.uint8]:
        claims, sea = Image.new("L", self._large, SEA), Image.new("1", self._large, 1)
        for country, line in globe().claims:
            ImageDraw.Draw(claims).polygon(self._scaled(line), country)
        for wet, lines in enumerate((globe().land, globe().water)):
            for line in lines:
                ImageDraw.Draw(sea).polygon(self._scaled(line), wet)
        claims.paste(SEA, mask=sea)
        for country, line in globe().islands:
            ImageDraw.Draw(claims).polygon(self._scaled(line), country)
        return np.asarray(claims)

    def _shape(self, country: int) -> tuple[Image.Image, tuple[int, int]]:
        step = self._smoothing
        rough = self.countries[:: 3 * step, :: 3 * step] == country
        rows, columns = 3 * np.flatnonzero(rough.any(1)), 3 * np.flatnonzero(rough.any(0))
        margin = round(8 * self._pen / step)
        left, top = max(0, int(columns[0]) - margin), max(0, int(rows[0]) - margin)
        part = self.countries[
            top * step : (rows[-1] + margin) * step, left * step : (columns[-1] + margin) * step
        ]
        return Image.fromarray(part == country).convert("L").reduce(step), (left, top)

    def _lines(self) -> Image.Image:
        world = classic_map()
        continents = np.full(SEA + 1, SEA, np.uint8)
        continents[world.countries] = [world.continents.index(each) for each in world.continent_of]
        by_continent = continents[self.countries]
        thin, thick = _edges(self.countries), _edges(by_continent)
        inland = thick & ~_grown(self.countries == SEA, 4)
        drawn = _grown(thin, round(self._pen)) | _grown(inland, round(3 * self._pen))
        picture = Image.new("RGBA", self.size, INK)
        picture.putalpha(Image.fromarray(drawn.view(np.uint8) * np.uint8(225)).reduce(self._smoothing))
        return picture


@lru_cache(1)
def sheet(size: tuple[int, int]) -> Sheet:
    return Sheet(size, 2 if size[0] < 1800 else 1)


def _edges(areas: NDArray[np.uint8]) -> NDArray[np.bool_]:
    edges = np.zeros(areas.shape, bool)
    edges[1:] = areas[1:] != areas[:-1]
    edges[:, 1:] |= areas[:, 1:] != areas[:, :-1]
    return edges


def _grown(marks: NDArray[np.bool_], width: int) -> NDArray[np.bool_]:
    """Lines of one pixel become so wide."""
    marks = marks.copy()
    for step in range(width - 1):
        to, of = (slice(1, None), slice(-1))[:: 1 if step % 2 else -1]
        marks[to] |= marks[of]
        marks[:, to] |= marks[:, of]
    return marks


def _along(line: Line, pitch: float) -> Line:
    """Points on it, evenly spaced."""
    gone = [0.0, *itertools.accumulate(itertools.starmap(math.dist, itertools.pairwise(line)))]
    stops = np.arange(0, gone[-1], pitch)
    xs, ys = (np.interp(stops, gone, values).tolist() for values in zip(*line, strict=True))
    return list(zip(xs, ys, strict=True))
