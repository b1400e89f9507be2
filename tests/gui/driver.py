"""Works a real window as a user would, with mouse and key events put on its queue."""

import os
import time

import chess

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame


class Driver:
    def __init__(self, app):
        self.app, self.session = app, app.session
        self.send()

    @property
    def game(self):
        return self.session.game

    @property
    def moves(self):
        return [node.san() for node in self.game.record.mainline()]

    @property
    def names(self):
        """All that can be clicked."""
        return [target.name for target in self.app.widgets.targets if target.action]

    def send(self, *events):
        for event in events:
            pygame.event.post(event)
        for event in pygame.event.get():
            self.app.handle(event)
        self.app.display.show(self.app.draw())

    def wait(self, condition, seconds=30):
        deadline = time.monotonic() + seconds
        self.send()
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            self.app.turn()
        self.send()

    def idle(self, seconds):
        deadline = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > deadline)

    def wait_for_turn(self):
        self.wait(lambda: not self.game.live or self.game.board.turn in self.game.humans)

    def place(self, where):
        """The point of a square, or of something by the name on it."""
        if isinstance(where, tuple):
            return where
        if where in chess.SQUARE_NAMES:
            rect = self.app.screen.board.grid.square(chess.parse_square(where))
        else:
            found = [target.rect for target in self.app.widgets.targets if target.name == where]
            assert found, f"{where!r} is not among {self.names}"
            rect = found[-1]
        scale = self.app.widgets.canvas.scale / self.app.display.density
        return round(rect.centerx * scale), round(rect.centery * scale)

    def point(self, where):
        self.send(pygame.Event(pygame.MOUSEMOTION, pos=self.place(where), rel=(0, 0), buttons=(0, 0, 0)))

    def press(self, where, button=1):
        self.send(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.place(where), button=button))

    def release(self, where, button=1):
        self.send(pygame.Event(pygame.MOUSEBUTTONUP, pos=self.place(where), button=button))

    def click(self, *places, button=1):
        for where in places:
            point = self.place(where)
            self.press(point, button)
            self.release(point, button)

    def drag(self, start, end, button=1):
        self.press(start, button)
        self.point(end)
        self.release(end, button)

    def key(self, *chords):
        """Such as `left` or `ctrl+shift+c`."""
        for chord in chords:
            *held, name = chord.split("+")
            mod = sum({"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}[each] for each in held)
            fields = {"key": pygame.key.key_code(name), "mod": mod, "unicode": ""}
            self.send(pygame.Event(pygame.KEYDOWN, fields), pygame.Event(pygame.KEYUP, fields))

    def write(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def play(self, moves):
        """Types each move, and waits for any answer."""
        for move in moves.split():
            self.write(move)
            self.key("return")
            self.wait_for_turn()

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def picture(self):
        self.send()
        return self.app.display.window.get_surface().copy()
