"""The trace player in chess: its tab, and where the agents stand."""

from pygame import FRect

from agentchess.core.traces.event import LISTENER

from ...messages.panel import MessagePanel
from ...messages.traffic import draw_traffic
from ...toolkit.paint import colors, sprites
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.game import side
from ..state.playback import DecisionPlayback
from .agents import draw_heading
from .grid import Grid
from .placeholders import draw_no_report


class MessagesView:
    def __init__(self, commands: Commands) -> None:
        self.session = commands.session
        self._panel = MessagePanel(commands.show)

    def draw(self, ui: Widgets, room: FRect) -> None:
        playback, report = self.session.playback, self.session.report
        if playback:
            spare, turn = draw_heading(ui, room, playback.report), playback.report.decision.board.turn
            if playback.report.searched:  # The messages are shown as they were sent.
                ui.canvas.text(f"{side(turn)}’s own bids", spare, colors.FAINT, SMALL, align="right")
            self._panel.draw(ui, room, playback)
        elif report and not report.unfinished:
            draw_words(ui, room, "No messages", "This move was made by another program, which has no agents.")
        else:
            draw_no_report(ui, room, self.session)


def draw_messages(ui: Widgets, grid: Grid, strip: FRect, opposite: FRect, playback: DecisionPlayback) -> None:
    """The supervisor and the listener stand in the `strip` behind their army."""
    turn = playback.report.decision.board.turn
    supervisor, other = (f"{side(color).lower()}.supervisor" for color in (turn, not turn))
    aside = {
        supervisor: (grid.rect.left + grid.rect.width * 0.41, strip.centery),
        LISTENER: (grid.rect.left + grid.rect.width * 0.68, strip.centery),
    }
    if other in playback.agents:  # A referee musters both armies before the first move.
        aside[other] = grid.rect.left + grid.rect.width * 0.8, opposite.centery

    def place(agent: str) -> Point:
        square = playback.square_of(agent)
        return aside.get(agent, grid.rect.center) if square is None else grid.center(square)

    if (followed := playback.square_of(playback.followed)) is not None:
        ui.canvas.picture(sprites.ring(ui.canvas.px(grid.side), colors.ACCENT, 8), grid.center(followed))
    draw_traffic(ui, playback, grid.rect, opposite.center, place, aside)
