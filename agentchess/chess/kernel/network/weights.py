"""A network's weights, and the file that holds them: a header, and then nothing but compressed integers."""

import struct
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.network.shape import (
    BUCKETS,
    FEATURES,
    LAST_INPUTS,
    MAX_BYTE,
    MAX_OUTPUT,
    MAX_SHORT,
    MAX_TERM,
    MAX_WIDTH,
    MAX_ZONES,
    SECOND,
    THIRD,
    WIDTH_STEP,
)
from agentchess.chess.kernel.structs import Array, Struct, field
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import AnyPath, file_name, unreadable

BUILTIN = Path(__file__).with_name("builtin.network")
SIGNATURE = b"AgentChess network\r\n"
FLAT, DEEP = 1, 2  # the versions of the file
HEADER = struct.Struct("<20s5I")  # signature, version, features, zones, width, buckets
MOST_BYTES = 16 << 20


class Layers(NamedTuple):
    """What only a deep network has. Weights are by bucket, neuron and input."""

    thresholds: NDArray[Any]
    """Where each sum starts."""
    second: NDArray[Any]
    second_biases: NDArray[Any]
    third: NDArray[Any]
    third_biases: NDArray[Any]


class Weights(NamedTuple):
    zones: NDArray[Any]
    """By the square of one's own king, as White would call it: which set of terms to use."""
    terms: NDArray[Any]
    """By zone, feature and neuron."""
    outputs: NDArray[Any]
    """By bucket and input. A flat network's inputs are by side (first the one to move) and neuron."""
    biases: NDArray[Any]
    """By bucket, in centipawns."""
    layers: Layers | None = None

    @property
    def width(self) -> int:
        return int(self.terms.shape[2])

    @property
    def parts(self) -> tuple[NDArray[Any], ...]:
        return self.zones, self.terms, self.outputs, self.biases, *(self.layers or ())


def shapes_after_sums(width: int, deep: bool) -> list[tuple[int, ...]]:
    """Of the outputs and the biases, and then of the weights and biases of each small layer."""
    if not deep:
        return [(BUCKETS, 2, width), (BUCKETS,)]
    shapes = (LAST_INPUTS,), (), (SECOND, width), (SECOND,), (THIRD, 2 * SECOND), (THIRD,)
    return [(BUCKETS, *shape) for shape in shapes]


class Bucket(Struct):
    """A deep network's small layers. Weights are by group of inputs, neuron, and input in the group."""

    second: Array[int] = field(np.int8, SECOND * MAX_WIDTH)  # in groups of four
    third: Array[int] = field(np.int16, THIRD * 2 * SECOND)  # in groups of two
    outputs: Array[int] = field(np.int16, LAST_INPUTS)
    second_biases: Array[int] = field(np.int32, SECOND)
    third_biases: Array[int] = field(np.int32, THIRD)


class Network(Struct):
    """The weights as the kernel reads them. Rows are `width` long, with no gaps between them."""

    nothing: Array[int] = field(np.int16, MAX_WIDTH)  # the term of no piece
    thresholds: Array[int] = field(np.int8, 2 * MAX_WIDTH)  # read as a term; a flat network's is nothing
    outputs: Array[int] = field(np.int16, BUCKETS * 2 * MAX_WIDTH)  # of a flat network
    buckets: Array[Bucket] = field(Bucket, BUCKETS)  # of a deep one
    zones: Array[int] = field(np.uint8, 64)
    biases: Array[int] = field(np.int32, BUCKETS)
    width: int = field()
    deep: bool = field()
    term_bytes: int = field()  # of one row
    padding: int = field()  # to a cache line, where the terms follow


def image(weights: Weights) -> bytes:
    """A `Network` and its terms."""
    network, layers = Network.allocate(), weights.layers
    terms = weights.terms.astype(np.int8 if layers else np.int16, copy=False)
    network["zones"], network["biases"], network["width"] = weights.zones, weights.biases, weights.width
    network["deep"], network["term_bytes"] = bool(layers), terms[0, 0].nbytes
    if layers:
        network["thresholds"][0, : weights.width] = layers.thresholds
        buckets = network["buckets"][0]
        buckets["second"][:, : SECOND * weights.width] = _grouped(layers.second, 4)
        buckets["third"], buckets["outputs"] = _grouped(layers.third, 2), weights.outputs
        buckets["second_biases"], buckets["third_biases"] = layers.second_biases, layers.third_biases
    else:
        network["outputs"][0, : weights.outputs.size] = weights.outputs.ravel()
    return bytes(network.tobytes() + terms.tobytes())


def _grouped(weights: NDArray[Any], size: int) -> NDArray[Any]:
    return weights.reshape(*weights.shape[:2], -1, size).swapaxes(1, 2).reshape(BUCKETS, -1)


def write_weights(path: AnyPath, weights: Weights) -> None:
    _check(weights, path)
    if weights.layers:
        version, kinds = DEEP, ["<i2", "i1"] + ["<i2"] * (len(weights.parts) - 2)
        plain = b"".join(part.astype(kind).tobytes() for part, kind in zip(weights.parts, kinds, strict=True))
    else:  # The high bytes are nearly all alike, and compress better together.
        version, numbers = FLAT, np.concatenate([part.ravel() for part in weights.parts]).astype("<i2")
        plain = numbers.view(np.uint8).reshape(-1, 2).T.tobytes()
    header = HEADER.pack(SIGNATURE, version, FEATURES, len(weights.terms), weights.width, BUCKETS)
    write_atomically(path, header + zlib.compress(plain, 9))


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
    if version not in (FLAT, DEEP):
        raise InputError(f"{name} has format version {version}, and only {FLAT} and {DEEP} can be read")
    if (features, buckets) != (FEATURES, BUCKETS) or not _fits(zones, width):
        shape = f"{zones} zones of {features} features, {width} neurons and {buckets} buckets"
        raise InputError(f"{name} has a shape that the kernel cannot use: {shape}")

    weights = (_deep if version == DEEP else _flat)(data[HEADER.size :], zones, width, name)
    _check(weights, path)
    return weights


def _flat(data: bytes, zones: int, width: int, name: str) -> Weights:
    shapes = (64,), (zones, FEATURES, width), *shapes_after_sums(width, False)
    record = np.dtype([("", np.int16, shape) for shape in shapes])
    planes = np.frombuffer(_inflate(data, record.itemsize, name), np.uint8).reshape(2, -1)
    return Weights(*(planes[1].astype(np.int16) << 8 | planes[0]).view(record)[0])


def _deep(data: bytes, zones: int, width: int, name: str) -> Weights:
    outputs, biases, *layers = shapes_after_sums(width, True)
    rest = [("", "<i2", shape) for shape in (outputs, biases, (width,), *layers)]
    record = np.dtype([("", "<i2", (64,)), ("", "i1", (zones, FEATURES, width)), *rest])
    parts = list(np.frombuffer(_inflate(data, record.itemsize, name), record)[0])
    return Weights(parts[0], parts[1], parts[2], parts[3], Layers(*parts[4:]))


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
    if weights.zones.min() < 0 or weights.zones.max() >= len(weights.terms):
        raise InputError(f"{file_name(path)}: every zone must lie between 0 and {len(weights.terms) - 1}")
    limits = [("first-layer weight", weights.terms, MAX_BYTE if weights.layers else MAX_TERM)]
    if weights.layers:
        limits.append(("threshold", weights.layers.thresholds, MAX_BYTE))
        limits.append(("second-layer weight", weights.layers.second, MAX_BYTE))
    else:
        limits.append(("output weight", weights.outputs, MAX_OUTPUT))
    for what, numbers, limit in limits:
        if numbers.min() < -limit or numbers.max() > limit:
            raise InputError(f"{file_name(path)}: every {what} must lie between {-limit} and {limit}")
    if any(part.min() < -MAX_SHORT - 1 or part.max() > MAX_SHORT for part in weights.parts[2:]):
        raise InputError(f"{file_name(path)}: every weight and bias must fit 16 bits")
