"""Who plays in a game's `trace` and `bench`: a player for each side, or one mind for all."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import F, actors_option, mind_option, together
from agentchess.core.referee.fingerprints import player_files
from agentchess.core.support.errors import InputError


def lineup_options(kind: type[Frontend]) -> Callable[[F], F]:
    return together(
        click.argument("players", nargs=-1, metavar="[PLAYER...]"),
        mind_option(kind.default_mind or next(iter(kind.rules.minds.built_in))),
        kind.sides_option("the players, or else the most"),
        kind.game_options(),
        actors_option,
        click.option("--seed", default=0, show_default=True, help="Decides the openings and the luck."),
    )


def take_lineup(kind: type[Frontend], options: dict[str, Any]) -> tuple[Frontend, Sequence[str]]:
    """Removes those options from a command's. The players are by side."""
    players, mind = options.pop("players"), options.pop("mind")
    if players and click.get_current_context().get_parameter_source("mind") is ParameterSource.COMMANDLINE:
        raise InputError("give either a player for each side or --mind, not both")
    options["side_count"] = options.get("side_count") or len(players)
    frontend = kind.take(options)
    return frontend, players or [mind] * len(frontend.game().sides)


def inputs_of(frontend: Frontend, players: Sequence[str]) -> list[Path]:
    """The files that no output may be."""
    game = frontend.game()
    own = [path for each in frontend.entrants(players) for path in player_files(game, each).values()]
    return [*frontend.inputs(), *own]
