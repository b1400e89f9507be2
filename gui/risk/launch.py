"""The ways into the window, which the commands find as entry points."""

from collections.abc import Sequence
from typing import Any

from agentchess.risk.rules import Risk

from ..generic.launching import Launcher
from ..generic.state.setup import Setup
from ..toolkit.games import GameEntry, open_in_turn
from .session import DEFAULT_PLAYERS, Session

_LAUNCHER = Launcher(Session, f"{__package__}.window:Window")
open_window, watch = _LAUNCHER.open_window, _LAUNCHER.watch


def play(**choices: Any) -> None:
    """Opens the window, and returns when it is closed, as are those of any games that it leads to."""
    open_in_turn(open_risk(**choices))


def open_risk(game: Risk | None = None, players: Sequence[str] = (), **options: Any) -> GameEntry | None:
    setup = Setup(game, tuple(players) or DEFAULT_PLAYERS) if game else None
    return _LAUNCHER.run(setup, **options)
