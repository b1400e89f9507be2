"""The main screen, put together."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

import chess
from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_status, draw_tabs
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import cut_bottom, cut_top
from ...toolkit.paint.toolbar import draw_toolbar
from ...toolkit.paint.widgets import Widgets
from .. import ENTRY, pausing
from ..commands import Commands
from ..library.explorer import ExplorerView
from ..state.activity import Activity
from ..state.editor import Editor
from ..state.scene import Scene, scene_of
from ..state.solving import Solving
from ..state.tabs import Tab
from ..state.touring import Touring
from .activity import ActivityView, TourView
from .agents import AgentsView
from .analysis import AnalysisView
from .board import BoardView
from .buttons import file_buttons, place_buttons, window_buttons
from .editor import EditorView
from .game_panel import GamePanel
from .help import HelpView, draw_help_links
from .layout import Layout, lay_out
from .marks import draw_evaluation_bar
from .messages import MessagesView, draw_messages
from .notes import NotesView
from .overlays import draw_result, draw_slow_start
from .pieces import piece_sprite
from .players import draw_player
from .puzzles import PuzzleView
from .review import ReviewView
from .speech import SpeechView

HELP = 280
"""The height of the help, where it has no tab's room to take."""


class TabView(Protocol):
    def draw(self, ui: Widgets, room: FRect, /) -> None: ...


TABS: dict[Tab, Callable[[Commands], TabView]] = {
    Tab.AGENTS: AgentsView,
    Tab.MESSAGES: MessagesView,
    Tab.ANALYSIS: AnalysisView,
    Tab.REVIEW: ReviewView,
    Tab.EXPLORER: ExplorerView,
    Tab.NOTES: NotesView,
}
ACTIVITIES: dict[type[Activity], type[ActivityView[Any]]] = {
    Touring: TourView,
    Editor: EditorView,
    Solving: PuzzleView,
}


class Screen:
    layout: Layout
    scene: Scene

    def __init__(self, commands: Commands, choose_game: Callable[[], object]) -> None:
        self._choose_game = choose_game
        self.commands, self.session = commands, commands.session
        self.board = BoardView(self.session)
        self.game = GamePanel(commands)
        self._help = HelpView(commands)
        self._speech = SpeechView(self.session)
        self.tabs = {tab: view(commands) for tab, view in TABS.items()}
        self._activity_view: ActivityView[Any] | None = None

    @property
    def activity_view(self) -> ActivityView[Any] | None:
        activity, view = self.session.activity, self._activity_view
        if activity is not (view and view.activity):
            self._activity_view = ACTIVITIES[type(activity)](self.commands, activity) if activity else None
        return self._activity_view

    def draw(self, ui: Widgets) -> None:
        session, canvas = self.session, ui.canvas
        strip = session.playback is not None and not session.activity
        self.layout = layout = lay_out(
            canvas, tabs=session.shows_tabs, strip=strip, notes=session.shows(Tab.NOTES)
        )
        self.commands.study.beside_board = layout.beside_board
        canvas.box(canvas.rect, colors.BACKGROUND)
        self._draw_toolbar(ui, layout.toolbar)

        # The panels come before the board, which shows whatever is pointed at in them.
        session.focus.pointed = session.focus.reason = None
        if view := self.activity_view:
            view.draw_panel(ui, layout.game)
        elif (advice := session.helping.shown) and not layout.tabs:
            panel = layout.game.copy()
            card = cut_bottom(panel, HELP, 6)
            self.game.draw(ui, panel)
            canvas.box(card, colors.PANEL, 8)
            self._help.draw(ui, card.inflate(-24, -18), advice)
        else:
            self.game.draw(ui, layout.game)
        if layout.tabs:
            self._draw_tab(ui, layout.tabs)
        status = layout.status.copy()
        draw_help_links(ui, status, self.commands)
        if meaning := pausing.space(session).meaning:
            draw_status(ui, status, meaning)
        self.scene = scene = scene_of(session)
        self.board.draw(ui, layout.board, scene)
        ui.wheel(layout.board, lambda turns: session.go(session.line.ply + turns))
        if scene.evaluation is not None:
            draw_evaluation_bar(ui, layout.evaluation_bar, scene.evaluation, session.flipped)
        if not (view and view.draw_bars(ui, layout.top_bar, layout.bottom_bar)):
            self._draw_bars(ui)
        draw_slow_start(ui, layout.top_bar, session)
        draw_result(ui, layout.board, session)

    def draw_above_widgets(self, ui: Widgets) -> None:
        pointed = self.board.pointed_square(ui) if self.session.board_input.selected is None else None
        self._speech.draw(ui, self.board.grid, self.scene, pointed)
        self.board.draw_dragged(ui)
        if view := self.activity_view:
            view.draw_above_widgets(ui, self.board.grid)

    def _draw_toolbar(self, ui: Widgets, rect: FRect) -> None:
        commands, logo = self.commands, partial(piece_sprite, "N")
        left, right = file_buttons(commands), window_buttons(commands)
        places = [each._replace(run=commands.leaving(each.run)) for each in place_buttons(commands)]
        draw_toolbar(ui, rect, ENTRY.title, logo, self._choose_game, left, right, places)

    def _draw_tab(self, ui: Widgets, rect: FRect) -> None:
        session, canvas, room = self.session, ui.canvas, rect.copy()
        canvas.box(rect, colors.PANEL, 8)
        draw_tabs(
            ui, cut_top(room, 38), list(Tab), None if session.helping.shown else session.tab, session.open_tab
        )
        if advice := session.helping.shown:
            self._help.draw(ui, room.inflate(-24, -18), advice)
        else:
            self.tabs[session.tab].draw(ui, room.inflate(-24, -18))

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
            if not (session.focus.pointed or scene.playing or session.activity):
                canvas.text("Esc returns to the game", below, colors.ACCENT_TEXT, SMALL, align="right")
        else:
            canvas.text(session.line.opening() or "", below, colors.SOFT, SMALL, align="right")
