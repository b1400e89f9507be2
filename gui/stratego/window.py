"""The board, the panel and the keys of Stratego, in the window that all games share."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import FRect

from agentchess.stratego.pieces import RED, Rank

from ..generic.views.log import Log
from ..generic.window import GameWindow
from ..toolkit.dialogs.keys import Sections
from ..toolkit.display import Display
from ..toolkit.paint.canvas import Point
from ..toolkit.paint.command import Command
from ..toolkit.paint.widgets import Widgets
from ..toolkit.sounds import Sounds
from . import ENTRY
from .hand import Hand
from .new_game import NewGame
from .session import AGENTS, LOG, Session
from .setup_files import SUFFIXES, SetupFiles, holds_games
from .views.agents import AgentsTab
from .views.armies import draw_armies, draw_players
from .views.arranging import draw_arranging
from .views.board import BoardView
from .views.pieces import draw_piece, tile


class Window(GameWindow[Session]):
    entry = ENTRY
    suffixes = *GameWindow.suffixes, *SUFFIXES
    sounds: ClassVar[Sounds] = {
        "move": [(0.15, 300, 0.015, 0.6)],
        "fight": [(0.2, 1250, 0.04, 0.3), (0.2, 1870, 0.03, 0.25), (0.29, 1400, 0.06, 0.3)],
        "bomb": [(0.2, 65, 0.12, 0.9), (0.2, 105, 0.07, 0.6)],
        "flag": [(0.2, 392, 0.08, 0.3), (0.32, 523, 0.08, 0.3), (0.44, 659, 0.2, 0.35)],
    }
    own_keys: ClassVar[Sections] = {
        "Setting up": [
            ("Drag", "Swap two pieces, or place one"),
            ("Right-click", "Take a piece off"),
            ("R Ctrl+Z", "A random setup, undo"),
            ("Enter", "Ready"),
        ],
        "Playing": [
            ("Drag", "Move; so do two clicks"),
            ("Point", "What a piece can still be"),
            ("F", "Turn the board round"),
            ("V", "Watch with one side’s eyes"),
        ],
    }

    def __init__(self, display: Display, session: Session) -> None:
        super().__init__(display, session)
        self.hand, self._setups = Hand(session), SetupFiles(session, self.show)
        self.board, self._agents, self._log = BoardView(session, self.hand), AgentsTab(session), Log(session)

    def logo(self, side: int) -> pygame.Surface:
        return tile(RED, Rank.MARSHAL, False, side)

    def draw_board(self, ui: Widgets, rect: FRect) -> None:
        self.board.draw(ui, rect)

    def draw_players(self, ui: Widgets, bar: FRect) -> None:
        draw_players(ui, bar, self.session)

    def draw_tab(self, ui: Widgets, room: FRect) -> None:
        session, pointed = self.session, self.board.square_at(ui.pointer)
        if session.tab == LOG:
            self._log.draw(ui, room)
        elif session.tab == AGENTS:
            self._agents.draw(ui, room, pointed)
        elif session.arranging:
            draw_arranging(ui, room, session, self.hand, self._setups)
        else:
            draw_armies(ui, room, session, pointed)

    def draw_above_widgets(self, ui: Widgets) -> None:
        if self.hand.held and not self.dialog:
            draw_piece(ui.canvas, self.hand.held, ui.pointer, self.board.cell)

    @property
    def dragging(self) -> bool:
        return self.hand.held is not None

    def place_of(self, agent: str) -> Point | None:
        return self.board.place_of(agent)

    def tools(self) -> Sequence[Command]:
        session = self.session
        return [Command("Resign", "flag", session.ask_to_resign, enabled=session.course.awaited is not None)]

    def views(self) -> Sequence[Command]:
        session = self.session
        eyes = "All shown" if session.eyes is None else f"{session.seat_name(session.eyes)}’s view"
        label, icon = ("Enemy hidden", "hidden") if session.secret else (eyes, "eye")
        return [
            Command(label, icon, session.next_eyes, "V", tip="Show all the pieces, or what one side sees"),
            Command("Turn the board", "flip", session.flip, "F"),
        ]

    def new_game(self) -> None:
        self.show(NewGame(self.session, self.show))

    def open(self, path: Path) -> None:
        def take(games: bool) -> None:
            (self.files.open if games else self._setups.load)(path)

        self.session.background.run(partial(holds_games, path), take, self.session.complain)

    def on_press(self, button: int, point: Point) -> None:
        square = self.board.square_at(point)
        if button == pygame.BUTTON_RIGHT:
            self.hand.held = None
            self.hand.remove(square)
        elif square is not None:
            self.hand.press(square)

    def on_release(self, button: int, point: Point) -> None:
        if button == pygame.BUTTON_LEFT:
            self.hand.release(self.board.square_at(point))

    def on_key(self, key: int, modifiers: int) -> None:
        session, self.hand.held = self.session, None
        if key in (pygame.K_RETURN, pygame.K_KP_ENTER) and (session.covered or session.arranging):
            (session.uncover if session.covered else session.ready)()
        elif key in (pygame.K_UP, pygame.K_DOWN) and session.bid:
            index = session.bids.index(session.bid) + (1 if key == pygame.K_DOWN else -1)
            session.agent = session.bids[index % len(session.bids)].agent
        else:
            super().on_key(key, modifiers)

    def on_letter(self, letter: str) -> None:
        session = self.session
        actions = {"f": session.flip, "v": session.next_eyes} | (
            {"r": session.shuffle} if session.arranging else {}
        )
        actions.get(letter.lower(), partial(super().on_letter, letter))()
