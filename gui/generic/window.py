"""The screen around a game's board, joined to the main loop. A game subclasses it."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

import pygame
from pygame import FRect

from ..messages.exports import export_items
from ..toolkit.dialogs.keys import KeysDialog, Sections
from ..toolkit.dialogs.menu import Menu
from ..toolkit.display import Display
from ..toolkit.exporting import picture_items
from ..toolkit.games import GameEntry
from ..toolkit.layouts import is_chord
from ..toolkit.loop import MainLoop
from ..toolkit.paint import colors
from ..toolkit.paint.blocks import draw_status, draw_tabs
from ..toolkit.paint.canvas import Canvas, Point
from ..toolkit.paint.command import Command
from ..toolkit.paint.rects import cut_top
from ..toolkit.paint.toolbar import draw_toolbar
from ..toolkit.paint.widgets import Widgets
from ..toolkit.presenting import switches
from ..toolkit.sounds import Sounds
from . import keyboard
from .files import Files
from .new_game import NewGameDialog
from .state.session import GameSession
from .state.store import SUFFIX
from .state.tabs import FAULTS, MESSAGES
from .views.card import draw_card
from .views.faults import FaultsTab
from .views.layout import Layout, lay_out
from .views.messages import MessagesTab
from .views.transport import Transport

S = TypeVar("S", bound=GameSession)


class GameWindow(MainLoop[S]):
    entry: GameEntry
    sounds: ClassVar[Sounds] = {}
    aspect = 1.0
    """The board's width to its height."""
    suffixes: ClassVar[tuple[str, ...]] = (SUFFIX,)
    """Of the files that `open` takes."""
    own_keys: ClassVar[Sections] = {}
    layout: Layout

    def __init__(self, display: Display, session: S) -> None:
        super().__init__(display, session, self.sounds)
        display.window.set_icon(self.logo(64))
        self.files = Files(session, self.show)
        self._transport, self._faults = Transport(session), FaultsTab(session)
        self._messages = MessagesTab(session, self.show)

    # What a game supplies, beside the input of a `MainLoop`

    @abstractmethod
    def logo(self, side: int) -> pygame.Surface: ...

    @abstractmethod
    def draw_board(self, ui: Widgets, rect: FRect) -> None: ...

    @abstractmethod
    def draw_players(self, ui: Widgets, bar: FRect) -> None: ...

    @abstractmethod
    def draw_tab(self, ui: Widgets, room: FRect) -> None:
        """One of the game's own."""

    @abstractmethod
    def place_of(self, agent: str) -> Point | None:
        """Where an actor stands, for its messages. None for one that is not on the board."""

    def lay_out(self, canvas: Canvas) -> Layout:
        """A panel that is given no width is left out."""
        return lay_out(canvas, self.aspect)

    def new_game(self) -> None:
        self.show(NewGameDialog(self.session, self.show))

    def tools(self) -> Sequence[Command]:
        """For the toolbar, after the files' buttons."""
        return ()

    def views(self) -> Sequence[Command]:
        """For its right end."""
        return ()

    def open(self, path: Path) -> None:
        self.files.open(path)

    # The screen

    def draw_screen(self, ui: Widgets) -> None:
        session, canvas = self.session, ui.canvas
        self.layout = layout = self.lay_out(canvas)
        canvas.box(canvas.rect, colors.BACKGROUND)
        self._draw_toolbar(ui, layout.toolbar)
        if layout.tabs.width:
            draw_card(ui, layout.card, session, self.files)
            self._draw_tabs(ui, layout.tabs.copy())
            draw_status(ui, layout.status.copy(), session.space()[0])
        self._transport.draw(ui, layout.transport.copy())
        ui.wheel(layout.board, lambda turns: session.step(turns))
        self.draw_board(ui, layout.board.copy())
        if session.playback:
            self._messages.draw_traffic(ui, layout.bar, layout.board, self.place_of)
        else:
            self.draw_players(ui, layout.bar.copy())

    def notice_anchor(self) -> FRect:
        board = self.layout.board
        return FRect(board.topleft, (board.width, board.height - 52))

    def _draw_toolbar(self, ui: Widgets, rect: FRect) -> None:
        left = [
            Command("New game", "plus", self.new_game, "Ctrl+N"),
            Command("Resume", "play", self.files.resume, "Ctrl+U", tip="Games that you left unfinished"),
            Command("Open", "folder", self.browse, "Ctrl+O"),
            Command("Save", "save", self.files.save, "Ctrl+S", tip="Save the game"),
            Command("Export", "picture", self.export, "Ctrl+P", tip="Save a picture, or the messages shown"),
            *self.tools(),
        ]
        sound = ("Mute", "sound") if self.session.settings.sound else ("Unmute", "muted")
        right = [
            *self.views(),
            Command("Present", "screen", self._present, tip="Full screen, larger text, a light theme"),
            Command(*sound, self.toggle_sound, "M"),
            Command("Keys", "question", self.show_keys, "?"),
        ]
        draw_toolbar(ui, rect, self.entry.title, self.logo, self.choose_game, left, right)

    def _draw_tabs(self, ui: Widgets, room: FRect) -> None:
        session = self.session
        ui.canvas.box(room, colors.PANEL, 8)
        counts = {FAULTS: len(session.course.history.faults)}
        draw_tabs(ui, cut_top(room, 38), session.tabs, session.tab, session.open_tab, counts)
        draw = {MESSAGES: self._messages.draw, FAULTS: self._faults.draw}.get(session.tab, self.draw_tab)
        draw(ui, room.inflate(-24, -18))

    # What the user can ask for

    def browse(self) -> None:
        self.files.browse(self.suffixes, self.open)

    def export(self) -> None:
        layout, playback = self.layout, self.session.playback
        items = picture_items(
            self, {"view": layout.view, "board": layout.board.union(layout.bar).inflate(12, 4)}
        )
        self.show(Menu(items + (export_items(self.session, playback, self.show) if playback else [])))

    def show_keys(self) -> None:
        left = {"Running": keyboard.running_keys(self.session.unit), "Games": keyboard.GAME_KEYS}
        self.show(KeysDialog([left, {**self.own_keys, "Window": keyboard.WINDOW_KEYS}]))

    def toggle_sound(self) -> None:
        self.session.settings.sound ^= True
        self.session.save_settings()

    def _present(self) -> None:
        self.show(Menu(list(switches(self.session).values())))

    def on_key(self, key: int, modifiers: int) -> None:
        shifted = bool(modifiers & pygame.KMOD_SHIFT)
        actions = keyboard.chords(self) if is_chord(modifiers) else keyboard.keys(self, shifted)
        if key in actions and not modifiers & pygame.KMOD_ALT:
            actions[key]()

    def on_letter(self, letter: str) -> None:
        if action := keyboard.letters(self).get(letter.lower()):
            action()

    def on_dropped_file(self, path: Path) -> None:
        if path.suffix.lower() != ".py":
            self.open(path)
            return
        if not isinstance(self.dialog, NewGameDialog) and not (self.dialog and self.dialog.parent):
            self.new_game()
        while self.dialog and self.dialog.parent:
            self.dialog = self.dialog.parent
        if isinstance(self.dialog, NewGameDialog):
            self.dialog.take_file(path)
