"""The steps of making a network, from files to files. Each is a command of `agentchess train`."""

import math
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from agentchess.chess.formats.pgn import read_games
from agentchess.chess.kernel.memory import load_network
from agentchess.chess.kernel.network.shape import WIDTH_STEP
from agentchess.chess.kernel.network.weights import BUILTIN, Weights, read_weights, write_weights
from agentchess.chess.kernel.searcher import load
from agentchess.chess.training import DEFAULT_WIDTH, fitting, generation, samples
from agentchess.chess.training.model import Model
from agentchess.chess.training.teachers import Teacher
from agentchess.chess.training.verification import Verification, verify
from agentchess.chess.training.wdl import Fit, fit_wdl
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import is_stream, replacing, reporting_failure, write_atomically
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.paths import at_home
from agentchess.core.support.progress import track
from agentchess.core.support.text import file_name

Say = Callable[[str], None]


def generate_positions(
    folder: Path, teacher: Teacher, *, positions: int, net: str, seed: int, concurrency: int, say: Say
) -> int:
    """Adds the games that the folder lacks, and returns how many positions it then holds."""
    load_network(net)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{file_name(folder)} is not a folder")
    load(say)
    with reporting_failure(folder):
        folder.mkdir(parents=True, exist_ok=True)
    shards = generation.shards_left(folder, teacher, net, positions, seed)
    if not shards:
        say("These games are there already. For others, give more --positions or another --seed.")
    with closing(generation.generate(shards, teacher, net, concurrency)) as written:
        for _ in track(shards, "Files"):
            next(written)
    return sum(map(samples.count_samples, samples.files_in(folder)))


def fit_network(
    folder: Path,
    net: Path,
    *,
    width: int | None,
    zones: int | None,
    epochs: float,
    rate: float,
    start: str | None,
    seed: int,
    concurrency: int,
    force: bool,
    say: Say,
) -> Verification:
    """Trains on a folder's positions. The network is written only if the kernel agrees with the floats."""
    first = None if start is None else read_weights(start)
    plan = fitting.Plan(*_shape(width, zones, first), epochs, rate, seed)
    if math.isnan(epochs) or math.isnan(rate):
        raise InputError("--epochs and --rate must be numbers")
    if is_stream(net):
        raise InputError(f"{file_name(net)} is not a file")
    if net.suffix == samples.SUFFIX:
        raise InputError(f"a network's name must not end in {samples.SUFFIX}, as those of positions do")
    inputs = [*samples.files_in(folder), start and at_home(start)]
    check_outputs(Output("the network", net), inputs=inputs, force=force)

    dataset, checkpoint = samples.read_dataset(folder), net.with_name(f"{net.name}.checkpoint")
    say(f"{len(dataset.training):,} positions, and {len(dataset.held_out):,} held out")
    model = fitting.fit(dataset, plan, first, concurrency, checkpoint, track, say)
    load(say)
    with replacing(net) as draft:
        write_weights(draft, model.quantised())
        # A fit of a few steps moves all weights alike, so their roundings add up; but it is rough anyway.
        verification = verify(str(draft), model, dataset.held_out).checked(share_of_error=0.25)
    checkpoint.unlink(missing_ok=True)
    return verification


def verify_network(folder: Path, net: Path | None, say: Say) -> Verification:
    """Scores a network, or the built-in one, on a folder's held-out positions."""
    net = net or BUILTIN
    weights, held_out = read_weights(net), samples.read_dataset(folder, only_held_out=True).held_out
    load(say)
    return verify(str(net), Model.of(weights, weights.zones), held_out).checked()


def fit_wdl_model(games: Sequence[Path], model: Path, *, force: bool) -> Fit:
    check_outputs(Output("the model", model), inputs=games, force=force)
    fitted = fit_wdl(game for path in track(games, "Files") for game in read_games(path))
    write_atomically(model, fitted.model.to_json())
    return fitted


def _shape(width: int | None, zones: int | None, start: Weights | None) -> tuple[int, int]:
    if start is None:
        if width and width % WIDTH_STEP:
            raise InputError(f"--width must be a multiple of {WIDTH_STEP}")
        return width or DEFAULT_WIDTH, zones or 1
    if width not in (None, start.width):
        raise InputError(f"--width is {width}, but the network to start from has {start.width} neurons")
    if zones and zones < len(start.terms):
        raise InputError(f"--zones is {zones}, but the network to start from has {len(start.terms)}")
    return start.width, zones or len(start.terms)
