"""What covers a part of the board for a while: the wait for an engine, and the result."""

import time

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_progress
from ...toolkit.paint.rects import cut_bottom, cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.game import ending_text
from ..state.session import Session
from ..state.status import rating_text, waiting_text

RESULT_SECONDS = 3


def draw_slow_start(ui: Widgets, bar: FRect, session: Session) -> None:
    """An engine that the game or a hint is waiting for, such as one that is being compiled."""
    starting = [each for each in session.engines.threads.values() if not each.ready and not each.failure]
    adviser = session.helping.adviser if session.helping.advice else None
    slow = next((each for each in (*starting, adviser) if each and each.status), None)
    if slow is None:
        return
    text = waiting_text(slow.status, slow.began)
    card = FRect(bar.left + 40, bar.top + 1, bar.width - 40, bar.height - 3)
    ui.canvas.box(card, colors.SELECTED, 7)
    room = card.inflate(-20, -4)
    draw_progress(ui, cut_bottom(room, 3, 1), None)
    if ui.canvas.measure(text, 12) < room.width:
        ui.canvas.text(text, room, size=12)
    else:
        ui.canvas.paragraph(text, room, colors.TEXT, 12)


def draw_result(ui: Widgets, board: FRect, session: Session) -> None:
    end, left = session.game.ending, session.ended + RESULT_SECONDS - time.monotonic()
    if end is None or left <= 0:
        return
    ui.wake_in(left)
    words, rating, canvas = ending_text(end), rating_text(session), ui.canvas
    card = FRect(
        0,
        0,
        min(max(canvas.measure(words, 17), 200 * bool(rating)) + 56, board.width - 16),
        88 + 24 * bool(rating),
    )
    card.center = board.center
    canvas.box(card, colors.PANEL, 12)
    room = card.inflate(-16, -20)
    score = end.result.replace("1/2", "½").replace("-", " – ")
    canvas.text(score, cut_top(room, 40), size=30, bold=True, align="center")
    if rating:
        canvas.text(
            f"Your rating is {rating}", cut_bottom(room, 24), colors.ACCENT_TEXT, bold=True, align="center"
        )
    canvas.text(words, room, size=17, align="center")
