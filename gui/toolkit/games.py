"""The games that have a window. They are found as entry points, so that no window imports another."""

import pkgutil
from importlib.metadata import entry_points
from typing import NamedTuple

GROUP = "agentchess.games"


class GameEntry(NamedTuple):
    """What a game's entry point names. Loading it must not load the game."""

    title: str
    opener: str
    """As `module:function`. It opens the window, and returns the game that is chosen next, if any."""


def installed_games() -> list[GameEntry]:
    """Chess comes first."""
    entries = sorted(entry_points(group=GROUP), key=lambda entry: (entry.name != "chess", entry.name))
    return [entry.load() for entry in entries]


def open_in_turn(game: GameEntry | None) -> None:
    """Returns when a window is closed without another game being chosen."""
    while game is not None:
        game = pkgutil.resolve_name(game.opener)()
