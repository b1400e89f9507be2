"""A figure plotted game by game."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.rects import cut_bottom, cut_left
from ...toolkit.paint.sprites import from_svg
from ...toolkit.paint.widgets import Widgets

MARGIN = 6
"""Round the curve, for the dots at its edges."""
MOST_POINTS = 400


class Series(NamedTuple):
    """The latest points of a history."""

    values: tuple[float, ...]
    curve: tuple[float, ...]
    """The values again, or their average."""
    dates: Sequence[str]
    notes: Sequence[str]
    """What is said of a point that is pointed at."""

    @classmethod
    def of(cls, points: Sequence[tuple[float, float, str, str]]) -> "Series | None":
        return cls(*zip(*points[-MOST_POINTS:], strict=True)) if points else None


def draw_plot(
    ui: Widgets, name: str, room: FRect, series: Series, choose: Callable[[int], object] | None = None
) -> None:
    """`choose` is given a point that is clicked, counted back from -1."""
    canvas, count = ui.canvas, len(series.values)
    dates, labels = cut_bottom(room, 18, MARGIN), cut_left(room, 36, 10)
    room.width -= MARGIN
    ticks = ticks_for(min(series.values), max(series.values))

    def height(value: float) -> float:
        return (value - ticks[0]) / (ticks[-1] - ticks[0])

    for tick in ticks:
        y = room.bottom - height(tick) * room.height
        canvas.rule(room.left, room.right, y)
        canvas.text(str(tick), FRect(labels.left, y - 9, labels.width, 18), colors.FAINT, 12, align="right")
    dates.update(room.left, dates.top, room.width, dates.height)
    canvas.text(series.dates[0][:10], dates, colors.FAINT, 12, align="left" if count > 1 else "center")
    if count > 1:
        canvas.text(series.dates[-1][:10], dates, colors.FAINT, 12, align="right")
    heights = tuple(map(height, series.values)), tuple(map(height, series.curve))
    size = canvas.px(room.width), canvas.px(room.height)
    canvas.picture(_curve(*heights, size, canvas.scale, canvas.color(colors.ACCENT_TEXT)), room.center)

    at = max(0, min(round((ui.pointer[0] - room.left) / room.width * (count - 1)), count - 1))
    action = partial(choose, at - count) if choose else None
    if ui.area(name, room.inflate(2 * MARGIN, 2 * MARGIN), action):
        x, y = room.left + _across(at, count) * room.width, room.bottom - heights[0][at] * room.height
        canvas.disc((x, y), 9, colors.TEXT)
        canvas.box(dates, colors.SUNKEN)
        canvas.text(f"{series.dates[at][:10]} · {series.notes[at]}", dates, size=12, align="center")


def ticks_for(low: float, high: float) -> range:
    """Up to five round numbers that span both."""
    step = next(
        step for step in (5, 10, 20, 25, 50, 100, 200, 250, 500, 10_000) if _span(low, high, step) <= 4
    )
    last = math.ceil(high / step) * step
    return range(last - max(1, _span(low, high, step)) * step, last + 1, step)


def _span(low: float, high: float, step: int) -> int:
    return math.ceil(high / step) - math.floor(low / step)


def _across(index: int, count: int) -> float:
    return index / (count - 1) if count > 1 else 0.5


@lru_cache(4)
def _curve(
    dots: tuple[float, ...], curve: tuple[float, ...], size: tuple[int, int], scale: float, color: str
) -> pygame.Surface:
    margin = round(MARGIN * scale)

    def places(heights: tuple[float, ...]) -> list[tuple[float, float]]:
        return [(_across(at, len(dots)) * size[0], (1 - each) * size[1]) for at, each in enumerate(heights)]

    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in places(curve))
    body = f'<polyline points="{points}" fill="none" stroke="{color}" stroke-width="{2 * scale}"'
    body += ' stroke-linejoin="round"/>'
    if dots != curve or len(dots) < 40:
        look = f'r="{2.6 * scale}" fill="{color}" fill-opacity="{1 if dots == curve else 0.5}"'
        body += "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" {look}/>' for x, y in places(dots))
    width, height = size[0] + 2 * margin, size[1] + 2 * margin
    return from_svg(
        f'<g transform="translate({margin} {margin})">{body}</g>', f"0 0 {width} {height}", (width, height)
    )
