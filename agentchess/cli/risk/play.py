"""`agentchess risk play`: a game in the window."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from agentchess.cli.options import FILE
from agentchess.cli.risk.frontend import RiskFrontend
from agentchess.cli.window import open_window, window_options, window_size
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.risk.rules import SIDE_COUNTS

TERMS = "map_file", "countries", "cards", "fortify", "max_rounds"


@click.command("play")
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@click.option("--open", "file", type=FILE, metavar="FILE", help="Open a stored game in place of a new one.")
@RiskFrontend.game_options()
@window_options
@click.pass_context
def command(
    context: click.Context, /, players: tuple[str, ...], file: Path | None, size: str | None, **choices: Any
) -> None:
    """Play in a window, or watch.

    Name two to six players, in the order of their turns. A PLAYER is @human, a mind such as mars, a file of
    your own, or program:COMMAND. With none, you play against five minds.
    """
    terms = {name: choices.pop(name) for name in TERMS}
    given = bool(players) or any(
        context.get_parameter_source(name) != ParameterSource.DEFAULT for name in TERMS
    )
    if file and given:
        raise InputError("give either a game to --open or the players and rules of a new one, not both")
    if len(players) == 1:
        raise InputError("name 2 to 6 players, such as: @human mars; or use --open for a stored game")
    frontend = RiskFrontend(side_count=len(players) or SIDE_COUNTS[-1], actors=choices["actors"], **terms)
    game = frontend.game() if given else None
    if choices["actors"] == "processes":
        frontend.entrants([each for each in players or ["mars"] if each.lower().lstrip("@") != "human"])
    check_outputs(Output("--trace", choices["trace"]), inputs=frontend.inputs(), force=choices["force"])
    open_window(
        "risk", game=game, players=players, file=file, size=window_size(size) if size else None, **choices
    )
