"""`agentchess review`: accuracy, turning points and errors, of one game or of all that a player has."""

from pathlib import Path

import chess
import chess.engine
import chess.pgn
import click
from click.core import ParameterSource

from agentchess.chess.formats.pgn import check_pgn, read_game
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli.chess.options import game_option, limit_option
from agentchess.cli.chess.review_run import Run
from agentchess.cli.options import FILE, json_option, mind_option
from agentchess.core.support.data_folder import data_folder
from agentchess.core.support.errors import InputError
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.review.collection import games_of
from agentchess.review.reusing import MIND, Reviewer


@click.command("review")
@click.argument("file", type=FILE)
@game_option
@click.option("--player", metavar="NAME", help="Review all this player's games, and sum them up.")
@mind_option(MIND)
@limit_option
@click.option("--no-search", is_flag=True, help="Show only what the file's review or evaluations tell.")
@click.option("--out", type=FILE, metavar="FILE", help="Save the annotated games; - prints them instead.")
@click.option("--keep", is_flag=True, help="Add the games to your progress, and mistakes to your puzzles.")
@click.option("--retry", "retrying", is_flag=True, help="Then try each mistake again.")
@json_option
def command(
    file: Path,
    number: int,
    player: str | None,
    mind: str,
    limit: chess.engine.Limit | None,
    no_search: bool,
    out: Path | None,
    keep: bool,
    retrying: bool,
    as_json: bool,
) -> None:
    """Find the accuracy, the turning points and the errors in a game of a PGN file, and say why.

    Each position gets a quarter of a second unless a limit is given, and a review that the game has in it
    is not made again. --out may name FILE itself, or another file of games: all else in it is kept.
    """
    given = {"--json": as_json, "--out -": str(out) == "-", "--retry": retrying}
    if len(rivals := [name for name, value in given.items() if value]) > 1:
        raise InputError(f"give either {rivals[0]} or {rivals[1]}, not both: they would share the output")
    if no_search and (limit or out or mind != MIND):
        raise InputError("--no-search makes no review, so it takes no limit, --mind or --out")
    if retrying and str(file) == "-":
        raise InputError("--retry reads your moves from the input, so the games must come from a file")
    if keep and player is None:
        raise InputError("--keep needs to know your side: add --player with your name, or white or black")
    one_game = click.get_current_context().get_parameter_source("number") != ParameterSource.DEFAULT
    # FILE is not among the inputs, as a review may be saved into it.
    check_outputs(Output("--out", out, check_pgn), inputs=MINDS.files_of(mind))

    with Reviewer(mind, limit) as reviewer:
        run = Run(file, reviewer, mind, no_search, out, data_folder() if keep else None, as_json, retrying)
        if player is None:
            run.one(read_game(file, number), number)
        elif one_game:
            (entry,) = games_of(file, player, number)
            run.one(entry.game(), number, entry.color)
        else:
            run.all(games_of(file, player), player)
    if retrying:
        from agentchess.cli.chess.puzzles.solving import retry

        retry(run.to_retry)
