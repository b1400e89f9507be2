"""The window's loop: take the events, let the session go on, and draw when anything has changed."""

import math
import time
from abc import ABC, abstractmethod
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import pygame

from .dialogs.dialog import Dialog
from .dialogs.menu import Menu
from .dialogs.prompt import PromptDialog
from .display import Display
from .games import GameEntry, installed_games
from .layouts import Latin, is_chord
from .paint.canvas import Canvas, Point
from .paint.floating import Hover, draw_notice, draw_tip
from .paint.painter import Painter, Stroke
from .paint.widgets import Widgets
from .presenting import switches
from .session import BaseSession
from .sounds import Sounds, Speaker

FRAME = 1 / 60
IDLE = 1 / 25
"""How often events are looked for once none has come for a second."""
NOWHERE = (-1.0, -1.0)

MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
KEYS = (pygame.KEYDOWN, pygame.TEXTINPUT)
DECISIVE = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL, *KEYS)
WIPING = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWDISPLAYCHANGED)
LEAVING = (pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN)
"""The keys that end typing on the main screen."""
ROWS = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -12, pygame.K_PAGEDOWN: 12}


S = TypeVar("S", bound=BaseSession)


class MainLoop(ABC, Generic[S]):
    """A game's window is a subclass, which draws its screen and takes the input that no widget wants."""

    entry: GameEntry | None = None
    """Its own, among the installed games."""

    def __init__(self, display: Display, session: S, sounds: Sounds) -> None:
        self.display, self.session = display, session
        self.dialog: Dialog | None = None
        self.running = True
        self.next_game: GameEntry | None = None
        """The one that it was closed for."""
        self._latin = Latin()
        self._main, self._overlay = Widgets(), Widgets()
        self._hover, self._speaker = Hover(), Speaker(sounds)
        self._pointer: Point = NOWHERE
        self._drawn = self._heard = time.monotonic()
        self._screen: list[Stroke] = []
        """The last frame, without dialogs, notices and tips."""
        self._due = 0.0
        self._stale = True
        """Whether what can be clicked may have changed since it was drawn."""

    # What a game supplies

    @abstractmethod
    def draw_screen(self, ui: Widgets) -> None: ...

    def draw_above_widgets(self, ui: Widgets) -> None:
        """Such as something that is being dragged."""

    @abstractmethod
    def notice_anchor(self) -> pygame.FRect:
        """What notices appear below."""

    def on_key(self, key: int, modifiers: int) -> None: ...

    def on_letter(self, letter: str) -> None: ...

    def on_press(self, button: int, point: Point) -> None: ...

    def on_release(self, button: int, point: Point) -> None: ...

    def on_dropped_file(self, path: Path) -> None: ...

    def on_dropped_text(self, text: str) -> None: ...

    @property
    def dragging(self) -> bool:
        return False

    @property
    def previewing(self) -> bool:
        """Whether the screen shows something only because the mouse points at it."""
        return False

    # The loop

    @property
    def widgets(self) -> Widgets:
        """The layer that takes the clicks."""
        return self._overlay if self.dialog else self._main

    def show(self, dialog: Dialog) -> None:
        if self.dialog:
            self.dialog.leave()
        self._overlay.drop_focus()
        if self._main.typing:
            self._main.stop_typing()
        self.dialog = dialog

    def quit(self) -> None:
        self.running = False

    def choose_game(self) -> None:
        def choose(game: GameEntry) -> None:
            if game != self.entry:
                self.next_game = game
                self.quit()

        if games := installed_games():
            self.show(Menu([(g.title, "this one" * (g == self.entry), partial(choose, g)) for g in games]))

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
        elif event.type in KEYS and self.previewing:
            # A mouse that was left there would keep up the preview, whatever the keys did.
            self._pointer, self._stale = NOWHERE, True
        if self._stale and (event.type in DECISIVE or self.widgets.dragging):
            self.draw()  # The event must meet the screen as it is, however quickly it follows the last.
        if event.type in DECISIVE:
            self._hover.dismiss()  # A tip would cover what the click or the key has changed.
        self._route(event)
        self._stale, self._due = self._stale or event.type in DECISIVE, 0

    def draw(self) -> Canvas:
        session, now = self.session, time.monotonic()
        seconds, self._drawn = now - self._drawn, now
        due = session.tick()
        while self.dialog and self.dialog.closed:
            self.dialog = self.dialog.parent
        if session.prompt and (not self.dialog or self.dialog.interruptible):
            prompt = PromptDialog(session.prompt)
            prompt.parent, session.prompt = self.dialog, None
            self.show(prompt)
        self._play_sound()

        canvas, density, main = self.display.canvas(), self.display.density, self._main
        main.begin(canvas, NOWHERE if self.dialog else self._pointer, density)
        self.draw_screen(main)
        main.end(seconds)
        self.draw_above_widgets(main)
        self._screen = list(canvas.strokes)
        if self.dialog:
            self._overlay.begin(canvas, self._pointer, density)
            self.dialog.draw(self._overlay)
            self._overlay.end(seconds)
        else:
            self._overlay.clear()
        draw_notice(self.widgets, session.notice, self.notice_anchor())
        draw_tip(self.widgets, self._hover)
        self._stale = False
        self._due = now + min(due, main.wake, self._overlay.wake if self.dialog else math.inf)

        return canvas

    def picture(self, part: pygame.FRect) -> pygame.Surface:
        """A part of the main screen, with nothing over it."""
        canvas = self._main.canvas
        whole = pygame.Surface(canvas.size)
        Painter().paint(whole, self._screen)
        return whole.subsurface(canvas.pixels(part).clip(whole.get_rect()))

    def close(self) -> None:
        if self.dialog:
            self.dialog.leave()
        settings = self.session.settings
        settings.width, settings.height = self.display.windowed_size
        self.display.window.hide()
        self.session.close()
        self.session.background.finish(seconds=20)
        self._speaker.close()

    def _route(self, event: pygame.Event) -> None:
        if self._latin.is_echo(event):
            return
        pressed = None
        if event.type == pygame.KEYDOWN:
            pressed = event.key = self._latin.key(event)  # The text fields have shortcuts too.
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or (pressed == pygame.K_q and is_chord(event.mod)):
            self.quit()
        elif event.type == pygame.KEYUP and (switch := switches(self.session).get(event.key)):
            switch.turn()  # A key that is down repeats while the screen changes.
        elif event.type in WIPING:
            self.display.painter.forget()
        elif event.type == pygame.WINDOWLEAVE and not self.dragging:
            self._pointer = NOWHERE
        elif event.type in (pygame.DROPFILE, pygame.DROPTEXT):
            self._route_drop(event)
        elif self.dialog and not self._stale:
            self._route_to_dialog(self.dialog, event, pressed)
        elif not self.dialog and not self._stale:
            self._route_to_screen(event, pressed)

    def _route_drop(self, event: pygame.Event) -> None:
        if self.dialog:
            self.dialog.leave()
        if event.type == pygame.DROPFILE:
            self.on_dropped_file(Path(event.file))
        else:
            self.on_dropped_text(event.text)

    def _route_to_dialog(self, dialog: Dialog, event: pygame.Event, pressed: int | None) -> None:
        ui = self._overlay
        if dialog.take(event):
            return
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
        if self._main.typing and event.type in KEYS:
            if pressed in LEAVING:
                self._main.stop_typing()
            else:
                self._main.handle(event, self._pointer)
        elif pressed == pygame.K_F3:
            self.choose_game()
        elif pressed is not None:
            self.on_key(pressed, event.mod)
        elif event.type == pygame.TEXTINPUT:
            for letter in self._latin.text(event.text):
                self.on_letter(letter)
        else:
            taken = self._main.handle(event, self._pointer)
            if getattr(event, "button", None) in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
                if event.type == pygame.MOUSEBUTTONUP:
                    self.on_release(event.button, self._pointer)
                elif event.type == pygame.MOUSEBUTTONDOWN and not taken:
                    self.on_press(event.button, self._pointer)

    def _play_sound(self) -> None:
        sound, self.session.sound = self.session.sound, None
        if self.session.settings.sound:
            self._speaker.switch_on()
            if sound:
                self._speaker.play(sound)
