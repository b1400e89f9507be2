"""`agentchess replay`: step through a saved game, or export it as pictures."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from agentchess.chess.formats.pgn import read_game
from agentchess.cli.chess.options import game_option
from agentchess.cli.chess.viewer import ChessViewer
from agentchess.cli.options import FILE, Seconds, force_option
from agentchess.cli.pictures import Exports, picture_options
from agentchess.core.support.errors import InputError


@click.command("replay")
@click.argument("file", type=FILE)
@game_option
@click.option("--flip", is_flag=True, help="Look from Black's side.")
@click.option("--delay", type=Seconds(zero=True), help="Play by itself at this pace.  [GIF and video: 1]")
@picture_options
@click.option("--watch", is_flag=True, help="Show the game in the window.")
@force_option
def command(file: Path, number: int, flip: bool, delay: float | None, watch: bool, **outputs: Any) -> None:
    """Step through a game of a PGN file with the arrow keys, or export it as pictures."""
    exports = Exports(**outputs)
    if watch and not exports and (flip or delay is not None):
        raise InputError("--flip and --delay do not apply to --watch: the window has its own controls")

    game = read_game(file, number)
    if exports:
        from agentchess.chess.pictures.replay import gif_palette, pictures_of

        positions, draw = 1 + sum(1 for _ in game.mainline()), partial(pictures_of, game, flipped=flip)
        exports.save(file, positions, draw, 1.0 if delay is None else delay, exports.gif and gif_palette())
    if watch:
        from agentchess.cli.chess import window

        window.watch([game])
    elif not exports:
        ChessViewer(game, flipped=flip).run(delay)
