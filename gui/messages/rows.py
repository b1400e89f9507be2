"""A playback's phases, rounds and messages as a list. Only the lines in sight are drawn."""

from functools import partial

from pygame import FRect

from agentchess.core.traces.event import Event, look_of
from agentchess.core.traces.folding import Step
from agentchess.core.traces.words import counted, duration

from ..toolkit.paint import colors
from ..toolkit.paint.canvas import SMALL, Canvas
from ..toolkit.paint.rects import cut_left, cut_right
from ..toolkit.paint.scroller import BAR, Scroller
from ..toolkit.paint.widgets import Widgets
from .outline import Level, Node
from .playback import Playback

LINE, INDENT, ARROW, NAME = 20, 8, 20, 104
MOST_MEASURED = 100
"""Past so many rounds, a caption gets two lines, which spares wording those that are out of sight."""
COLORS = {
    "question": colors.ACCENT_TEXT,
    "reply": colors.AMBER_TEXT,
    "letter": colors.GOOD_TEXT,
    "lost": colors.BAD_TEXT,
}


class Rows:
    def __init__(self) -> None:
        self._scroller = Scroller()
        self._laid_out: tuple[list[Node], float, float] = [], 0, 0
        self._lines: list[tuple[Node, int]] = []
        """Each is a row, and which of its lines."""
        self._spans: dict[Node, range] = {}

    def draw(self, ui: Widgets, room: FRect, playback: Playback) -> None:
        canvas, step = ui.canvas, playback.step
        if step is None:
            canvas.text("No message of this decision matches.", room, colors.SOFT, SMALL, align="center")
            return
        self._lay_out(canvas, room.width - BAR, playback)
        span = self._spans[step]
        lines = self._scroller.rows(ui, room, len(self._lines), LINE, (span.start, step), len(span))
        for index, rect in lines:
            node, line = self._lines[index]
            whole = FRect(rect.left, rect.top - line * LINE, rect.width, len(self._spans[node]) * LINE)
            ui.area(_name(node, playback), rect, partial(playback.pick, node))
            if node is step or ui.hovers(whole.clip(room)):
                canvas.box(rect, colors.SELECTED if node is step else colors.STRIPE)
            if node.level == Level.PHASE and index and not line:
                canvas.rule(rect.left, rect.right, rect.top)
            cut_right(rect, 4)
            cut_left(rect, INDENT * len(node.ancestors))
            if isinstance(node.part, Event):
                _draw_message(canvas, rect, node.part, line, playback)
            elif line:
                cut_left(rect, ARROW)
                canvas.text(self._caption(canvas, node, node.part)[line - 1], rect, colors.SOFT, SMALL)
            else:
                _draw_heading(canvas, rect, node, node.part, playback)

    def _lay_out(self, canvas: Canvas, width: float, playback: Playback) -> None:
        rows, *size = self._laid_out
        if rows is playback.rows and size == [width, canvas.scale]:
            return
        self._laid_out, self._lines, self._spans = (playback.rows, width, canvas.scale), [], {}
        of_message = 1 + playback.narrowed
        for node in playback.rows:
            if isinstance(node.part, Event):
                count = of_message if node.part.content else 1
            elif _is_measured(node):
                count = 1 + len(self._caption(canvas, node, node.part))
            else:
                count = 3
            self._spans[node] = range(len(self._lines), len(self._lines) + count)
            self._lines += [(node, line) for line in range(count)]

    def _caption(self, canvas: Canvas, node: Node, part: Step) -> tuple[str, ...]:
        lines = canvas.wrap(part.caption, self._laid_out[1] - ARROW - 4 - INDENT * len(node.ancestors), SMALL)
        return lines if _is_measured(node) else (*lines[:1], " ".join(lines[1:]), "")


def _is_measured(node: Node) -> bool:
    return node.parent is None or len(node.parent.children) <= MOST_MEASURED


def _name(node: Node, playback: Playback) -> str:
    if isinstance(node.part, Event):
        return f"Message {playback.number_of(node.part) + 1}"
    return f"Round {node.number}" if node.parent else node.part.name.capitalize()


def _draw_heading(canvas: Canvas, rect: FRect, node: Node, part: Step, playback: Playback) -> None:
    canvas.icon(
        "down" if playback.is_open(node) else "forward", cut_left(rect, ARROW).center, colors.FAINT, 14
    )
    size = counted(len(part.whole), "message")
    if part.count < len(part.whole):
        size = f"{part.count:,} of {size}"
    cut_right(
        rect, canvas.text(f"{size} · {duration(part.seconds)}", rect, colors.FAINT, 12, align="right"), 6
    )
    canvas.text(_name(node, playback), rect, size=SMALL if node.parent else 14, bold=True)


def _draw_message(canvas: Canvas, rect: FRect, event: Event, line: int, playback: Playback) -> None:
    decision, arrow = playback.whole, cut_left(rect, ARROW)
    if line:
        canvas.text(decision.summary(event), rect, colors.SOFT, 12)
        return
    if event.fate:
        canvas.icon("close", arrow.center, COLORS["lost"], 12)
    elif event.late:
        canvas.text(f"+{event.late}", arrow, colors.AMBER_TEXT, 11, align="center")
    elif event.answers is not None:
        canvas.icon("undo", arrow.center, COLORS["reply"], 12)
    route = f"{decision.name(event.sender)} → {decision.name(event.receiver)}"
    kind = cut_left(rect, min(canvas.measure(event.type, SMALL, True) + 1, NAME), 6)
    canvas.text(event.type, kind, COLORS[look_of(event)], SMALL, bold=True)
    canvas.text(route, rect, size=SMALL if canvas.measure(route, SMALL) < rect.width else 12, align="right")
