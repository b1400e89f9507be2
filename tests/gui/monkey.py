"""Random input for any window."""

import zlib
from collections import Counter
from pathlib import Path

import pygame
from agentchess_gui.toolkit import loop
from agentchess_gui.toolkit.dialogs.files import FileDialog
from agentchess_gui.toolkit.display import Display
from agentchess_gui.toolkit.paint.painter import Painter

KEYS = ["left", "right", "up", "down", "home", "end", "tab", "backspace", "delete", "page up"]
KEYS += ["return"] * 2 + ["escape"] * 3


def keep_within(folder, monkeypatch):
    """The monkey may save files and type commands, so it gets a home of its own and finds no programs."""
    enter = FileDialog._enter
    monkeypatch.setattr(
        FileDialog,
        "_enter",
        lambda self, place: enter(self, place if place.resolve().is_relative_to(folder) else folder),
    )
    monkeypatch.setattr(Path, "home", lambda: folder)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.chdir(folder)
    monkeypatch.setattr(loop, "installed_games", list)  # Choosing another would close the window.
    monkeypatch.setattr(Display, "_fill_screen", lambda *_: None)  # It is slow without a window manager.


def inputs(rng, user, files, chords, letters, move):
    """Yields events without end. Most are aimed at something, or little would ever happen.

    `move` gives the two ends of a drag on the board, if it can.
    """

    def click(start, end, button=1):
        yield pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        yield pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def anywhere():
        return rng.randrange(-20, 820), rng.randrange(-20, 620)

    clicked = Counter()
    while True:
        chance = rng.random()
        if chance < 0.25 and not user.app.dialog and (ends := move()):
            yield from click(*map(user.place, ends))
        elif chance < 0.45 and user.names:
            # What was seldom clicked comes first, which gets everywhere in far fewer inputs.
            name = min(rng.choices(user.names, k=8), key=lambda name: clicked[name.rstrip("0123456789")])
            clicked[name.rstrip("0123456789")] += 1
            place = user.place(name)
            yield from click(place, place)
        elif chance < 0.53:
            yield from list(click(anywhere(), anywhere(), rng.choice([1, 1, 2, 3])))[: rng.randint(1, 2)]
        elif chance < 0.65:
            yield pygame.Event(pygame.MOUSEMOTION, pos=anywhere(), rel=(0, 0), buttons=(0, 0, 0))
        elif chance < 0.68:
            yield pygame.Event(pygame.MOUSEWHEEL, x=0, y=rng.choice([-3, -1, 1, 3]))
        elif chance < 0.86:
            key = pygame.key.key_code(rng.choice(KEYS))
            yield pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="")
        elif chance < 0.89:
            mod = pygame.KMOD_LCTRL | rng.choice([0, 0, pygame.KMOD_LSHIFT])
            yield pygame.Event(pygame.KEYDOWN, key=ord(rng.choice(chords)), mod=mod, unicode="")
        elif chance < 0.893:
            key = rng.choice([pygame.K_F9, pygame.K_F10])
            yield pygame.Event(pygame.KEYUP, key=key, mod=0, unicode="")
        elif chance < 0.998:
            yield pygame.Event(pygame.TEXTINPUT, text=rng.choice(letters))
        else:
            yield pygame.Event(pygame.DROPFILE, file=str(rng.choice(files)))


def is_painted_whole(app, frame):
    """Whether painting only what changed gave the picture that painting all would."""
    whole = app.display.window.get_surface().copy()
    Painter().paint(whole, frame.strokes)
    return _pixels(whole) == _pixels(app.display.window.get_surface())


def _pixels(surface):
    return zlib.crc32(pygame.image.tobytes(surface, "RGB"))
