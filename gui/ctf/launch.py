"""The ways into the window, which the commands find as entry points."""

from typing import Any

from agentchess.ctf.game import CaptureTheFlag

from ..generic.launching import Launcher
from ..generic.state.setup import Setup
from ..toolkit.games import GameEntry, open_in_turn
from .session import DEFAULT_MAP, DEFAULT_PLAYERS, Session

_LAUNCHER = Launcher(Session, f"{__package__}.window:Window")
open_window, watch = _LAUNCHER.open_window, _LAUNCHER.watch
TERMS = "west", "east", "map", "team_size", "score", "talk"


def play(**choices: Any) -> None:
    """Opens the window, and returns when it is closed, as are those of any games that it leads to."""
    open_in_turn(open_ctf(**choices))


def open_ctf(**choices: Any) -> GameEntry | None:
    given = {name: choice for name in TERMS if (choice := choices.pop(name, None)) is not None}
    return _LAUNCHER.run(_setup(**given) if given else None, **choices)


def _setup(
    west: str = DEFAULT_PLAYERS[0], east: str = DEFAULT_PLAYERS[1], map: Any = DEFAULT_MAP, **rules: Any
) -> Setup:
    return Setup(CaptureTheFlag(**rules), (west, east), map)
