"""Who plays, and at which level."""

import re
from collections.abc import Iterable

from agentchess.core.plugins.specs import split_spec, with_options
from agentchess.core.referee.entrant import HUMAN
from agentchess.core.support.errors import InputError
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.belief.levels import LEVELS
from agentchess.stratego.minds.catalogue import DEFAULT_MIND

from ..generic.state.setup import Setup


def chosen_setup(
    red: str | None = None,
    blue: str | None = None,
    level: int | None = None,
    two_square: bool | None = None,
    max_turns: int = Stratego.max_turns,
) -> Setup:
    """A side that is not named is the person's, unless the other is."""
    named = Setup(Stratego(), (red or "", blue or "")).players
    first = named[0] or (DEFAULT_MIND if named[1] == HUMAN else HUMAN)
    players: tuple[str, ...] = first, named[1] or (DEFAULT_MIND if first == HUMAN else HUMAN)
    if level is not None:
        if not any(map(level_of, players)):
            raise InputError(f"--level is for {DEFAULT_MIND}, which does not play in this game")
        players = tuple(at_level(player, level) for player in players)
    if two_square is None:
        two_square = not has_ucc(players)
    return Setup(Stratego(two_square, max_turns), players)


def level_of(player: str) -> int | None:
    """None for a player that has no levels."""
    name, options = split_spec(player)
    given = re.search(r"\blevel\s*=\s*([1-9])\b", options)
    return None if name != DEFAULT_MIND else int(given[1]) if given else max(LEVELS)


def at_level(player: str, level: int) -> str:
    return with_options(player, level=level) if level_of(player) else player


def has_ucc(players: Iterable[str]) -> bool:
    """Such a program knows no two-square rule, and cannot take up a game that has begun."""
    return any(split_spec(player)[0].lower() == "ucc" for player in players)
