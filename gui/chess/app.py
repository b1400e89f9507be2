"""The chess window: its screen, keys and board, joined to the main loop."""

from functools import partial
from pathlib import Path

from pygame import FRect

from ..messages.exports import export_items
from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.dialogs.menu import Menu
from ..toolkit.display import Display
from ..toolkit.exporting import picture_items
from ..toolkit.loop import MainLoop
from ..toolkit.paint.canvas import Point
from ..toolkit.paint.rects import cut_right
from ..toolkit.paint.widgets import Widgets
from . import ENTRY
from .commands import Commands
from .keyboard import Keyboard
from .sounds import SOUNDS
from .state.session import Session
from .views.pieces import piece_sprite
from .views.players import CLOCK_WIDTH
from .views.screen import Screen


class App(MainLoop[Session]):
    entry = ENTRY

    def __init__(self, display: Display, session: Session) -> None:
        super().__init__(display, session, SOUNDS)
        display.window.set_icon(piece_sprite("N", 64))
        self.commands = Commands(session, self.show, self._export)
        self.screen = Screen(self.commands, self.choose_game)
        self._keyboard = Keyboard(self.commands)

    def show(self, dialog: Dialog) -> None:
        self.session.board_input.cancel()
        super().show(dialog)
        self._stale = True  # It takes no event until it has been drawn.

    def _export(self) -> None:
        layout, session = self.screen.layout, self.session
        board = layout.board.unionall([layout.top_bar, layout.bottom_bar, layout.evaluation_bar]).inflate(
            12, 0
        )
        parts = {"view": board.unionall([layout.game, layout.status]).inflate(12, 0), "board": board}
        items = picture_items(self, parts)
        if playback := session.playback:
            self.show(Menu([*items, *export_items(session, playback, self.show)]))
        else:
            self.show(Menu(items))

    def draw_screen(self, ui: Widgets) -> None:
        self.screen.draw(ui)

    def draw_above_widgets(self, ui: Widgets) -> None:
        self.screen.draw_above_widgets(ui)

    def notice_anchor(self) -> FRect:
        board = self.screen.layout.board.copy()
        if self.session.game.clocks:
            cut_right(board, CLOCK_WIDTH)
        return board

    def on_key(self, key: int, modifiers: int) -> None:
        if not ((view := self.screen.activity_view) and view.key(key, modifiers)):
            self._keyboard.press(key, modifiers)

    def on_letter(self, letter: str) -> None:
        if not ((view := self.screen.activity_view) and view.letter(letter)):
            self._keyboard.type(letter)

    def on_press(self, button: int, point: Point) -> None:
        view, board = self.screen.activity_view, self.screen.board
        if not (view and view.press(button, point, board.grid)) and not self.screen.game.press(button, point):
            board.press(button, point)

    def on_release(self, button: int, point: Point) -> None:
        view, board = self.screen.activity_view, self.screen.board
        if not (view and view.release(button, point, board.grid)):
            board.release(button, point)

    def on_dropped_file(self, path: Path) -> None:
        self.commands.leaving(partial(self.commands.import_export.open, path))()

    def on_dropped_text(self, text: str) -> None:
        self.commands.leaving(partial(self.commands.import_export.take_text, text))()

    @property
    def dragging(self) -> bool:
        view = self.screen.activity_view
        return self.session.board_input.dragging or bool(view and view.dragging)

    @property
    def previewing(self) -> bool:
        return self.session.focus.pointed is not None or self.session.focus.reason is not None
