"""The board, the panel and the keys of Capture the Flag, in the window that all games share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import FRect

from agentchess.ctf.grid import MINE, WAIT
from agentchess.ctf.maps.files import read_map
from agentchess.ctf.maps.map import Map

from ..generic.window import GameWindow
from ..toolkit.dialogs.keys import Sections
from ..toolkit.display import Display
from ..toolkit.layouts import is_chord
from ..toolkit.paint.canvas import Point
from ..toolkit.paint.command import Command
from ..toolkit.paint.widgets import Widgets
from ..toolkit.paths import unpacked
from ..toolkit.sounds import Sounds
from . import ENTRY
from .dialogs.editor import SUFFIXES, MapEditor
from .dialogs.new_game import NewGame
from .session import AGENTS, Session
from .views.agents import AgentsTab
from .views.board import BoardView
from .views.players import draw_players
from .views.symbols import symbol

ARROWS = {pygame.K_UP: "north", pygame.K_DOWN: "south", pygame.K_RIGHT: "east", pygame.K_LEFT: "west"}
LETTERS = {"w": "north", "s": "south", "d": "east", "a": "west", "e": WAIT, "x": MINE}


class Window(GameWindow[Session]):
    entry = ENTRY
    suffixes = *GameWindow.suffixes, *SUFFIXES
    sounds: ClassVar[Sounds] = {
        "pickup": [(0.0, 660, 0.04, 0.4), (0.07, 880, 0.06, 0.4)],
        "tag": [(0.0, 240, 0.03, 0.7), (0.0, 620, 0.012, 0.4)],
        "blast": [(0.0, 70, 0.09, 0.9), (0.0, 115, 0.06, 0.6), (0.0, 330, 0.02, 0.3)],
        "capture": [(0.0, 523, 0.08, 0.3), (0.11, 659, 0.08, 0.3), (0.22, 784, 0.18, 0.35)],
    }
    own_keys: ClassVar[Sections] = {
        "Looking": [
            ("Click N", "Look at an agent, at the next"),
            ("Esc", "Look at them all again"),
            ("F", "Lift the fog, or bring it back"),
            ("I", "Show the invisible mines"),
            ("Ctrl+D", "Draw a map"),
        ],
        "Steering": [
            ("T", "Take over the agent, or hand it back"),
            ("W A S D", "Move; so do the arrows"),
            ("E", "Wait"),
            ("X", "Plant a mine"),
        ],
    }

    def __init__(self, display: Display, session: Session) -> None:
        super().__init__(display, session)
        self.board, self._agents = BoardView(session), AgentsTab(session)

    def logo(self, side: int) -> pygame.Surface:
        return symbol("flag", 1, side)

    def draw_board(self, ui: Widgets, rect: FRect) -> None:
        self.board.draw(ui, rect)

    def draw_players(self, ui: Widgets, bar: FRect) -> None:
        draw_players(ui, bar, self.session)

    def draw_tab(self, ui: Widgets, room: FRect) -> None:
        self._agents.draw(ui, room)

    def place_of(self, agent: str) -> Point | None:
        return self.board.place_of(agent)

    def tools(self) -> Sequence[Command]:
        return [Command("Draw a map", "pencil", self.draw_map, "Ctrl+D")]

    def views(self) -> Sequence[Command]:
        label, icon = ("Hide mines", "hidden") if self.session.show_mines else ("Show mines", "eye")
        return [
            Command(label, icon, self.session.toggle_mines, "I", tip=f"{label}, which no agent can perceive")
        ]

    def new_game(self, board: Map | None = None) -> None:
        self.show(NewGame(self.session, self.show, board))

    def draw_map(self) -> None:
        self.show(MapEditor(self.session, self.show, self.session.scene.field.map, self.new_game))

    def open(self, path: Path) -> None:
        """A map leads to a new game on it."""

        def take(board: Map) -> None:
            if isinstance(self.dialog, NewGame | MapEditor):
                self.dialog.take_map(board)
            else:
                self.new_game(board)

        if unpacked(path).suffix.lower() in GameWindow.suffixes:
            super().open(path)
        else:
            self.session.background.run(lambda: read_map(path), take, self.session.complain)

    def on_key(self, key: int, modifiers: int) -> None:
        session, plain = self.session, not modifiers & (pygame.KMOD_SHIFT | pygame.KMOD_ALT)
        if key == pygame.K_d and is_chord(modifiers):
            self.draw_map()
        elif (
            key in ARROWS
            and plain
            and session.course.live
            and session.course.people
            and session.tab == AGENTS
        ):
            session.steer(ARROWS[key])
        else:
            super().on_key(key, modifiers)

    def on_letter(self, letter: str) -> None:
        session = self.session
        actions: dict[str, Callable[[], object]] = {
            "t": session.take_over,
            "n": session.select_next,
            "f": session.toggle_fog,
            "i": session.toggle_mines,
        }
        if letter.lower() in LETTERS:
            session.steer(LETTERS[letter.lower()])
        else:
            actions.get(letter.lower(), lambda: GameWindow.on_letter(self, letter))()
