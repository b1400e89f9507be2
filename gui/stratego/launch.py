"""The ways into the window, which the commands find as entry points."""

from typing import Any

from ..generic.launching import Launcher
from ..toolkit.games import GameEntry, open_in_turn
from .players import chosen_setup
from .session import Session

_LAUNCHER = Launcher(Session, f"{__package__}.window:Window")
open_window, watch = _LAUNCHER.open_window, _LAUNCHER.watch
TERMS = "red", "blue", "level", "two_square", "max_turns"


def play(**choices: Any) -> None:
    """Opens the window, and returns when it is closed, as are those of any games that it leads to."""
    open_in_turn(open_stratego(**choices))


def open_stratego(**choices: Any) -> GameEntry | None:
    given = {name: choice for name in TERMS if (choice := choices.pop(name, None)) is not None}
    return _LAUNCHER.run(chosen_setup(**given) if given else None, **choices)
