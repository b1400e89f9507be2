"""The trace player: its tab, and the messages on their way over the board."""

from collections.abc import Callable

from pygame import FRect

from agentchess.core.traces.event import BOARD
from agentchess.core.traces.words import counted, duration

from ...messages.panel import MessagePanel
from ...messages.traffic import draw_traffic
from ...toolkit.dialogs.dialog import Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.rects import cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.session import GameSession


class MessagesTab:
    def __init__(self, session: GameSession, show: Callable[[Dialog], object]) -> None:
        self.session = session
        self._panel = MessagePanel(show)

    def draw(self, ui: Widgets, room: FRect) -> None:
        session, turn, playback = self.session, self.session.course.turn, self.session.playback
        if playback and turn:
            decision = playback.whole
            ui.canvas.text(decision.caption, cut_top(room, 24), size=17, bold=True)
            facts = (
                session.player_name(turn.seat),
                duration(decision.seconds),
                counted(decision.count, "message"),
            )
            ui.canvas.text(" · ".join(facts), cut_top(room, 20, 4), colors.SOFT, SMALL)
            self._panel.draw(ui, room, playback)
        elif turn is None:
            words = "Step to an action, and see the messages behind it travel between the agents."
            draw_words(ui, room, "Watch the agents talk", words)
        elif turn.events:
            draw_words(ui, room, "Kept secret", "These messages are shown when the game is over.")
        else:
            words = (
                "This action is a person’s, a program’s or that of a mind without agents, "
                "or it comes from a file, which holds no messages."
            )
            draw_words(ui, room, "No messages", words)

    def draw_traffic(
        self, ui: Widgets, bar: FRect, board: FRect, place_of: Callable[[str], Point | None]
    ) -> None:
        """Those who are not on the board stand in the bar above it."""
        playback = self.session.playback
        assert playback is not None
        places = {agent: place_of(agent) for agent in sorted(playback.agents - {BOARD}, reverse=True)}
        absent = [agent for agent, place in places.items() if place is None]
        absent = sorted(absent, key=lambda agent: not agent.endswith(".supervisor"))[:3]
        aside = {
            agent: (bar.left + bar.width * 0.64 * (index + 0.5) / len(absent), bar.centery)
            for index, agent in enumerate(absent)
        }

        def place(agent: str) -> Point:
            return places.get(agent) or aside.get(agent) or board.center

        draw_traffic(ui, playback, board, (bar.left + bar.width * 0.83, bar.centery), place, aside)
