"""The messages of a playback as they travel over a game's board."""

from collections.abc import Callable, Mapping

from pygame import FRect

from ..toolkit.paint import colors
from ..toolkit.paint.canvas import SMALL, Canvas, Point, between
from ..toolkit.paint.widgets import Widgets
from .playback import Playback

ORDER, REPLY = "#1650b8", "#15781b"


def draw_traffic(
    ui: Widgets, playback: Playback, board: FRect, place: Callable[[str], Point], labels: Mapping[str, Point]
) -> None:
    """`place` says where an agent is. Those off the board, such as a coordinator, get `labels`."""
    canvas, event = ui.canvas, playback.event
    start, end = place(event.sender), place(event.receiver)
    color = ORDER if start in labels.values() else REPLY
    for earlier in playback.burst:
        canvas.line(place(earlier.sender), place(earlier.receiver), color, 1.6)
    canvas.line(start, end, colors.WHITE, 6)
    canvas.line(start, end, color, 3)
    for label, point in labels.items():
        canvas.pill(label, point, colors.ACCENT if point in (start, end) else colors.SLATE, 14)

    # The envelope stops short of both ends, which it would hide.
    travelled = playback.travelled
    point = between(between(start, end, 0.28), between(start, end, 0.6), travelled)
    _draw_envelope(canvas, point, event.type[:24], color, board)
    if playback.playing or travelled < 1:
        ui.wake_in(0)


def _draw_envelope(canvas: Canvas, point: Point, label: str, color: str, board: FRect) -> None:
    canvas.disc(point, 27, colors.WHITE)
    canvas.disc(point, 24, color)
    canvas.icon("mail", point, colors.WHITE, 16)
    half = canvas.measure(label, SMALL, True) / 2 + 8
    x = min(max(point[0], board.left + half), board.right - half)
    canvas.pill(label, (x, point[1] + (27 if point[1] < board.centery else -27)), color)
