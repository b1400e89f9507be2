"""The commands that every game has, under its own name."""

import pkgutil
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import click

from agentchess.cli.group import LazyGroup
from agentchess.core.support.errors import InputError, suggestion

if TYPE_CHECKING:
    from agentchess.cli.frontend import Frontend

FRONTENDS = {
    "chess": "agentchess.cli.chess.contests:ChessFrontend",
    "ctf": "agentchess.cli.ctf.frontend:CtfFrontend",
    "risk": "agentchess.cli.risk.frontend:RiskFrontend",
    "stratego": "agentchess.cli.stratego.frontend:StrategoFrontend",
}

SHARED = {
    "match": ("match:match_command", "Let players meet, and measure the result."),
    "tournament": ("tournament:tournament_command", "Let several players meet, and rate them."),
    "check": ("check:check_command", "Find what is wrong with an agent, before handing it in."),
    "tune": ("tune:tune_command", "Search for a mind's best options."),
    "trace": ("trace:trace_command", "Show every message between the actors."),
    "bench": ("bench:bench_command", "Time the agents' decisions, with actors and without."),
    "replay": ("replay:replay_command", "Step through a stored game."),
    "minds": ("minds:game_minds_command", "List the minds and their options."),
}


def game_group(name: str, help: str, frontend: str, own: Mapping[str, tuple[str, str]] = {}) -> click.Group:
    """`frontend` and the game's own commands are "module:attribute". Those come first, with their help."""
    table: dict[str, tuple[str | Callable[[], click.Command], str]] = dict(own)
    for command, (factory, line) in SHARED.items():
        table.setdefault(command, (partial(_make, factory, frontend), line))
    return LazyGroup(table, name=name, help=help)


def frontend_of(game: str) -> "type[Frontend]":
    if not isinstance(game, str) or game not in FRONTENDS:
        raise InputError(f"there is no game called {game!r}; {suggestion(str(game), FRONTENDS)}")
    kind: type[Frontend] = pkgutil.resolve_name(FRONTENDS[game])
    return kind


def _make(factory: str, frontend: str) -> click.Command:
    command: click.Command = pkgutil.resolve_name(f"{__package__}.{factory}")(pkgutil.resolve_name(frontend))
    return command
