"""The panel of a playback: its buttons, its filters, its list, and the content of the message shown."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from pygame import FRect

from agentchess.core.traces.event import Event

from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.menu import Menu
from ..toolkit.dialogs.reading import ReadingDialog
from ..toolkit.paint import colors
from ..toolkit.paint.blocks import draw_link
from ..toolkit.paint.canvas import LEADING, SMALL
from ..toolkit.paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ..toolkit.paint.widgets import Widgets
from .outline import Level
from .playback import Playback
from .rows import Rows

CONTROL = 28
MOST_TYPES = 16
"""The menu has room for these. The search finds any other."""


class MessagePanel:
    def __init__(self, show: Callable[[Dialog], object]) -> None:
        self._show = show
        self._rows = Rows()

    def draw(self, ui: Widgets, room: FRect, playback: Playback) -> None:
        lines = 6 if room.height > 480 else 3
        self._draw_controls(ui, cut_top(room, CONTROL, 5), playback)
        self._draw_filters(ui, cut_top(room, CONTROL + 2, 6), playback)
        if playback.step and isinstance(event := playback.step.part, Event):
            self._draw_content(ui, cut_bottom(room, SMALL * LEADING * lines + 10, 4), event, playback)
        self._rows.draw(ui, room, playback)

    def _draw_controls(self, ui: Widgets, row: FRect, playback: Playback) -> None:
        index, choices = playback.index, playback.choices
        label, icon = ("Pause", "pause") if playback.playing else ("Play", "play")
        ui.button(label, cut_left(row, 34, 3), playback.toggle, icon=icon, style="primary", labelled=False)
        for name, icon, target in ("Previous  (Up)", "up", index - 1), ("Next  (Down)", "below", index + 1):
            go, enabled = partial(playback.go, target), 0 <= target < len(playback.steps)
            ui.button(name, cut_left(row, 26, 3), go, icon=icon, enabled=enabled, labelled=False)
        speed = f"{choices.speed:g}×".replace("0.5", "½")
        ui.button(speed, cut_right(row, 34, 6), playback.next_speed, tip="The speed. Click for another.")
        cut_left(row, 3)
        names = [level.name.capitalize() for level in Level]
        spare = (row.width - sum(ui.canvas.measure(name, 14, True) + 2 for name in names)) / len(names)
        for level, name in zip(Level, names, strict=True):
            ui.button(
                name,
                cut_left(row, ui.canvas.measure(name, 14, True) + spare, 2),
                partial(playback.step_by, level),
                style="chosen" if level == choices.level else "plain",
                tip=f"Step by {name.lower()}  (Enter for finer steps, Backspace for coarser)",
            )

    def _draw_filters(self, ui: Widgets, row: FRect, playback: Playback) -> None:
        kind = playback.choices.type
        if agent := playback.followed:
            name, stop = playback.whole.name(agent), partial(playback.follow, agent)
            cell = cut_right(row, min(ui.canvas.measure(name, 14, True) + 38, 150), 4)
            ui.button(name, cell, stop, icon="close", style="chosen", tip="Stop following it  (Esc)")
        label = kind or "All types"
        cell = cut_right(row, min(ui.canvas.measure(label, 14, True) + 38, 120), 4)
        choose = partial(self._choose_type, playback)
        ui.button(label, cell, choose, icon="down", style="chosen" if kind else "plain")
        ui.entry(
            "Search",
            row,
            playback.choices.search,
            lambda text: playback.choose(search=text),
            example="Search",
        )

    def _choose_type(self, playback: Playback) -> None:
        counts = Counter(event.type for event in playback.whole.events)
        listed = {kind for kind, _ in counts.most_common(MOST_TYPES)}
        kinds = [("All types", counts.total(), "")] + [(k, n, k) for k, n in counts.items() if k in listed]
        self._show(
            Menu([(name[:40], f"{n:,}", partial(playback.choose, type=kind)) for name, n, kind in kinds])
        )

    def _draw_content(self, ui: Widgets, rect: FRect, event: Event, playback: Playback) -> None:
        decision, room = playback.whole, rect.inflate(-18, -10)
        heading = f"{event.type}, from {decision.name(event.sender)}"
        content = decision.summary(event) or "It has no content."
        ui.canvas.box(rect, colors.SUNKEN, 6)
        ui.area(
            "Content", rect, lambda: self._show(ReadingDialog(heading, [content])), "Click to read it all"
        )
        head = cut_top(room, SMALL * LEADING)
        if question := decision.question(event):
            draw_link(ui, head, f"answers {question.type[:18]}", partial(playback.go_to_question, question))
        ui.canvas.text(heading, head, size=SMALL, bold=True)
        ui.canvas.paragraph(content, room, size=SMALL)
