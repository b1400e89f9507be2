"""The map, the panel and the keys of Risk, in the window that all games share."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

import pygame
from pygame import FRect

from agentchess.risk.percept import Phase

from ..generic.views.layout import BAR, CARD, MARGIN, STATUS, TRANSPORT, Layout
from ..generic.views.log import Log
from ..generic.window import GameWindow
from ..toolkit.dialogs.keys import Sections
from ..toolkit.display import Display
from ..toolkit.layouts import is_chord
from ..toolkit.paint import toolbar
from ..toolkit.paint.canvas import Canvas, Point
from ..toolkit.paint.command import Command
from ..toolkit.paint.rects import cut_bottom, cut_right, cut_top
from ..toolkit.paint.widgets import Widgets
from ..toolkit.paths import unpacked
from ..toolkit.sounds import Sounds
from . import ENTRY
from .dialogs.cards import CardsDialog
from .dialogs.new_game import SUFFIXES, NewGame
from .dialogs.places import PlacesDialog
from .session import AGENTS, GAME, LOG, Session
from .views import art, strip
from .views.agents import AgentsTab
from .views.board import BoardView
from .views.players import GameTab, draw_players
from .views.world import LEGIBLE

PANEL = 372
ENTER = pygame.K_RETURN, pygame.K_KP_ENTER
AMOUNTS = {pygame.K_UP: 1, pygame.K_DOWN: -1, pygame.K_RIGHT: 1, pygame.K_LEFT: -1}


class Window(GameWindow[Session]):
    entry = ENTRY
    suffixes = *GameWindow.suffixes, *SUFFIXES
    sounds: ClassVar[Sounds] = {
        "dice": [(0.0, 900, 0.008, 0.5), (0.05, 700, 0.008, 0.5), (0.12, 820, 0.01, 0.4)],
        "conquest": [(0.0, 900, 0.008, 0.5), (0.06, 392, 0.05, 0.4), (0.14, 523, 0.09, 0.4)],
        "turn": [(0.0, 660, 0.07, 0.3)],
        "end": [(0.0, 392, 0.1, 0.3), (0.14, 523, 0.1, 0.3), (0.28, 659, 0.2, 0.35)],
    }
    own_keys: ClassVar[Sections] = {
        "Your turn": [
            ("Right-click", "Place all your armies"),
            ("Enter", "Attack until done, or move"),
            ("T", "Throw the dice once"),
            ("Arrows", "More or fewer armies move"),
            ("C F E", "Cards, fortify, end the turn"),
            ("N Enter", "Go to the next country, click it"),
            ("S", "Skip the others’ turns"),
        ],
        "Looking": [("A", "The agents’ view"), ("P", "Show or hide the panel")],
    }

    def __init__(self, display: Display, session: Session) -> None:
        super().__init__(display, session)
        self.board = BoardView(session)
        self._strip = strip.Strip(session, self.files, self.show_cards, self.show_places)
        self._tabs = {
            GAME: GameTab(session, self.board).draw,
            LOG: Log(session).draw,
            AGENTS: AgentsTab(session).draw,
        }
        self._panel: bool | None = None
        """Whether the user wants it. Until then it is shown if it leaves the map legible."""

    def logo(self, side: int) -> pygame.Surface:
        return art.logo(side)

    def lay_out(self, canvas: Canvas) -> Layout:
        """The map takes all the room that it can get."""
        room = canvas.rect.copy()
        top = cut_top(room, toolbar.HEIGHT, 2)
        room.inflate_ip(-2 * MARGIN, 0)
        cut_bottom(room, 4)
        roomy = room.width - MARGIN - PANEL >= LEGIBLE
        shown = (roomy if self._panel is None else self._panel) or self.session.tab != GAME
        panel = cut_right(room, PANEL * shown, MARGIN * shown)
        cut_top(panel, 4)
        status, card = cut_bottom(panel, STATUS, 5), cut_top(panel, CARD, 6)
        bar, transport = cut_top(room, BAR), cut_bottom(room, TRANSPORT)
        return Layout(top, bar, room, transport, card, panel, status)

    def draw(self) -> Canvas:
        if self.session.results_due and not self.dialog:
            self.show_places()
        return super().draw()

    def draw_board(self, ui: Widgets, rect: FRect) -> None:
        orders = self.session.orders
        if self.session.my_turn:  # The wheel would otherwise lead away from the turn.
            ui.wheel(rect, lambda turns: orders.choose_amount(orders.amount - turns))
        self._strip.draw(ui, cut_bottom(rect, strip.HEIGHT, 4))
        self.board.draw(ui, rect)

    def draw_players(self, ui: Widgets, bar: FRect) -> None:
        draw_players(ui, bar, self.session)

    def draw_tab(self, ui: Widgets, room: FRect) -> None:
        self._tabs[self.session.tab](ui, room)

    def place_of(self, agent: str) -> Point | None:
        country = self.session.game.map.numbers.get(agent.partition(".")[2])
        return None if country is None else self.board.place(country)

    def notice_anchor(self) -> FRect:
        board = self.layout.board
        return FRect(board.topleft, (board.width, board.height - strip.HEIGHT - 88))

    def tools(self) -> Sequence[Command]:
        return [Command("Resign", "flag", self.session.offer_to_resign, enabled=self.session.my_turn)]

    def views(self) -> Sequence[Command]:
        label, icon = ("Hide panel", "last") if self.layout.tabs.width else ("Show panel", "first")
        return [
            Command(label, icon, self.toggle_panel, "P", tip=f"{label}: players, log, agents and messages")
        ]

    # What the user can ask for

    def new_game(self) -> None:
        self.show(NewGame(self.session, self.show))

    def open(self, path: Path) -> None:
        """A map leads to a new game on it."""
        if unpacked(path).suffix.lower() in GameWindow.suffixes:
            super().open(path)
            return
        dialog = self.dialog if isinstance(self.dialog, NewGame) else NewGame(self.session, self.show)
        self.show(dialog)
        dialog.read_map(path)

    def show_cards(self) -> None:
        session = self.session
        if (seat := session.view.seat if session.my_turn else session.open_hand) is not None:
            self.show(CardsDialog(session, session.board.observe(seat)))

    def show_places(self) -> None:
        self.session.results_due = False
        if self.session.course.history.outcome:
            self.show(PlacesDialog(self.session, self.new_game))

    def toggle_panel(self) -> None:
        self._panel, self.session.tab = not self.layout.tabs.width, GAME

    def on_press(self, button: int, point: Point) -> None:
        session, ground = self.session, self.board.ground
        placing = session.my_turn and session.view.phase in (Phase.SETUP, Phase.PLACE)
        if button == pygame.BUTTON_RIGHT:
            session.click(self.board.country_at(point) if placing else None, with_all=True)
        elif ground and ground.rect.collidepoint(point):
            session.click(self.board.country_at(point))

    def on_key(self, key: int, modifiers: int) -> None:
        session, orders = self.session, self.session.orders
        if not session.my_turn or session.playback or is_chord(modifiers):
            super().on_key(key, modifiers)
        elif key in ENTER and session.focus is not None:
            orders.click(session.focus)
            session.focus = session.focus if session.view.phase in (Phase.SETUP, Phase.PLACE) else None
        elif key in ENTER:
            orders.confirm()
        elif key in AMOUNTS and orders.amounts:
            orders.choose_amount(orders.amount + AMOUNTS[key])
        else:
            super().on_key(key, modifiers)

    def on_letter(self, letter: str) -> None:
        session, orders = self.session, self.session.orders
        actions: dict[str, Callable[[], object]] = {
            "a": partial(session.open_tab, GAME if session.tab == AGENTS else AGENTS),
            "p": self.toggle_panel,
            "c": self.show_cards,
            "s": session.skip,
            "n": partial(self._next_country, 1 if letter.islower() else -1),
        }
        if session.my_turn:
            actions |= {"t": orders.throw, "f": orders.switch, "e": orders.end_turn}
        actions.get(letter.lower(), partial(super().on_letter, letter))()

    def _next_country(self, by: int) -> None:
        session = self.session
        if among := session.orders.candidates() if session.my_turn else list(session.game.map.countries):
            at = among.index(session.focus) + by if session.focus in among else min(by, 0)
            session.focus = among[at % len(among)]
