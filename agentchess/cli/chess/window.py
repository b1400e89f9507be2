"""Finds the window through its entry points, so that the engine never imports it."""

from collections.abc import Iterable
from importlib.metadata import entry_points
from typing import Any

import chess.pgn

from agentchess.core.support.errors import AgentChessError


def play(**choices: Any) -> None:
    """Opens the window for a game, and returns when it is closed."""
    _load("play")(**choices)


def watch(games: Iterable[chess.pgn.Game]) -> None:
    """Shows each snapshot of a game as it comes, and returns when the window is closed.

    The window reads `games` on a thread of its own, so the iterable may block. A game that is given in a
    list is not being played, and is shown from its start.
    """
    _load("watch")(games)


def _load(name: str) -> Any:
    for entry in entry_points(group="agentchess.window", name=name):
        return entry.load()
    raise AgentChessError("the window is not installed; install AgentChess with pip to get it")
