"""`agentchess stratego play`: a game in the window."""

from pathlib import Path
from typing import Any

import click

from agentchess.cli.options import FILE
from agentchess.cli.stratego.options import max_turns_option, two_square_option
from agentchess.cli.window import open_window, window_options, window_size
from agentchess.core.support.errors import InputError
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.belief.levels import LEVELS

TERMS = "red", "blue", "level", "two_square", "max_turns"


@click.command("play")
@click.argument("file", type=FILE, required=False)
@click.option("--red", metavar="PLAYER", help="The side that moves first.")
@click.option("--blue", metavar="PLAYER", help="The other side.")
@click.option("--level", type=click.IntRange(min(LEVELS), max(LEVELS)), help="How well belief plays.")
@two_square_option(True)
@max_turns_option(Stratego.max_turns)
@window_options
@click.pass_context
def command(context: click.Context, /, file: Path | None, size: str | None, **choices: Any) -> None:
    """Play in a window, or open a stored game or a manager's log from FILE.

    A PLAYER is a mind such as belief or rules, a file of your own, ucc:COMMAND, program:COMMAND, or @human.
    You play the side that you do not name. Name both to watch.
    """
    for name in TERMS:
        if context.get_parameter_source(name) is click.core.ParameterSource.DEFAULT:
            del choices[name]
        elif file:
            raise InputError("give either a FILE to open or the options of a new game, not both")
    open_window("stratego", file=file, size=window_size(size) if size else None, **choices)
