"""The messages of a playback as they travel over a game's board. Like messages fly together, as one burst."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from agentchess.core.traces.event import look_of
from agentchess.core.traces.words import passages

from ..toolkit.paint import colors
from ..toolkit.paint.canvas import Canvas, Point, between
from ..toolkit.paint.widgets import Widgets
from .playback import Playback

COLORS = {"question": "#1650b8", "reply": "#b03f00", "letter": "#0b7d5e", "lost": "#c4203f"}
"""The hues of the figures and the page."""


def draw_traffic(
    ui: Widgets,
    playback: Playback,
    board: FRect,
    banner: Point,
    place: Callable[[str], Point],
    aside: Mapping[str, Point],
) -> None:
    """`place` says where an agent is. Those `aside` from the board, such as a coordinator, get a label.

    A burst is named at `banner`, where that hides nothing.
    """
    canvas, (burst, travelled) = ui.canvas, playback.flight
    ways = list(dict.fromkeys((place(event.sender), place(event.receiver)) for event in burst))
    kind = look_of(burst[0]) if burst else "question"
    color = COLORS[kind]
    for start, end in ways:
        end = between(start, end, 0.5) if kind == "lost" else end
        if len(ways) == 1:
            canvas.line(start, end, colors.WHITE, 6)
        canvas.line(start, end, color, 3 if len(ways) == 1 else 2)
    for agent, point in aside.items():
        name, busy = playback.whole.name(agent), any(point in way for way in ways)
        label = canvas.pill(name, point, colors.ACCENT if busy else colors.SLATE, 14)
        ui.area(f"Follow {name}", label, partial(playback.follow, agent), "Click to follow it")
    if playback.playing or travelled < 1:
        ui.wake_in(0)
    if not burst:
        return
    words = burst[0].type[:24] + (f" × {len(burst):,}" if len(burst) > 1 else "")
    if marks := passages(burst):
        words += f" ({marks.removeprefix(f'{len(burst):,} ')})"
    canvas.pill(words, banner, color, 15)

    # The envelopes stop short of both ends, which they would hide. Replies would also gather in a heap.
    last = 0.5 if kind == "lost" else 0.35 if kind == "reply" and len(ways) > 1 else 0.62
    for way in ways:
        if any(board.collidepoint(end) for end in way):
            point = between(between(*way, 0.2), between(*way, last), travelled)
            _draw_envelope(canvas, point, kind, 24 if len(ways) == 1 else 18)


def _draw_envelope(canvas: Canvas, point: Point, kind: str, size: float) -> None:
    canvas.disc(point, size + 3, colors.WHITE)
    canvas.disc(point, size, COLORS[kind])
    canvas.icon("close" if kind == "lost" else "mail", point, colors.WHITE, size * 2 / 3)
