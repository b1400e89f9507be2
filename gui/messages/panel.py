"""The messages of a playback as a list, with its buttons and the content of the one shown."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from agentchess.core.traces.legend import Legend
from agentchess.core.traces.text import summary

from ..toolkit.paint import colors
from ..toolkit.paint.canvas import LEADING, SMALL
from ..toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ..toolkit.paint.scroller import Scroller
from ..toolkit.paint.widgets import Widgets
from .playback import Playback

ROW = 23


class MessagePanel:
    def __init__(
        self, legend: Legend, name: Callable[[str], str], read: Callable[[str, str], object]
    ) -> None:
        """`name` shortens an agent's name for the list, and `read` shows a heading and a text in full."""
        self._legend, self._name, self._read = legend, name, read
        self._scroller = Scroller()

    def draw(self, ui: Widgets, room: FRect, playback: Playback) -> None:
        self._draw_controls(ui, cut_top(room, 30, 6), playback)
        lines = 7 if room.height > 400 else 3
        self._draw_content(ui, cut_bottom(room, SMALL * LEADING * lines + 14, 6), playback)
        self._draw_list(ui, room, playback)

    def _draw_controls(self, ui: Widgets, row: FRect, playback: Playback) -> None:
        index, count = playback.index, len(playback.events)
        label, icon = ("Pause", "pause") if playback.playing else ("Play", "play")
        ui.button(
            label, cut_left(row, 88, 6), playback.toggle, icon=icon, style="primary", tip=f"{label}  (Space)"
        )
        steps = [
            ("First message", "first", 0),
            ("Previous message  (Up)", "back", index - 1),
            ("Next message  (Down)", "forward", index + 1),
        ]
        for (name, icon, target), cell in zip(steps, columns(cut_left(row, 116), 3), strict=True):
            enabled = 0 <= target < count and target != index
            ui.button(name, cell, partial(playback.go, target), icon=icon, enabled=enabled, labelled=False)
        ui.canvas.text(f"{index + 1} of {count}", row, colors.SOFT, SMALL, align="right")

    def _draw_list(self, ui: Widgets, room: FRect, playback: Playback) -> None:
        canvas, events = ui.canvas, playback.events
        follow = playback.index + 2 * (playback.playing and playback.index > 1), playback
        for index, row in self._scroller.rows(ui, room, len(events), ROW, follow):
            event, current = events[index], index == playback.index
            ui.row(f"Message {index + 1}", row, partial(playback.go, index), current)
            if not current and index and events[index - 1].phase != event.phase:
                canvas.rule(row.left, row.right, row.top)
            ink = colors.TEXT if index <= playback.index else colors.FAINT
            row = row.inflate(-12, 0)
            sender, receiver = columns(cut_right(row, 190, 4), 2, 22)
            canvas.text(event.type, row, ink, SMALL, bold=current)
            canvas.text(self._name(event.sender), sender, ink, SMALL, align="right")
            canvas.icon("forward", (sender.right + 11, row.centery), colors.FAINT, 13)
            canvas.text(self._name(event.receiver), receiver, ink, SMALL)

    def _draw_content(self, ui: Widgets, rect: FRect, playback: Playback) -> None:
        event, room = playback.event, rect.inflate(-18, -14)
        heading, content = (
            f"{event.type}, in the phase “{event.phase}”",
            summary(event, self._legend) or "It has no content.",
        )
        ui.canvas.box(rect, colors.SUNKEN, 6)
        ui.canvas.text(heading, cut_top(room, SMALL * LEADING), size=SMALL, bold=True)
        ui.canvas.paragraph(content, room, size=SMALL)
        ui.area("Content", rect, partial(self._read, heading, content), "Click to read it all")
