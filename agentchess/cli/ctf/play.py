"""`agentchess ctf play`: a game in the window."""

import random
from pathlib import Path
from typing import Any

import click

from agentchess.cli.options import FILE
from agentchess.cli.window import open_window, window_options, window_size
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.ctf.maps.choice import choose_map, files_among
from agentchess.ctf.maps.map import MAX_SIZE


@click.command("play")
@click.argument("file", type=FILE, required=False)
@click.option("--west", metavar="PLAYER", help="The team whose base is in the west.")
@click.option("--east", metavar="PLAYER", help="The other team.")
@click.option("--map", "map_", metavar="MAP", help="NAME, FILE, random[:N] or mirrored[:N].")
@click.option("--team-size", type=click.IntRange(1, MAX_SIZE), metavar="N", help="Agents a side.")
@click.option("--score", type=click.IntRange(1, 10**6), metavar="N", help="The captures that win.")
@click.option("--talk/--no-talk", default=None, help="Whether teammates may send each other messages.")
@window_options
def command(file: Path | None, map_: str | None, size: str | None, **choices: Any) -> None:
    """Watch a game in a window, or open a stored one from FILE.

    A PLAYER is a mind such as squad or simple, a file of your own, program:COMMAND, or @human.
    """
    terms = [map_, *(choices[name] for name in ("west", "east", "team_size", "score", "talk"))]
    if file and any(term is not None for term in terms):
        raise InputError("give either a FILE to open or the options of a new game, not both")
    maps = files_among([map_] if map_ else [])
    check_outputs(Output("--trace", choices["trace"]), inputs=maps, force=choices["force"])
    seed = random.getrandbits(31) if choices["seed"] is None else choices["seed"]
    board = None if map_ is None else choose_map(map_, seed, choices["team_size"] or 1)
    open_window("ctf", file=file, map=board, size=window_size(size) if size else None, **choices)
