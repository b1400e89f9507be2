"""What floats over the screen for a moment: tips and notices."""

import math
import time

from pygame import FRect

from ..session import Notice
from . import colors
from .canvas import LEADING, SMALL, Canvas
from .rects import cut_left
from .widgets import Widgets

TIP_DELAY = 0.45


def _card(canvas: Canvas, text: str, size: float, widest: float, padding: float) -> FRect:
    """A rectangle that holds the text."""
    lines = canvas.wrap(text, widest, size)[:6] or ("",)
    width = widest if len(lines) > 1 else canvas.measure(lines[0], size) + 3
    return FRect(0, 0, width + 2 * padding, len(lines) * size * LEADING + padding)


def draw_bubble(
    canvas: Canvas, text: str, about: FRect, bounds: FRect, size: float, *, above: bool = False
) -> None:
    """Words below or above something, or on its other side if there is no room."""
    bounds = bounds.inflate(-8, -8)
    card = _card(canvas, text, size, min(440, bounds.width - 24), 11)
    tops = [about.bottom + 6, about.top - 6 - card.height][:: -1 if above else 1]
    card.midtop = (
        about.centerx,
        next((y for y in tops if bounds.top <= y <= bounds.bottom - card.height), tops[0]),
    )
    card.clamp_ip(bounds)
    canvas.box(card.inflate(2, 2), colors.INK, 8)
    canvas.box(card, "#f7f7f9", 7)
    canvas.paragraph(text, card.inflate(-22, -11), colors.INK, size)


class Hover:
    """Tells when the pointer has rested on one thing for long enough to want words about it."""

    def __init__(self) -> None:
        self._about: object = None
        self._since = 0.0

    def dismiss(self) -> None:
        """Until the pointer rests on something else."""
        self._since = math.inf

    def on(self, ui: Widgets, about: object) -> bool:
        if about != self._about:
            self._about, self._since = about, time.monotonic()
        wait = self._since + TIP_DELAY - time.monotonic()
        if about is not None and wait > 0:
            ui.wake_in(wait)
        return about is not None and wait <= 0


def draw_tip(ui: Widgets, hover: Hover) -> None:
    target = ui.pointed()
    if hover.on(ui, tuple(target.rect) if target and target.tip else None) and target:
        draw_bubble(ui.canvas, target.tip, target.rect, ui.canvas.rect, SMALL)


def draw_notice(ui: Widgets, notice: Notice | None, above: FRect) -> None:
    """It goes just below the rectangle, and is no wider."""
    canvas = ui.canvas
    if notice is None or (left := notice.until - time.monotonic()) <= 0:
        return
    ui.wake_in(left)
    card = _card(canvas, notice.text, 14, above.width - 62, 14)
    card.width += 26
    card.midbottom = above.centerx, min(above.bottom + 41, canvas.rect.bottom - 5)
    canvas.box(card, "#7d2620" if notice.trouble else colors.NAVY, 8)
    room = card.inflate(-28, -14)
    canvas.icon("warning" if notice.trouble else "tick", cut_left(room, 18, 8).center, colors.WHITE)
    canvas.paragraph(notice.text, room, colors.WHITE, 14)
