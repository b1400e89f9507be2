"""`agentchess train`: make a network for the lookahead mind."""

import os
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from agentchess.chess.formats.pgn import read_games
from agentchess.chess.kernel.network.shape import MAX_WIDTH, WIDTH_STEP
from agentchess.cli.options import FILE, F, force_option
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.files import is_stream, replacing, reporting_failure, write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.paths import at_home
from agentchess.core.support.programs import find_program
from agentchess.core.support.progress import track
from agentchess.core.support.text import file_name

if TYPE_CHECKING:
    from agentchess.chess.kernel.network.weights import Weights
    from agentchess.chess.training.verification import Findings

WIDTH = 512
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
def generate(
    folder: Path, positions: int, teacher: str, stockfish: str | None, net: str, seed: int, concurrency: int
) -> None:
    """Play games, and label their positions."""
    program = _find_stockfish(stockfish or "stockfish") if teacher == "stockfish" else None
    from agentchess.chess.kernel.memory import load_network

    load_network(net)
    _load_kernel()
    from agentchess.chess.training import generation, samples, teachers

    if folder.exists() and not folder.is_dir():
        raise InputError(f"{file_name(folder)} is not a folder")
    with reporting_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
    chosen = teachers.Stockfish(program) if program else teachers.OwnSearch()
    lessons = generation.lessons_left(folder, chosen, net, positions, seed)
    if not lessons:
        _say("These games are there already. For others, give more --positions or another --seed.")
    with closing(generation.generate(lessons, chosen, net, concurrency)) as written:
        for _ in track(lessons, "Files"):
            next(written)
    total = sum(map(samples.count_samples, samples.files_in(folder)))
    click.echo(f"{file_name(folder)} holds {total:,} positions")


@command.command("fit")
@click.argument("folder", type=FILE)
@click.argument("net", type=FILE)
@click.option("--width", type=click.IntRange(WIDTH_STEP, MAX_WIDTH), help=f"Neurons.  [default: {WIDTH}]")
@click.option("--zones", type=click.Choice([1, 2, 4, 8]), help="Of the king.  [default: 1]")
@click.option("--epochs", type=click.FloatRange(0.001, 10_000), default=6, show_default=True)
@click.option("--rate", type=click.FloatRange(1e-6, 1), default=0.01, show_default=True, help="Of learning.")
@click.option("--start", metavar="FILE", help="Train this network further, or `builtin`.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="Of the first weights.")
@_cores("Threads.")
@force_option
def fit(
    folder: Path,
    net: Path,
    width: int | None,
    zones: int | None,
    start: str | None,
    concurrency: int,
    force: bool,
    **plan: Any,
) -> None:
    """Train on a folder's positions, round the weights to integers, write them and verify them."""
    from agentchess.chess.kernel.network.weights import read_weights, write_weights

    first = None if start is None else read_weights(start)
    width, zones = _shape(width, zones, first)
    if any(number != number for number in plan.values()):
        raise InputError("--epochs and --rate must be numbers")
    if is_stream(net):
        raise InputError(f"{file_name(net)} is not a file")
    from agentchess.chess.training import fitting, samples

    if net.suffix == samples.SUFFIX:
        raise InputError(f"a network's name must not end in {samples.SUFFIX}, as those of positions do")
    inputs = [*samples.files_in(folder), start and at_home(start)]
    check_outputs(Output("the network", net), inputs=inputs, force=force)
    course, kept = samples.read_course(folder), net.with_name(f"{net.name}.checkpoint")
    _say(f"{len(course.taught):,} positions, and {len(course.held_out):,} held out")
    model = fitting.fit(course, fitting.Plan(width, zones, **plan), first, concurrency, kept, track, _say)

    _load_kernel()
    from agentchess.chess.training.verification import verify

    with replacing(net) as draft:
        write_weights(draft, model.quantised())
        _show(verify(str(draft), model, course.held_out))
    kept.unlink(missing_ok=True)
    click.echo(f"Wrote {file_name(net)}: {net.stat().st_size:,} bytes")


@command.command("verify")
@click.argument("folder", type=FILE)
@click.argument("net", type=FILE, required=False)
def verify_network(folder: Path, net: Path | None) -> None:
    """Score a network, or the built-in one, on a folder's held-out positions."""
    from agentchess.chess.kernel.network.weights import BUILTIN, read_weights
    from agentchess.chess.training.samples import read_course

    net = net or BUILTIN
    weights, held_out = read_weights(net), read_course(folder, only_held_out=True).held_out
    _load_kernel()
    from agentchess.chess.training.model import Model
    from agentchess.chess.training.verification import verify

    _show(verify(str(net), Model.of(weights, weights.zones), held_out))


@command.command("wdl")
@click.argument("games", type=FILE, nargs=-1, required=True)
@click.argument("model", type=FILE)
@force_option
def fit_wdl_model(games: tuple[Path, ...], model: Path, force: bool) -> None:
    """Fit the chances of a win, a draw and a loss to the scores in a match's games."""
    from agentchess.chess.training.wdl import fit_wdl

    check_outputs(Output("the model", model), inputs=games, force=force)
    fitted = fit_wdl(game for path in track(games, "Files") for game in read_games(path))
    write_atomically(model, fitted.model.to_json())
    _say(f"Wrote {file_name(model)}, from {fitted.positions:,} positions of {fitted.games:,} games")


def _find_stockfish(name: str) -> str:
    if not (found := find_program(name)):
        raise InputError(f"there is no program {file_name(name)}: install it, or give --teacher own")
    return found


def _shape(width: int | None, zones: int | None, start: "Weights | None") -> tuple[int, int]:
    if start is None:
        if width and width % WIDTH_STEP:
            raise InputError(f"--width must be a multiple of {WIDTH_STEP}")
        return width or WIDTH, zones or 1
    if width not in (None, start.width):
        raise InputError(f"--width is {width}, but the network to start from has {start.width} neurons")
    if zones and zones < len(start.terms):
        raise InputError(f"--zones is {zones}, but the network to start from has {len(start.terms)}")
    return start.width, zones or len(start.terms)


def _load_kernel() -> None:
    from agentchess.chess.kernel.searcher import load

    load(_say)


def _show(found: "Findings") -> None:
    click.echo(f"Held out: loss {found.loss:.6f}, median error {found.error:.0f} centipawns")
    click.echo(
        f"Kernel against floats, in {found.compared:,} positions: "
        f"{found.mean_difference:.1f} centipawns apart on average, {found.greatest_difference:.0f} at most"
    )
    if not found.agree:
        raise AgentChessError(
            "the kernel's scores are further from the float network's than rounding explains"
        )


def _say(line: str) -> None:
    click.echo(line, err=True)
