"""The settings for showing the window to a room."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from .session import BaseSession


class Switch(NamedTuple):
    label: str
    key: str
    turn: Callable[[], object]


# Each setting's key, and what turning it on and off is called.
SWITCHES = {
    "full_screen": (pygame.K_F11, "Full screen", "Leave full screen"),
    "large_text": (pygame.K_F10, "Larger text", "Normal text"),
    "light": (pygame.K_F9, "Light theme", "Dark theme"),
}


def switches(session: BaseSession) -> dict[int, Switch]:
    """By their keys."""

    def switch(name: str, key: int, on: str, off: str) -> Switch:
        def turn() -> None:
            setattr(session.settings, name, not getattr(session.settings, name))
            session.save_settings()

        return Switch(off if getattr(session.settings, name) else on, pygame.key.name(key).upper(), turn)

    return {key: switch(name, key, on, off) for name, (key, on, off) in SWITCHES.items()}
