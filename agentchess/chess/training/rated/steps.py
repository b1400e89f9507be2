"""From files of games to a calibrated model, and to its figures."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from agentchess.chess.kernel.searcher import load
from agentchess.chess.minds.lookahead.rated.model import Model
from agentchess.chess.minds.lookahead.rated.network import Network
from agentchess.chess.training.rated.examples import OPENING_PLIES, Example, to_fit, to_measure
from agentchess.chess.training.rated.figures import table
from agentchess.chess.training.rated.fitting import fit, lessons_of
from agentchess.chess.training.rated.games import CALIBRATION, FITTED, RatedGame, read_rated
from agentchess.chess.training.rated.judging import Trial, calibrate, trial_of
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.outputs import Output, check_outputs

JUDGED_SHARE, LEAST_JUDGED = 0.08, 200


def fit_people(
    paths: Sequence[Path], out: Path, *, positions: int, seed: int, force: bool, say: Callable[[str], None]
) -> list[str]:
    """Writes the model, and returns its figures in the games that calibrated it."""
    if out.suffix.lower() != ".json":
        raise InputError("the last argument is the model to write, and its name must end in .json")
    check_outputs(Output("the model", out), inputs=paths, force=force)
    games = read_rated(paths)
    fitted, held_out = ([game for game in games if game.part == part] for part in (FITTED, CALIBRATION))
    say(f"{len(games):,} games: {len(fitted):,} to fit, {len(held_out):,} to calibrate, the rest for a test")
    load(say)
    judged = _some(to_measure(held_out, max(round(positions * JUDGED_SHARE), LEAST_JUDGED), "Held-out games"))
    network = fit(lessons_of(_some(to_fit(fitted, positions, seed)), seed), seed)
    # It is calibrated as the file will hold it.
    network = Network(*(part.astype(np.float16).astype(np.float32) for part in network))
    trial = trial_of(network, held_out, judged)
    calibration = calibrate(trial)
    write_atomically(out, Model(network, calibration).to_json())
    return list(table(trial, calibration))


def try_model(model: Model, games: Sequence[RatedGame], positions: int) -> Trial:
    return trial_of(model.network, games, _some(to_measure(games, positions, "Games searched")))


def _some(examples: list[Example]) -> list[Example]:
    if not examples:
        raise InputError(f"too few of these games are longer than {OPENING_PLIES} plies: give more")
    return examples
