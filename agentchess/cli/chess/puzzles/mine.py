"""`agentchess puzzles mine`: finds puzzles in games."""

import itertools
from pathlib import Path

import click

from agentchess.chess.formats.pgn import list_games, read_games
from agentchess.chess.formats.puzzles import table_text
from agentchess.chess.minds.catalogue import MINDS
from agentchess.cli import options
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.progress import Progress
from agentchess.core.support.status import say
from agentchess.core.support.text import file_name
from agentchess.review.puzzles.proof import NODES

PLAYERS = tuple(f"lookahead:level={level},hash=1,book=builtin" for level in (2, 3))
COUNT = 20
MOST_BARREN_GAMES = 100


@click.command("mine")
@click.argument("files", nargs=-1, type=options.FILE)
@click.option(
    "--output", "-o", required=True, type=options.FILE, metavar="FILE", help="Where they go, as CSV."
)
@click.option(
    "--count",
    type=click.IntRange(1),
    metavar="N",
    help=f"Stop at so many.  [default: all in FILES, or {COUNT}]",
)
@click.option(
    "--mind",
    "minds",
    multiple=True,
    metavar="MIND",
    help="Who plays, if there are no FILES.  [default: levels 2 and 3]",
)
@click.option(
    "--nodes",
    type=click.IntRange(1000, 10**9),
    metavar="N",
    default=NODES,
    help=f"For each search of a proof.  [default: {NODES}]",
)
@click.option("--easiest", default=0, metavar="RATING", help="Leave out those that are rated lower.")
@click.option("--no-endgames", is_flag=True, help="Only puzzles from the opening and the middlegame.")
@click.option("--seed", default=0, show_default=True, help="For the games that are played.")
@options.force_option
def mine(
    files: tuple[Path, ...],
    output: Path,
    count: int | None,
    minds: tuple[str, ...],
    nodes: int,
    easiest: int,
    no_endgames: bool,
    seed: int,
    force: bool,
) -> None:
    """Find puzzles in the games of PGN FILES, or else in the engine's own.

    Each of the solver's moves is proved to be the only one that wins. Ctrl-C keeps those found so far.
    """
    if files and minds:
        raise click.UsageError("give either games to read or --mind to play them, not both")
    inputs = [*files, *(path for mind in minds for path in MINDS.files_of(mind))]
    check_outputs(Output("--output", output), inputs=inputs, force=force)
    total = sum(1 for file in files for _ in list_games(file))
    count = count or (None if files else COUNT)

    from agentchess.chess.kernel.searcher import load  # Numba is slow to load.
    from agentchess.review.puzzles.errors import errors_in, errors_of_engines
    from agentchess.review.puzzles.mining import Miner

    load(say)
    miner = Miner(nodes, varied=not files, easiest=easiest, endgames=not no_endgames)
    with miner, Progress("Mining", total or count or 0) as progress:
        read = (errors_in(game, miner.probe) for file in files for game in read_games(file))
        own = errors_of_engines(minds or PLAYERS, seed, miner.probe, not no_endgames)
        played, barren = 0, 0
        try:
            for errors in read if files else own:
                played, barren = played + 1, barren + 1
                wanted = count and count - len(miner.found)
                for _ in itertools.islice(filter(None, map(miner.try_position, errors)), wanted):
                    barren = 0
                    if not files:
                        progress.advance(f"in {played} games")
                if files:
                    progress.advance(f"{len(miner.found)} found")
                if len(miner.found) == count or (not files and barren == MOST_BARREN_GAMES):
                    break
        finally:
            games = f"{played} game{'s' * (played != 1)}"
            if found := len(miner.found):
                write_atomically(output, table_text(miner.found))
                progress.print(f"Found {found} puzzle{'s' * (found > 1)} in {games}: {file_name(output)}")
    if not miner.found:
        raise AgentChessError(f"found no puzzle with only one solution in {games}")
