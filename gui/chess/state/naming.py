"""Players are named as in a match, and a person may also be plain `human`."""

import enum
import re
from functools import lru_cache
from pathlib import Path

from agentchess.chess.referee.rules import Chess
from agentchess.core.plugins.specs import is_file, split_spec
from agentchess.core.referee import entrant as entrants
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import printable, quoted

HUMAN = "human"


class Kind(enum.StrEnum):
    """The referee's kinds that the window can play."""

    HUMAN = entrants.HUMAN
    MIND = entrants.MIND
    UCI = "uci"


def entrant_of(player: str) -> entrants.Entrant:
    return entrants.read_entrant(Chess(), entrants.HUMAN if player == HUMAN else player)


@lru_cache(64)  # Each frame asks.
def kind_of(player: str) -> str:
    return entrant_of(player).kind


def check_player(player: str) -> None:
    """Refuses what only a match can do."""
    entrant = entrant_of(player)
    if entrant.kind not in list(Kind):
        raise InputError(f"the window cannot play {quoted(player)}, but agentchess match can")
    if entrant.limits.tc:
        raise InputError("in the window a player plays by the game's clock, so it takes no tc")


def title(player: str) -> str:
    """On the screen and in PGN."""
    entrant = entrant_of(player)
    if entrant.kind == Kind.MIND:
        return mind_title(player)
    return "Human" if entrant.name == HUMAN else entrant.name


def mind_title(mind: str) -> str:
    name, options = split_spec(mind)
    level = re.fullmatch(r"level=(\d+)", options)
    if is_file(mind):  # A game that is passed on should not tell of the user's folders.
        mind, name = mind.replace(name, Path(name).name, 1), Path(name).name
    return printable(f"{name}, level {level[1]}" if level else mind)
