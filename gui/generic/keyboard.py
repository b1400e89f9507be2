"""The keys that all games have. A game's own are tried first."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import pygame

if TYPE_CHECKING:
    from .window import GameWindow

Action = Callable[[], object]


def running_keys(unit: str) -> list[tuple[str, str]]:
    return [
        ("Space", "What the status line says"),
        ("Left Right", f"One {unit} back or on; also , and ."),
        ("Shift", "With those, one single action"),
        ("PgUp PgDn", f"Ten {unit}s"),
        ("Home End", "First position, last position"),
        ("+ −", "Faster, slower"),
        ("Tab", "The next tab"),
        ("Up Down", "Step through the tab’s list"),
    ]


GAME_KEYS = [
    ("Ctrl+N", "New game"),
    ("Ctrl+G", "Restart, reading agents’ files afresh"),
    ("Ctrl+L", "Play on from the position shown"),
    ("Ctrl+Z", "Take back your action"),
    ("Ctrl+O Ctrl+S", "Open, save"),
    ("Ctrl+U", "Resume an unfinished game"),
    ("Ctrl+P", "Export a picture, or the messages"),
]
WINDOW_KEYS = [
    ("F9 F10 F11", "Light theme, larger text, full screen"),
    ("M", "Mute"),
    ("F3 Ctrl+Q", "Another game, quit"),
]


def chords(window: "GameWindow[Any]") -> dict[int, Action]:
    return {
        pygame.K_n: window.new_game,
        pygame.K_g: window.files.restart,
        pygame.K_l: window.files.play_on,
        pygame.K_z: window.session.take_back,
        pygame.K_o: window.browse,
        pygame.K_s: window.files.save,
        pygame.K_u: window.files.resume,
        pygame.K_p: window.export,
    }


def keys(window: "GameWindow[Any]", shifted: bool) -> dict[int, Action]:
    session, course = window.session, window.session.course
    return {
        pygame.K_LEFT: partial(session.step, -1, finely=shifted),
        pygame.K_RIGHT: partial(session.step, 1, finely=shifted),
        pygame.K_PAGEUP: partial(session.step, -10),
        pygame.K_PAGEDOWN: partial(session.step, 10),
        pygame.K_HOME: partial(course.go, 0),
        pygame.K_END: partial(course.go, len(course.history)),
        pygame.K_UP: partial(session.step_in_tab, -1),
        pygame.K_DOWN: partial(session.step_in_tab, 1),
        pygame.K_RETURN: partial(session.refine_messages, 1),
        pygame.K_KP_ENTER: partial(session.refine_messages, 1),
        pygame.K_BACKSPACE: partial(session.refine_messages, -1),
        pygame.K_TAB: partial(session.next_tab, -1 if shifted else 1),
        pygame.K_ESCAPE: session.cancel,
        pygame.K_F1: window.show_keys,
    }


def letters(window: "GameWindow[Any]") -> dict[str, Action]:
    session = window.session
    return {
        " ": session.space()[1],
        ",": partial(session.step, -1),
        ".": partial(session.step, 1),
        "<": partial(session.step, -1, finely=True),
        ">": partial(session.step, 1, finely=True),
        "+": partial(session.change_speed, 1),
        "=": partial(session.change_speed, 1),
        "-": partial(session.change_speed, -1),
        "m": window.toggle_sound,
        "?": window.show_keys,
    }
