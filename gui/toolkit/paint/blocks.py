"""What panels are filled with: paragraphs under a heading, a progress bar, tabs, keys and links."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from pygame import FRect

from . import colors
from .canvas import SMALL, Canvas
from .rects import columns, cut_left, cut_right, cut_top
from .widgets import Widgets

Name = TypeVar("Name", bound=str)


def draw_words(ui: Widgets, room: FRect, heading: str, *paragraphs: str) -> None:
    """Leaves `room` as what is left below the words."""
    cut_top(room, ui.canvas.paragraph(heading, room, colors.TEXT, 17, bold=True), 6)
    for paragraph in paragraphs:
        cut_top(room, ui.canvas.paragraph(paragraph, room, size=14), 10)


def draw_progress(ui: Widgets, rect: FRect, share: float | None) -> None:
    """With no share, work of unknown length: a block that goes to and fro."""
    ui.canvas.box(rect, colors.RAISED, rect.height / 2)
    done = FRect(rect.topleft, (rect.width * (0.25 if share is None else share), rect.height))
    if share is None:
        done.x += (rect.width - done.width) * abs(time.monotonic() % 3 / 1.5 - 1)
        ui.wake_in(1 / 20)
    ui.canvas.box(done, colors.ACCENT_HOVERED, rect.height / 2)


def draw_tabs(
    ui: Widgets,
    strip: FRect,
    tabs: Sequence[Name],
    shown: Name | None,
    choose: Callable[[Name], object],
    troubles: Mapping[Name, int] | None = None,
) -> None:
    """A tab that has `troubles` shows how many."""
    canvas = ui.canvas
    canvas.rule(strip.left, strip.right, strip.bottom - 1)
    is_tight = sum(canvas.measure(tab, 14, True) + 6 for tab in tabs) > strip.width - 16
    row, size = (strip.inflate(-6, 0), 12) if is_tight else (strip.inflate(-16, 0), 14)
    widths = [canvas.measure(tab, size, True) for tab in tabs]
    cells, spare = columns(row, len(tabs), 0), (row.width - sum(widths)) / len(tabs)
    if max(widths) > cells[0].width:
        cells = [cut_left(row, width + spare) for width in widths]
    for tab, cell in zip(tabs, cells, strict=True):
        pointed = ui.area(f"{tab} tab", cell, partial(choose, tab))
        ink = colors.TEXT if pointed or tab == shown else colors.FAINT
        width = canvas.text(tab, cell, ink, size, bold=tab == shown, align="center")
        if count := (troubles or {}).get(tab):
            words = str(count) if count < 100 else "99+"
            canvas.pill(words, (cell.centerx + width / 2 + 12 + 2 * len(words), cell.centery), colors.BAD, 11)
        if tab == shown:
            canvas.box(FRect(cell.left + 6, cell.bottom - 3, cell.width - 12, 3), colors.ACCENT_HOVERED, 1.5)


def draw_key(canvas: Canvas, row: FRect, name: str, ground: str = colors.RAISED) -> None:
    """Leaves `row` as the room after the key."""
    cap = cut_left(row, canvas.measure(name, SMALL) + 16, 4)
    canvas.box(cap, ground, 5)
    canvas.text(name, cap, size=SMALL, align="center")


def draw_status(ui: Widgets, row: FRect, meaning: str) -> None:
    """What the space bar does now."""
    draw_key(ui.canvas, row, "Space", colors.HOVERED)
    meaning = "types a space; Esc leaves the search" if ui.typing else meaning
    ui.canvas.text(meaning, row.move(2, 0), colors.SOFT, SMALL)


def draw_link(ui: Widgets, row: FRect, label: str, action: Callable[[], object]) -> None:
    """At the right end of the row, which is left as the room before it."""
    rect = cut_right(row, ui.canvas.measure(label, SMALL) + 2, 8)
    pointed = ui.area(label, rect, action)
    ui.canvas.text(label, rect, colors.TEXT if pointed else colors.ACCENT_TEXT, SMALL, align="right")
