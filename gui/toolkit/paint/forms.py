"""What dialogs are filled with: headings, a row of choices, a number, and a list to choose one from."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from pygame import FRect

from . import colors
from .canvas import SMALL, Point
from .rects import columns, cut_left, cut_right, cut_top
from .widgets import Action, Widgets

T = TypeVar("T")

CONTROL = 30


def draw_heading(ui: Widgets, room: FRect, text: str, remark: str = "") -> None:
    """Leaves `room` as what is below it."""
    row = cut_top(room, 24, 4)
    ui.canvas.text(text, row, bold=True)
    ui.canvas.text(remark, row, colors.FAINT, SMALL, align="right")


def draw_choice(
    ui: Widgets, row: FRect, choices: Mapping[str, T], chosen: T, choose: Callable[[T], object]
) -> None:
    for (label, value), cell in zip(choices.items(), columns(row, len(choices)), strict=True):
        ui.button(label, cell, partial(choose, value), style="chosen" if value == chosen else "plain")


def draw_number(
    ui: Widgets, row: FRect, label: str, number: int, allowed: range, choose: Callable[[int], object]
) -> None:
    """A label, and a number between the buttons that change it. The wheel changes it too."""

    def change(by: int) -> None:
        choose(max(allowed[0], min(number + by, allowed[-1])))

    ui.wheel(row, lambda turns: change(-turns))
    more, value, less = (cut_right(row, width) for width in (CONTROL, 42, CONTROL))
    for word, icon, cell, by in ("Less", "minus", less, -1), ("More", "plus", more, 1):
        enabled = number + by in allowed
        ui.button(
            f"{label}: {word.lower()}", cell, partial(change, by), icon=icon, enabled=enabled, labelled=False
        )
    ui.canvas.text(str(number), value, bold=True, align="center")
    ui.canvas.text(label, row, size=14)


def draw_slider(
    ui: Widgets,
    row: FRect,
    name: str,
    value: int,
    allowed: range,
    choose: Callable[[int], object],
    *,
    lit: bool = True,
) -> None:
    """A number on a knob that is dragged. The wheel and the buttons at its ends move it by a step."""
    canvas, low, high = ui.canvas, allowed[0], allowed[-1]

    def settle(number: float) -> None:
        choose(min(allowed, key=lambda each: abs(each - number)))

    def drag(point: Point) -> None:
        settle(low + (high - low) * (point[0] - track.left) / track.width)

    ui.wheel(row, lambda turns: settle(value - turns * allowed.step))
    less, more = cut_left(row, CONTROL), cut_right(row, CONTROL)
    for word, icon, cell, by in ("less", "minus", less, -1), ("more", "plus", more, 1):
        action = partial(settle, value + by * allowed.step)
        ui.button(f"{name}: {word}", cell, action, icon=icon, style="quiet", labelled=False)
    track = row.inflate(-60, 6 - row.height)
    ui.draggable(name, row, drag, drag)
    x = track.left + track.width * (value - low) / (high - low)
    canvas.box(track, colors.RAISED, 3)
    canvas.box(
        FRect(track.topleft, (x - track.left, 6)), colors.ACCENT_HOVERED if lit else colors.DISABLED, 3
    )
    canvas.pill(str(value), (x, track.centery), colors.ACCENT if lit else colors.SLATE, 14)


def draw_option(ui: Widgets, row: FRect, label: str, words: str, chosen: bool, choose: Action) -> None:
    """One of a list, with up to two lines about it."""
    canvas, row = ui.canvas, row.inflate(0, -3)
    pointed = ui.area(label, row, choose)
    canvas.box(row, colors.SELECTED if chosen else colors.RAISED if pointed else colors.STRIPE, 6)
    dot = cut_left(row, 32).center
    canvas.disc(dot, 16, colors.ACCENT_TEXT if chosen else colors.DISABLED)
    canvas.disc(dot, 12, colors.SELECTED if chosen else colors.STRIPE)
    if chosen:
        canvas.disc(dot, 7, colors.ACCENT_TEXT)
    width = min(max(92, canvas.measure(label, bold=True) + 2), row.width / 2)
    canvas.text(label, cut_left(row, width, 8), bold=True)
    lines = min(2, len(canvas.wrap(words, row.width - 8, SMALL)))
    area = FRect(row.left, row.centery - lines * 9.1, row.width - 8, lines * 18.2)
    canvas.paragraph(words, area, colors.TEXT if chosen else colors.SOFT, SMALL)
