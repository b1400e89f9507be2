"""The two ways to open the window of chess."""

from collections.abc import Iterable
from typing import Any

import chess.pgn

from agentchess.chess.referee.snapshot import Snapshot
from agentchess.cli.window import open_window


def play(**choices: Any) -> None:
    """Opens the window for a game, and returns when it is closed."""
    open_window("play", **choices)


def watch(games: Iterable[chess.pgn.Game | Snapshot]) -> None:
    """Shows each snapshot of a game as it comes, and returns when the window is closed.

    The window reads `games` on a thread of its own, so the iterable may block. A game that is given in a
    list is not being played, and is shown from its start.
    """
    open_window("watch", games)
