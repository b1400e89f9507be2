"""The window's loop: take the events, let the session go on, and draw when anything has changed."""

import math
import time
from pathlib import Path

import pygame

from ..chess.commands import Commands
from ..chess.keyboard import Keyboard, is_chord
from ..chess.state.session import Session
from ..chess.views.screen import Screen
from .dialogs.dialog import Dialog
from .dialogs.prompt import PromptDialog
from .display import Display
from .layouts import Latin
from .paint.canvas import Canvas, Point
from .paint.floating import Hover, draw_notice, draw_tip
from .paint.widgets import Widgets
from .sounds import Speaker

FRAME = 1 / 60
IDLE = 1 / 25
"""How often events are looked for once none has come for a second."""
NOWHERE = (-1.0, -1.0)

MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
KEYS = (pygame.KEYDOWN, pygame.TEXTINPUT)
DECISIVE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, *KEYS)
WIPING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)
ROWS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -12, pygame.K_PAGEDOWN: 12}


class App:
    def __init__(self, display: Display, session: Session) -> None:
        self.display, self.session = display, session
        self.commands = Commands(session, self.show)
        self.screen = Screen(self.commands)
        self.dialog: Dialog | None = None
        self.running = True
        self._keyboard, self._latin = Keyboard(self.commands), Latin()
        self._main, self._overlay = Widgets(), Widgets()
        self._hover, self._speaker = Hover(), Speaker()
        self._pointer: Point = NOWHERE
        self._drawn = self._heard = time.monotonic()
        self._due = 0.0
        self._stale = True
        """Whether what can be clicked may have changed since it was drawn."""

    @property
    def widgets(self) -> Widgets:
        """The layer that takes the clicks."""
        return self._overlay if self.dialog else self._main

    def show(self, dialog: Dialog) -> None:
        self.session.board_input.cancel()
        self._overlay.drop_focus()
        self.dialog = dialog

    def quit(self) -> None:
        self.running = False

    def run(self) -> None:
        while self.running:
            self.turn()

    def turn(self) -> None:
        """Waits for something to happen, at most for a moment, and shows it."""
        now = time.monotonic()
        patience = FRAME / 2 if now - self._heard < 1 else IDLE
        next_frame = max(self._due, self._drawn + FRAME)
        if self.session.background.deliver(max(0, min(patience, next_frame - now))):
            self._stale, self._due = True, 0
        for event in pygame.event.get():
            self.handle(event)
        if time.monotonic() >= max(self._due, self._drawn + FRAME):
            self.display.show(self.draw())

    def handle(self, event: pygame.Event) -> None:
        self._heard = time.monotonic()
        if event.type in MOUSE:
            moved = self._pointer != (pointer := self.display.units(event.pos))
            self._pointer, self._stale = pointer, self._stale or (moved and event.type != pygame.MOUSEMOTION)
        elif event.type in KEYS and self.session.focus.pointed:
            # A mouse that was left on a candidate would keep that on the board, whatever the keys did.
            self._pointer, self._stale = NOWHERE, True
        if event.type in DECISIVE and self._stale:
            self.draw()  # The event must meet the screen as it is, however quickly it follows the last.
        self._route(event)
        self._stale, self._due = self._stale or event.type in DECISIVE, 0

    def draw(self) -> Canvas:
        session, now = self.session, time.monotonic()
        seconds, self._drawn = now - self._drawn, now
        due = session.tick()
        if self.dialog and self.dialog.closed:
            self.dialog = None
        if session.prompt and not self.dialog:
            self.show(PromptDialog(session.prompt))
            session.prompt = None
        self._make_sounds()

        canvas, density, main = self.display.canvas(), self.display.density, self._main
        main.begin(canvas, NOWHERE if self.dialog else self._pointer, density)
        self.screen.draw(main)
        main.end(seconds)
        self.screen.draw_above_widgets(main)
        if self.dialog:
            self._overlay.begin(canvas, self._pointer, density)
            self.dialog.draw(self._overlay)
            self._overlay.end(seconds)
        else:
            self._overlay.clear()
        draw_notice(self.widgets, self.screen.layout.board, session)
        draw_tip(self.widgets, self._hover)
        self._stale, self._due = (
            False,
            now + min(due, main.wake, self._overlay.wake if self.dialog else math.inf),
        )

        return canvas

    def close(self) -> None:
        settings = self.session.settings
        settings.width, settings.height = self.display.window.size
        self.display.window.hide()
        self.session.close()
        self._speaker.close()

    def _route(self, event: pygame.Event) -> None:
        if self._latin.is_echo(event):
            return
        pressed = None
        if event.type == pygame.KEYDOWN:
            pressed = event.key = self._latin.key(event)  # The text fields have shortcuts too.
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or (pressed == pygame.K_q and is_chord(event.mod)):
            self.quit()
        elif event.type in WIPING:
            self.display.painter.forget()
        elif event.type == pygame.WINDOWLEAVE and not self.session.board_input.dragging:
            self._pointer = NOWHERE
        elif event.type == pygame.DROPFILE:
            self.commands.import_export.open(Path(event.file))
        elif event.type == pygame.DROPTEXT:
            self.commands.import_export.take_text(event.text)
        elif self.dialog and not self._stale:
            self._route_to_dialog(self.dialog, event, pressed)
        elif not self.dialog and not self._stale:
            self._route_to_screen(event, pressed)

    def _route_to_dialog(self, dialog: Dialog, event: pygame.Event, pressed: int | None) -> None:
        ui = self._overlay
        if pressed == pygame.K_ESCAPE:
            dialog.cancel()
        elif pressed in (pygame.K_RETURN, pygame.K_KP_ENTER):
            if not ui.press_focus():
                dialog.confirm()
        elif pressed == pygame.K_TAB:
            ui.move_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif pressed in ROWS:
            dialog.step(ROWS[pressed])
        elif event.type == pygame.TEXTINPUT and event.text == " " and not ui.typing:
            ui.press_focus()
        else:
            ui.handle(event, self._pointer)

    def _route_to_screen(self, event: pygame.Event, pressed: int | None) -> None:
        if pressed is not None:
            self._keyboard.press(pressed, event.mod)
        elif event.type == pygame.TEXTINPUT:
            for letter in self._latin.text(event.text):
                self._keyboard.type(letter)
        else:
            taken = self._main.handle(event, self._pointer)
            if getattr(event, "button", None) in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                if event.type == pygame.MOUSEBUTTONUP:
                    self.screen.board.release(event.button, self._pointer)
                elif event.type == pygame.MOUSEBUTTONDOWN and not taken:
                    self.screen.board.press(event.button, self._pointer)

    def _make_sounds(self) -> None:
        sounds, self.session.sounds = self.session.sounds, []
        if self.session.settings.sound:
            self._speaker.switch_on()
            for name in sounds[-1:]:
                self._speaker.play(name)
