"""The fitted model: the network, the calibration that turns its logits into weights, and their file."""

import functools
import os
from importlib.resources import files
from typing import NamedTuple

import msgspec
import numpy as np

from agentchess.chess.kernel.terms import DRAW
from agentchess.chess.minds.lookahead.rated.features import Floats, expectation, features_of, gap
from agentchess.chess.minds.lookahead.rated.network import Network, traits_of
from agentchess.chess.minds.lookahead.rated.records import Integers, Records
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import AnyPath, file_name, read_text

FORMAT, VERSION = "agentchess people", 1
BUILTIN = files(__package__) / "people.json"
WIDEST = 1024

GRAVE = 0.3
"""Of a point. The tilt favours no error more than it does one of this size."""
WON = 400
"""In centipawns. With such a lead, the longer no capture or pawn move comes, the more the search counts."""
PATIENT_PLIES, PLIES_PER_STEP = 4, 2


class Opinion(NamedTuple):
    """What goes into the weight of each move."""

    logits: Floats
    errors: Floats
    """The share of a point that the shallow search says it loses."""
    dawdling: Floats
    ratings: Integers


class Calibration(msgspec.Struct, frozen=True):
    temperature: float
    """Below 1, the likelier moves gain. That plays more of the moves that people play, but too well."""
    ratings: tuple[int, ...]
    tilts: tuple[float, ...]
    """For each of those ratings, how much errors are favoured to make up for it."""

    def log_weights(self, opinion: Opinion) -> Floats:
        tilts = np.interp(opinion.ratings, self.ratings, self.tilts).astype(np.float32)
        return opinion.logits / np.float32(self.temperature) + tilts * opinion.errors - opinion.dawdling


def opinion_of(network: Network, records: Records, ratings: Integers, speeds: Integers) -> Opinion:
    """There is a rating and a speed for each position."""
    positions, moves, counts = records
    logits = network.forward(features_of(records), traits_of(ratings, speeds)).logits
    best, scores = np.repeat(positions["standards"][:, -1, 0], counts), moves["scores"][:, -1]
    errors = np.clip(expectation(best) - expectation(scores), 0, GRAVE)
    # People win a won game by a plan, which a choice made afresh at each move lacks.
    idle = np.repeat(np.maximum(positions["clock"] - PATIENT_PLIES, 0), counts).astype(np.float32)
    dawdling = np.where(best >= WON, idle / PLIES_PER_STEP * gap(best, scores), 0)
    errors[(best >= WON) & (scores == DRAW)] = 0
    return Opinion(logits, errors, dawdling, np.repeat(ratings, counts))


class _Heading(msgspec.Struct):
    format: str
    version: int


class _Saved(_Heading):
    widths: tuple[int, int]
    calibration: Calibration
    weights: bytes
    """The network's arrays in order, as little-endian floats of 16 bits."""


class Model(NamedTuple):
    network: Network
    calibration: Calibration

    def log_weights(self, records: Records, rating: int) -> Floats:
        """For a player of this rating, in blitz."""
        ratings = np.full(len(records.counts), rating)
        return self.calibration.log_weights(opinion_of(self.network, records, ratings, 0 * ratings))

    def to_json(self) -> bytes:
        weights = np.concatenate([part.ravel() for part in self.network]).astype("<f2").tobytes()
        first, second = self.network.second.shape
        saved = _Saved(FORMAT, VERSION, (first, second), self.calibration, weights)
        return msgspec.json.format(msgspec.json.encode(saved)) + b"\n"


def read_model(source: AnyPath = "") -> Model:
    """From a file, or the built-in one."""
    return parse_model(read_file(source), str(source))


def read_file(source: AnyPath) -> str:
    if str(source) in ("", "builtin"):
        return BUILTIN.read_text("utf-8")
    if not os.path.isfile(path := at_home(str(source)).absolute()):  # noqa: PTH113 (Path raises on a long name)
        raise InputError(f"there is no file {file_name(source)}")
    return read_text(path)


@functools.lru_cache(4)
def parse_model(text: str, source: str) -> Model:
    name = file_name(source or "the built-in model")
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        heading = None
    if (heading.format != FORMAT) if heading else FORMAT not in text[:100]:
        raise InputError(f"{name} is not a model of people's play: `agentchess train people` makes one")
    if heading and heading.version != VERSION:
        raise InputError(
            f"{name} has format version {heading.version}, and only version {VERSION} can be read"
        )
    try:
        return _model_of(msgspec.json.decode(text, type=_Saved))
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise InputError(f"{name} is cut short or damaged") from None


def _model_of(saved: _Saved) -> Model:
    calibration, numbers = saved.calibration, np.frombuffer(saved.weights, "<f2").astype(np.float32)
    ratings, tilts = calibration.ratings, calibration.tilts
    if not (
        all(0 < width <= WIDEST for width in saved.widths)
        and 0.01 <= calibration.temperature <= 100
        and 0 < len(ratings) == len(tilts)
        and list(ratings) == sorted(set(ratings))
        and all(abs(number) < 10_000 for number in (*ratings, *tilts))
        and np.isfinite(numbers).all()
    ):
        raise ValueError
    shapes = Network.shapes(*saved.widths)
    parts = np.split(numbers, np.cumsum([rows * columns for rows, columns in shapes])[:-1])
    return Model(Network(*map(np.reshape, parts, shapes)), calibration)
