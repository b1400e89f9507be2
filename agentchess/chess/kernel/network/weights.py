"""A network's weights, and the file that holds them: a header, and then nothing but compressed integers."""

import math
import struct
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import (
    BUCKETS,
    FEATURES,
    MAX_OUTPUT,
    MAX_TERM,
    MAX_WIDTH,
    MAX_ZONES,
    WIDTH_STEP,
)
from agentchess.chess.kernel.structs import Array, Struct, field
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import AnyPath, file_name, unreadable

BUILTIN = Path(__file__).with_name("builtin.network")
SIGNATURE, VERSION = b"AgentChess network\r\n", 1
HEADER = struct.Struct("<20s5I")  # signature, version, features, zones, width, buckets
MOST_BYTES = 16 << 20


class Weights(NamedTuple):
    zones: NDArray[Any]
    """By the square of one's own king, as White would call it: which set of terms to use."""
    terms: NDArray[Any]
    """By zone, feature and neuron."""
    outputs: NDArray[Any]
    """By bucket, side (first the one to move) and neuron."""
    biases: NDArray[Any]
    """By bucket, in centipawns."""

    @property
    def width(self) -> int:
        return int(self.terms.shape[2])


class Network(Struct):
    """The weights as the kernel reads them. Rows are `width` long, with no gaps between them."""

    nothing: Array[int] = field(np.int16, MAX_WIDTH)  # the term of no piece
    outputs: Array[int] = field(np.int16, BUCKETS * 2 * MAX_WIDTH)
    zones: Array[int] = field(np.uint8, 64)
    biases: Array[int] = field(np.int32, BUCKETS)
    width: int = field()
    padding: Array[int] = field(np.int64, 3)  # to a cache line, where the terms follow


def image(weights: Weights) -> bytes:
    """A `Network` and its terms."""
    network = Network.allocate()
    network["outputs"][0, : weights.outputs.size] = weights.outputs.ravel()
    network["zones"], network["biases"], network["width"] = weights.zones, weights.biases, weights.width
    return bytes(network.tobytes() + weights.terms.astype(np.int16).tobytes())


def write_weights(path: AnyPath, weights: Weights) -> None:
    _check(weights, path)
    numbers = np.concatenate([part.ravel() for part in weights]).astype("<i2")
    # The high bytes are nearly all alike, and compress better together.
    planes = numbers.view(np.uint8).reshape(-1, 2).T.tobytes()
    header = HEADER.pack(SIGNATURE, VERSION, FEATURES, len(weights.terms), weights.width, BUCKETS)
    write_atomically(path, header + zlib.compress(planes, 9))


def read_weights(source: AnyPath = "") -> Weights:
    """From a file; or the built-in ones, by no name or by `builtin`."""
    return parse_weights(read_file(source), source)


def read_file(source: AnyPath) -> bytes:
    try:
        path = BUILTIN if str(source) in ("", "builtin") else at_home(str(source))
        status = path.stat()
        if not path.is_file():
            raise InputError(f"{file_name(source)} is not a file")
        if status.st_size > MOST_BYTES:
            raise InputError(f"{file_name(source)} is too large for an AgentChess network: over 16 MB")
        return path.read_bytes()
    except InputError:
        raise
    except OSError as error:
        raise unreadable(source or BUILTIN, error) from None
    except ValueError:
        raise InputError(f"{file_name(source)} is not a usable file name") from None


def parse_weights(data: bytes, source: AnyPath) -> Weights:
    path = source or BUILTIN
    name = file_name(path)
    if not data.startswith(SIGNATURE) or len(data) < HEADER.size:
        damaged = data.startswith(SIGNATURE.strip())
        raise InputError(f"{name} is {'cut short or damaged' if damaged else 'not an AgentChess network'}")
    _, version, features, zones, width, buckets = HEADER.unpack_from(data)
    if version != VERSION:
        raise InputError(f"{name} has format version {version}, and only version {VERSION} can be read")
    if (features, buckets) != (FEATURES, BUCKETS) or not _fits(zones, width):
        shape = f"{zones} zones of {features} features, {width} neurons and {buckets} buckets"
        raise InputError(f"{name} has a shape that the kernel cannot use: {shape}")

    shapes = (64,), (zones, FEATURES, width), (BUCKETS, 2, width), (BUCKETS,)
    ends = np.cumsum([math.prod(shape) for shape in shapes])
    planes = np.frombuffer(_inflate(data[HEADER.size :], 2 * int(ends[-1]), name), np.uint8).reshape(2, -1)
    numbers = planes[1].astype(np.int16) << 8 | planes[0]
    weights = Weights(*map(np.reshape, np.split(numbers, ends[:-1]), shapes))
    _check(weights, path)
    return weights


def _fits(zones: int, width: int) -> bool:
    return 1 <= zones <= MAX_ZONES and width in range(WIDTH_STEP, MAX_WIDTH + 1, WIDTH_STEP)


def _inflate(data: bytes, size: int, name: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        plain = stream.decompress(data, size + 1)
    except zlib.error:
        plain = b""
    if len(plain) != size or not stream.eof or stream.unused_data:
        raise InputError(f"{name} is cut short or damaged")
    return plain


def _check(weights: Weights, path: AnyPath) -> None:
    """The kernel checks neither indexes nor sums, so all that could lead it astray is refused here."""
    for what, numbers, low, high in (
        ("zone", weights.zones, 0, len(weights.terms) - 1),
        ("first-layer weight", weights.terms, -MAX_TERM, MAX_TERM),
        ("output weight", weights.outputs, -MAX_OUTPUT, MAX_OUTPUT),
        ("bias", weights.biases, -(2**15), 2**15 - 1),
    ):
        if numbers.min() < low or numbers.max() > high:
            raise InputError(f"{file_name(path)}: every {what} must lie between {low} and {high}")
