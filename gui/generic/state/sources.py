"""The games in a file."""

import itertools
from pathlib import Path
from typing import NamedTuple

from agentchess.core.game import Game
from agentchess.core.referee.stored import list_games
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name
from agentchess.core.traces.words import counted

from .setup import title

MOST_LISTED = 100_000


class Listing(NamedTuple):
    path: Path
    number: int
    """Its place in the file, from 1."""
    row: tuple[str, str, str]
    """Its players, its occasion and its result."""


def games_in(path: Path, rules: type[Game]) -> list[Listing]:
    """Raises `InputError` unless there is one."""
    listings = []
    for number, record in enumerate(itertools.islice(list_games(path, rules), MOST_LISTED), 1):
        occasion = f"{record.date} · {counted(len(record.steps), 'action')} · {record.reason or 'unfinished'}"
        points = (
            "–".join(f"{record.points(side):g}".replace("0.5", "½") for side in (0, 1))
            if record.outcome
            else ""
        )
        result = points if len(record.players) == 2 else "-".join(map(str, record.places))
        listings.append(Listing(path, number, (" – ".join(map(title, record.players)), occasion, result)))
    if not listings:
        raise InputError(f"{file_name(path)} holds no game")
    return listings
