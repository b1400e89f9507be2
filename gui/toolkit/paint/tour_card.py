"""The words of a tour's stop, with the buttons that lead on."""

from functools import partial
from typing import Any

from pygame import FRect

from ..tour import Tour
from . import colors
from .canvas import LEADING, SMALL
from .rects import columns, cut_bottom, cut_right, cut_top
from .widgets import Widgets


def draw_tour(ui: Widgets, rect: FRect, tour: Tour[Any]) -> None:
    canvas, room, tall = ui.canvas, rect.inflate(-24, -16), rect.height > 400
    canvas.box(rect, colors.PANEL, 8)
    count = f"{tour.index + 1} of {len(tour.stops)}"
    if tall:
        canvas.text(f"Tour, {count}", cut_top(room, 28), colors.ACCENT_TEXT, SMALL, bold=True)
        cut_top(room, canvas.paragraph(tour.stop.title, room, colors.TEXT, 18, bold=True), 10)
    else:
        head = cut_top(room, 24, 2)
        canvas.text(count, cut_right(head, 44), colors.ACCENT_TEXT, SMALL, bold=True, align="right")
        canvas.text(tour.stop.title, head, bold=True)

    back, end, onward = columns(cut_bottom(room, 32 if tall else 26, 4), 3)
    ui.button("Previous", back, partial(tour.step, -1), enabled=tour.index > 0)
    ui.button("Leave", end, tour.end, tip="Leave the tour, and go back to your game")
    ui.button("Finish" if tour.at_last_stop else "Next", onward, partial(tour.step, 1), style="primary")

    words = tour.stop.words
    fitting = (
        s for s in (16, 15, 14, 13) if len(canvas.wrap(words, room.width, s)) * s * LEADING <= room.height
    )
    canvas.paragraph(words, room, colors.TEXT, next(fitting, 12))
