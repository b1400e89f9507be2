"""Works a real window as a user would, with mouse and key events put on its queue."""

import os
import time

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame


class Driver:
    def __init__(self, app):
        self.app, self.session = app, app.session
        self.send()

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

    def wait(self, condition, seconds=170):
        deadline = time.monotonic() + seconds
        self.send()
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            self.app.turn()
        self.send()

    def idle(self, seconds):
        deadline = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > deadline)

    def rect_of(self, name):
        found = [target.rect for target in self.app.widgets.targets if target.name == name]
        assert found, f"{name!r} is not among {self.names}"
        return found[-1]

    def place(self, where):
        """The point of something by its name."""
        if isinstance(where, tuple):
            return where
        rect = self.rect_of(where)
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

    def flick(self, start, end):
        """A drag so quick that no frame comes between its parts."""
        self.send(
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.place(start), button=1),
            pygame.Event(pygame.MOUSEMOTION, pos=self.place(end), rel=(0, 0), buttons=(1, 0, 0)),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=self.place(end), button=1),
        )

    def key(self, *chords):
        """Such as `left` or `ctrl+shift+c`."""
        for chord in chords:
            *held, name = chord.split("+")
            mod = sum({"ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}[each] for each in held)
            fields = {"key": pygame.key.key_code(name), "mod": mod, "unicode": ""}
            self.send(pygame.Event(pygame.KEYDOWN, fields), pygame.Event(pygame.KEYUP, fields))

    def write(self, text):
        self.send(pygame.Event(pygame.TEXTINPUT, text=text))

    def drop(self, path):
        self.send(pygame.Event(pygame.DROPFILE, file=str(path)))

    def picture(self):
        self.send()
        return self.app.display.window.get_surface().copy()


class GameDriver(Driver):
    """For the window that the games other than chess share."""

    @property
    def course(self):
        return self.session.course

    def settle(self):
        """Waits until the players have done what they were asked."""
        self.wait(lambda: not (self.course.runner and self.course.runner.busy))
