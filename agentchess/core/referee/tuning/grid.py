"""The ranges to search, the cells that they span, and how they narrow."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Self

from agentchess.core.plugins.options import Option
from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.text import quoted

MOST_CELLS = 10_000

Cell = tuple[float, ...]
"""A value for each axis."""


@dataclass(frozen=True)
class Axis:
    name: str
    low: float
    high: float
    whole: bool

    @classmethod
    def read(cls, text: str, options: Mapping[str, Option]) -> Self:
        """Reads `NAME=LOW:HIGH`."""
        name, _, span = (part.strip() for part in text.partition("="))
        if span.count(":") != 1:
            raise InputError(f"a parameter is written NAME=LOW:HIGH, not {quoted(text)}")
        numbers = [option.name for option in options.values() if option.type in (int, float)]
        if name not in numbers:
            fault = f"{name} is not a number" if name in options else f"there is no option {quoted(name)}"
            raise InputError(f"{fault}; {suggestion(name, numbers)}")
        low, high = (options[name].read(end.strip()) for end in span.split(":"))
        if not low < high:
            raise InputError(f"the range of {name} must go from low to high, not {span}")
        if high - low > 1e15:
            raise InputError(f"the range of {name} is too wide")
        return cls(name, low, high, options[name].type is int)

    def values(self, points: int) -> tuple[float, ...]:
        """Evenly spaced, both ends included. A short range of whole numbers has fewer."""
        step = (self.high - self.low) / (points - 1)
        if not step:
            return (self.low,)
        places = None if self.whole else 2 - math.floor(math.log10(step))
        inner = (round(self.low + index * step, places) for index in range(1, points - 1))
        return tuple(sorted({self.low, *inner, self.high}))

    def zoomed(self, centre: float, limits: Self) -> Self:
        """Half as wide, and as near to `centre` as the limits allow."""
        span = self.high - self.low
        if self.whole:
            # A whole number keeps both its neighbours.
            width: float = min(span, max(2, math.ceil(span / 2)))
            low = centre - width // 2
        else:
            width = span / 2
            low = centre - width / 2
        low = max(limits.low, min(low, limits.high - width))
        ends = (end if self.whole else float(f"{end:.12g}") for end in (low, low + width))
        low, high = (max(limits.low, min(end, limits.high)) for end in ends)
        return replace(self, low=low, high=high)


def read_axes(texts: Iterable[str], options: Mapping[str, Option]) -> tuple[Axis, ...]:
    axes = tuple(Axis.read(text, options) for text in texts)
    names = [axis.name for axis in axes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"the parameter {twice[0]} is given twice")
    return axes


def number_text(value: float) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


class Grid:
    def __init__(self, axes: Sequence[Axis], points: int) -> None:
        self.axes, self.points = tuple(axes), points
        self.values = [axis.values(points) for axis in axes]
        if (size := math.prod(map(len, self.values))) > MOST_CELLS:
            raise InputError(f"a grid of {size} cells is over the limit of {MOST_CELLS}; lower --points")
        self.cells: list[Cell] = list(itertools.product(*self.values))

    def named(self, cell: Cell) -> dict[str, float]:
        return {axis.name: value for axis, value in zip(self.axes, cell, strict=True)}

    def label(self, cell: Cell) -> str:
        """As options are written: `offence=1.5,defence=2`."""
        return ",".join(f"{name}={number_text(value)}" for name, value in self.named(cell).items())

    def best_cell(self, scores: Mapping[Cell, float]) -> Cell:
        """Of cells with equal scores, the one among the best neighbours."""
        return max(self.cells, key=lambda cell: (scores[cell], self._area(cell, scores)))

    def zoomed(self, scores: Mapping[Cell, float], limits: Sequence[Axis]) -> "Grid":
        """The next grid, around the best area: one lucky cell among poor ones does not draw it away."""
        centre = max(self.cells, key=lambda cell: self._area(cell, scores))
        axes = zip(self.axes, centre, limits, strict=True)
        return Grid([axis.zoomed(value, limit) for axis, value, limit in axes], self.points)

    def _area(self, cell: Cell, scores: Mapping[Cell, float]) -> float:
        """The mean score of a cell and its neighbours along each axis, in which the cell counts twice."""
        around = [scores[cell]] * 2
        for index, values in enumerate(self.values):
            place = values.index(cell[index])
            neighbours = values[max(place - 1, 0) : place] + values[place + 1 : place + 2]
            around += [scores[(*cell[:index], value, *cell[index + 1 :])] for value in neighbours]
        return fmean(around)
