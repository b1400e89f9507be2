"""The main screen, put together."""

import chess
from pygame import FRect

from agentchess import Voice

from ...toolkit.paint import colors, floating
from ...toolkit.paint.blocks import draw_key, draw_tabs
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.command import draw_command
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.tour_card import draw_tour
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.scene import Scene, scene_of
from ..state.session import Tab
from .agents import AgentsView
from .analysis import AnalysisView
from .board import BoardView
from .buttons import file_buttons, window_buttons
from .game_panel import GamePanel
from .layout import Layout, lay_out
from .marks import draw_evaluation_bar
from .messages import MessagesView, draw_messages
from .overlays import draw_result, draw_slow_start
from .pieces import draw_piece
from .players import draw_player
from .review import ReviewView


class Screen:
    layout: Layout
    scene: Scene

    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self.board = BoardView(self.session)
        self._game = GamePanel(commands)
        self._hover = floating.Hover()
        self._tabs: dict[Tab, AgentsView | MessagesView | AnalysisView | ReviewView] = {
            Tab.AGENTS: AgentsView(commands),
            Tab.MESSAGES: MessagesView(commands),
            Tab.ANALYSIS: AnalysisView(commands),
            Tab.REVIEW: ReviewView(commands),
        }

    def draw(self, ui: Widgets) -> None:
        session, canvas = self.session, ui.canvas
        strip = session.playback is not None and not session.tour
        self.layout = layout = lay_out(canvas, tabs=session.settings.show_agents, strip=strip)
        canvas.box(canvas.rect, colors.BACKGROUND)
        self._draw_toolbar(ui, layout.toolbar.copy())
        if session.tour:
            draw_tour(ui, layout.game, session.tour)
        else:
            self._game.draw(ui, layout.game)

        # The tab comes before the board, which shows whatever is pointed at in it.
        session.focus.pointed = None
        if layout.tabs:
            self._draw_tab(ui, layout.tabs)
        self._draw_status(ui, layout.status.copy())
        self.scene = scene = scene_of(session)
        self.board.draw(ui, layout.board, scene)
        ui.wheel(layout.board, lambda turns: session.go(session.line.ply + turns))
        if scene.evaluation is not None:
            draw_evaluation_bar(ui, layout.evaluation_bar, scene.evaluation, session.flipped)
        self._draw_bars(ui)
        draw_slow_start(ui, layout.top_bar, session)
        draw_result(ui, layout.board, session)

    def draw_above_widgets(self, ui: Widgets) -> None:
        pointed = self.board.pointed_square(ui) if self.session.board_input.selected is None else None
        voice = next((voice for voice in self.scene.voices if voice.square == pointed), None)
        # During play, words that came at once would be in the way of the mouse.
        if (self._hover.on(ui, voice) or self.scene.caption) and voice:
            self._draw_reason(ui, voice)
        self.board.draw_dragged(ui)

    def _draw_reason(self, ui: Widgets, voice: Voice) -> None:
        """It goes over whichever neighbouring rank has fewer pieces."""
        rank = chess.BB_RANKS[chess.square_rank(voice.square)]
        north, south = (
            (shifted & self.scene.board.occupied).bit_count() for shifted in (rank << 8, rank >> 8)
        )
        about, above = self.board.grid.square(voice.square), (north < south) != self.session.flipped
        floating.draw_bubble(ui.canvas, voice.sentence, about, self.layout.board, 14, above=above)

    def _draw_toolbar(self, ui: Widgets, rect: FRect) -> None:
        canvas = ui.canvas
        canvas.box(rect, colors.PANEL)
        row = rect.inflate(-24, -14)
        draw_piece(canvas, "N", cut_left(row, 32, 4).center, 30)
        if row.width > 1060:
            cut_left(row, canvas.text("AgentChess", row, size=17, bold=True), 22)
        for command in file_buttons(self.commands):
            draw_command(ui, cut_left(row, canvas.measure(command.label, 14) + 42, 4), command, style="quiet")
        agents, *others = window_buttons(self.commands)
        for command in reversed(others):
            draw_command(ui, cut_right(row, 36, 4), command, style="quiet", labelled=False)
        roomy = row.width > 150
        draw_command(ui, cut_right(row, 134 if roomy else 36), agents, style="quiet", labelled=roomy)

    def _draw_status(self, ui: Widgets, row: FRect) -> None:
        draw_key(ui.canvas, row, "Space", colors.HOVERED)
        meaning = "types a space; Esc leaves the search" if ui.typing else self.commands.space().meaning
        ui.canvas.text(meaning, row.move(2, 0), colors.SOFT, SMALL)

    def _draw_tab(self, ui: Widgets, rect: FRect) -> None:
        session, canvas, room = self.session, ui.canvas, rect.copy()
        canvas.box(rect, colors.PANEL, 8)
        draw_tabs(ui, cut_top(room, 38), list(Tab), session.tab, session.open_tab)
        self._tabs[session.tab].draw(ui, room.inflate(-24, -18))

    def _draw_bars(self, ui: Widgets) -> None:
        session, canvas, layout, scene = self.session, ui.canvas, self.layout, self.scene
        near = chess.BLACK if session.flipped else chess.WHITE
        above = draw_player(ui, layout.top_bar, session, not near, scene.board)
        below = draw_player(ui, layout.bottom_bar, session, near, scene.board)
        if playback := session.playback:
            bars = layout.bottom_bar, layout.top_bar
            behind, opposite = bars if playback.report.decision.board.turn == near else bars[::-1]
            draw_messages(ui, self.board.grid, behind, opposite, playback)
        elif scene.caption:
            canvas.text(scene.caption, above, colors.ACCENT_TEXT, bold=True, align="right")
            if not session.focus.pointed and not session.tour:
                canvas.text("Esc returns to the game", below, colors.ACCENT_TEXT, SMALL, align="right")
        else:
            canvas.text(session.line.opening() or "", below, colors.SOFT, SMALL, align="right")
