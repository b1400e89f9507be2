"""What a tab says while it has nothing to show."""

import time

from pygame import FRect

from ...toolkit.paint.blocks import draw_progress, draw_words
from ...toolkit.paint.rects import cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.engine_thread import EngineThread
from ..state.game import side
from ..state.session import Session
from ..state.status import waiting_text
from ..state.tabs import Tab

INTRODUCTION = (
    "The engine’s pieces are agents, each with a selfish opinion. A supervisor asks them all, and turns "
    "their answers into a move.",
    "Once a move is made, this panel ranks the moves that the army weighed. Point at one to see what each "
    "piece thought of it.",
    "For a fair game, V hides it all. F2 starts a short tour.",
)


def draw_start(ui: Widgets, room: FRect, thread: EngineThread | None, heading: str) -> None:
    """An engine that has no answer yet: why it is slow, or why it will have none."""
    if thread and thread.failure:
        draw_words(ui, room, "The engine has stopped", thread.failure)
    elif thread and not thread.ready and time.monotonic() - thread.began > 0.3:
        draw_words(ui, room, "Getting ready", waiting_text(thread.status, thread.began))
        draw_progress(ui, cut_top(room, 6), None)
    else:
        draw_words(ui, room, heading)
        if thread and not thread.ready:
            ui.wake_in(0.3)


def draw_no_report(ui: Widgets, room: FRect, session: Session) -> None:
    if session.awaiting_engine:
        draw_start(ui, room, session.engines.mover, f"{side(session.game.board.turn)} is thinking…")
    elif session.tour and not session.game.reports:
        draw_start(ui, room, session.tour.analyzer.thread, "Asking the agents…")
    elif session.analyzers.second_opinion.about is session.line.node:
        draw_start(ui, room, session.analyzers.second_opinion.thread, "Asking the agents…")
    elif session.tab == Tab.AGENTS:
        draw_words(ui, room, "Watch the pieces think", *INTRODUCTION)
    else:
        words = "Choose a move, and see the messages behind it travel between the supervisor and the pieces."
        draw_words(ui, room, "Watch the pieces talk", words)
