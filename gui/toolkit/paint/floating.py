"""What floats over the screen for a moment: tips, notices, a piece's reason, and the result."""

import time

from pygame import FRect

from ...chess.state.game import ending_text
from ...chess.state.session import Session
from ...chess.state.status import waiting_text
from ...chess.views.placeholders import draw_progress
from ...chess.views.players import CLOCK_WIDTH
from . import colors
from .canvas import LEADING, SMALL, Canvas
from .rects import cut_bottom, cut_left, cut_right, cut_top
from .widgets import Widgets

TIP_DELAY = 0.45
RESULT_SECONDS = 3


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


def draw_notice(ui: Widgets, board: FRect, session: Session) -> None:
    notice, canvas = session.notice, ui.canvas
    if notice is None or (left := notice.until - time.monotonic()) <= 0:
        return
    ui.wake_in(left)
    free = board.copy()
    if session.game.clocks:
        cut_right(free, CLOCK_WIDTH)
    card = _card(canvas, notice.text, 14, free.width - 62, 14)
    card.width += 26
    card.midbottom = free.centerx, min(board.bottom + 41, canvas.rect.bottom - 5)
    canvas.box(card, "#7d2620" if notice.trouble else colors.SELECTED, 8)
    room = card.inflate(-28, -14)
    canvas.icon("warning" if notice.trouble else "tick", cut_left(room, 18, 8).center, colors.WHITE)
    canvas.paragraph(notice.text, room, colors.WHITE, 14)


def draw_slow_start(ui: Widgets, bar: FRect, session: Session) -> None:
    """An engine that the game or a hint is waiting for, such as one that is being compiled."""
    hints = session.analyzers.hints
    for thread in (*session.engines.seats.values(), *([hints.thread] if hints.about else [])):
        if thread and thread.status and not thread.ready and not thread.failure:
            text = waiting_text(thread.status, thread.began)
            card = FRect(bar.left + 40, bar.top + 1, bar.width - 40, bar.height - 3)
            ui.canvas.box(card, colors.SELECTED, 7)
            room = card.inflate(-20, -4)
            draw_progress(ui, cut_bottom(room, 3, 1), None)
            if ui.canvas.measure(text, 12) < room.width:
                ui.canvas.text(text, room, size=12)
            else:
                ui.canvas.paragraph(text, room, colors.TEXT, 12)
            return


def draw_result(ui: Widgets, board: FRect, session: Session) -> None:
    end, left = session.game.ending, session.ended + RESULT_SECONDS - time.monotonic()
    if end is None or left <= 0:
        return
    ui.wake_in(left)
    words, canvas = ending_text(end), ui.canvas
    card = FRect(0, 0, min(canvas.measure(words, 17) + 56, board.width - 16), 88)
    card.center = board.center
    canvas.box(card, colors.PANEL, 12)
    room = card.inflate(-16, -20)
    score = end.result.replace("1/2", "½").replace("-", " – ")
    canvas.text(score, cut_top(room, 40), size=30, bold=True, align="center")
    canvas.text(words, room, size=17, align="center")
