"""`agentchess train`: make a network for the lookahead mind."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from agentchess.chess.kernel.network.shape import MAX_WIDTH, WIDTH_STEP
from agentchess.chess.training import DEFAULT_WIDTH
from agentchess.chess.training.rated import DEFAULT_POSITIONS
from agentchess.cli.options import FILE, F, force_option
from agentchess.core.support.status import say
from agentchess.core.support.text import file_name

if TYPE_CHECKING:
    from agentchess.chess.training.verification import Verification

MOST_POSITIONS = 10**10
MULTIPLES = {"k": 10**3, "m": 10**6}


class Count(click.ParamType[int]):
    """Such as 5000, 200k or 1.5M."""

    name = "count"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        text = str(value).strip().lower()
        try:
            count = round(float(text[:-1]) * MULTIPLES[text[-1]] if text[-1:] in MULTIPLES else float(text))
        except (ValueError, OverflowError):
            self.fail(f"{value!r} is not a number such as 5000, 200k or 1.5M.", param, ctx)
        if not 100 <= count <= MOST_POSITIONS:
            self.fail(f"{value} is not between 100 and {MOST_POSITIONS:,}.", param, ctx)
        return count


def _cores(what: str) -> Callable[[F], F]:
    cores, help = min(os.cpu_count() or 1, 256), f"{what}  [default: one for each core]"
    return click.option("--concurrency", type=click.IntRange(1, 256), default=cores, metavar="N", help=help)


@click.group("train", no_args_is_help=False)
def command() -> None:
    """Make a network for the lookahead mind. Run an interrupted step again, and it goes on."""


@command.command("generate")
@click.argument("folder", type=FILE)
@click.option("--positions", type=Count(), default="10M", show_default=True, help="About how many.")
@click.option(
    "--teacher",
    type=click.Choice(["stockfish", "own"]),
    default="stockfish",
    show_default=True,
    help="Who labels them: Stockfish, or our own search.",
)
@click.option("--stockfish", metavar="PROGRAM", help="[default: stockfish, on the PATH or in /usr/games]")
@click.option("--net", default="", metavar="FILE", help="The network that plays.  [default: built in]")
@click.option("--seed", default=0, show_default=True, help="Another seed adds other games to the folder.")
@_cores("Processes.")
def generate(folder: Path, teacher: str, stockfish: str | None, **options: Any) -> None:
    """Play games, and label their positions."""
    from agentchess.chess.training.steps import generate_positions
    from agentchess.chess.training.teachers import OwnSearch, Stockfish

    chosen = Stockfish(stockfish or "stockfish") if teacher == "stockfish" else OwnSearch()
    total = generate_positions(folder, chosen, say=say, **options)
    click.echo(f"{file_name(folder)} holds {total:,} positions")


@command.command("fit")
@click.argument("folder", type=FILE)
@click.argument("net", type=FILE)
@click.option(
    "--width", type=click.IntRange(WIDTH_STEP, MAX_WIDTH), help=f"Neurons.  [default: {DEFAULT_WIDTH}]"
)
@click.option("--zones", type=click.Choice([1, 2, 4, 8]), help="Of the king.  [default: 1]")
@click.option("--epochs", type=click.FloatRange(0.001, 10_000), default=6, show_default=True)
@click.option("--rate", type=click.FloatRange(1e-6, 1), default=0.01, show_default=True, help="Of learning.")
@click.option("--start", metavar="FILE", help="Train this network further, or `builtin`.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Of the first weights.")
@_cores("Threads.")
@force_option
def fit(folder: Path, net: Path, **options: Any) -> None:
    """Train on a folder's positions, round the weights to integers, write them and verify them."""
    from agentchess.chess.training.steps import fit_network

    _show(fit_network(folder, net, say=say, **options))
    click.echo(f"Wrote {file_name(net)}: {net.stat().st_size:,} bytes")


@command.command("verify")
@click.argument("folder", type=FILE)
@click.argument("net", type=FILE, required=False)
def verify(folder: Path, net: Path | None) -> None:
    """Score a network, or the built-in one, on a folder's held-out positions."""
    from agentchess.chess.training.steps import verify_network

    _show(verify_network(folder, net, say))


@command.command("wdl")
@click.argument("games", type=FILE, nargs=-1, required=True)
@click.argument("model", type=FILE)
@force_option
def wdl(games: tuple[Path, ...], model: Path, force: bool) -> None:
    """Fit the chances of a win, a draw and a loss to the scores in a match's games."""
    from agentchess.chess.training.steps import fit_wdl_model

    fitted = fit_wdl_model(games, model, force=force)
    say(f"Wrote {file_name(model)}, from {fitted.positions:,} positions of {fitted.games:,} games")


@command.command("people")
@click.argument("games", type=FILE, nargs=-1, required=True)
@click.argument("model", type=FILE)
@click.option(
    "--positions", type=Count(), default=DEFAULT_POSITIONS, show_default=True, help="About how many."
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="Of the sample and the fit."
)
@force_option
def people(games: tuple[Path, ...], model: Path, **options: Any) -> None:
    """Fit the play of lookahead:rating=N to people's games, in PGN with ratings."""
    # More threads gain nothing on matrices so small, and would round the sums differently.
    for library in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(library, "1")
    from agentchess.chess.training.rated.steps import fit_people

    click.echo("\n".join(fit_people(games, model, say=say, **options)))
    say(f"Wrote {file_name(model)}. Give it to lookahead as its option `people`, with a rating")


def _show(found: "Verification") -> None:
    click.echo(f"Held out: loss {found.loss:.6f}, median error {found.error:.0f} centipawns")
    click.echo(
        f"Kernel against floats, in {found.compared:,} positions: "
        f"{found.mean_difference:.1f} centipawns apart on average, {found.greatest_difference:.0f} at most"
    )
