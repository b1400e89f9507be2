"""Labelled positions, and the files that hold them. White is to move in every one."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.training.boards import Boards, movers_view
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.text import file_name, unreadable

Samples = NDArray[Any]

SAMPLE = np.dtype([("occupied", "<u8"), ("pieces", "u1", 16), ("score", "<i2")])
"""The pieces take four bits each, the low ones first, in the order of their squares."""
HEADER = np.dtype([("signature", "S20"), ("version", "<u4"), ("count", "<u4"), ("checksum", "<u4")])
SIGNATURE, VERSION, SUFFIX = b"AgentChess positions", 1, ".positions"
MAX_SCORE = 2500
HELD_OUT_SHARE, MOST_HELD_OUT = 20, 200_000


class DamagedSamples(InputError):
    """The file is not as it was written."""


class Dataset(NamedTuple):
    training: Samples
    held_out: Samples


def pack(boards: Boards, scores: NDArray[Any]) -> Samples:
    """`scores` are centipawns for the side to move."""
    squares = movers_view(boards)
    occupied = squares != 0
    pieces = np.zeros((len(squares), 32), np.uint8)
    pieces[np.arange(32) < occupied.sum(axis=1)[:, None]] = squares[occupied]
    samples = np.zeros(len(squares), SAMPLE)
    samples["occupied"] = (
        np.ascontiguousarray(np.packbits(occupied, 1, bitorder="little")).view("<u8").ravel()
    )
    samples["pieces"] = pieces[:, ::2] | pieces[:, 1::2] << 4
    samples["score"] = np.clip(scores, -MAX_SCORE, MAX_SCORE)
    return samples


def unpack(samples: Samples) -> NDArray[np.uint8]:
    """The squares of each."""
    bits = np.unpackbits(np.ascontiguousarray(samples["occupied"]).view(np.uint8), bitorder="little")
    occupied = bits.reshape(-1, 64) != 0
    pieces = np.stack([samples["pieces"] & 15, samples["pieces"] >> 4], axis=2).reshape(-1, 32)
    squares = np.zeros(occupied.shape, np.uint8)
    squares[occupied] = pieces[np.arange(32) < occupied.sum(axis=1)[:, None]]
    return squares


def write_samples(path: Path, samples: Samples) -> None:
    data = samples.tobytes()
    write_atomically(
        path, np.array((SIGNATURE, VERSION, len(samples), zlib.crc32(data)), HEADER).tobytes() + data
    )


def files_in(folder: Path) -> list[Path]:
    """Hidden ones are left out: an interrupted run, or a file manager, may leave some."""
    try:
        return sorted(path for path in folder.iterdir() if path.suffix == SUFFIX and path.name[0] != ".")
    except OSError as error:
        raise unreadable(folder, error) from None


def count_samples(path: Path) -> int:
    return _header(path)[0]


def _header(path: Path) -> tuple[int, int]:
    """The count and the checksum."""
    if not path.is_file():
        raise InputError(f"{file_name(path)} is not a file")
    try:
        with path.open("rb") as file:
            start, size = file.read(HEADER.itemsize), path.stat().st_size
    except OSError as error:
        raise unreadable(path, error) from None
    if len(start) < HEADER.itemsize or not start.startswith(SIGNATURE):
        raise DamagedSamples(f"{file_name(path)} is not a file of labelled positions")
    _, version, count, checksum = np.frombuffer(start, HEADER)[0].tolist()
    if version != VERSION:
        raise InputError(f"{file_name(path)} has format version {version}, and only {VERSION} can be read")
    if size != HEADER.itemsize + count * SAMPLE.itemsize:
        raise _damaged(path)
    return count, checksum


def _damaged(path: Path) -> InputError:
    return DamagedSamples(f"{file_name(path)} is cut short or damaged: generate it again")


def read_samples(paths: Sequence[Path]) -> Samples:
    headers = [_header(path) for path in paths]
    total, start = sum(count for count, _ in headers), 0
    try:
        samples = np.empty(total, SAMPLE)
    except MemoryError:
        raise InputError(
            f"there is no room for {total:,} positions, at {SAMPLE.itemsize} bytes each"
        ) from None
    for path, (count, checksum) in zip(paths, headers, strict=True):
        data = path.read_bytes()[HEADER.itemsize :]
        if zlib.crc32(data) != checksum:
            raise _damaged(path)
        samples.view(np.uint8)[start : start + len(data)] = np.frombuffer(data, np.uint8)
        start += count * SAMPLE.itemsize
    return samples


def read_dataset(folder: Path, only_held_out: bool = False) -> Dataset:
    """The first are held out. They are the games of a run, so hardly a near copy of one is trained on."""
    paths = files_in(folder)
    ends = np.cumsum([0, *map(count_samples, paths)])
    if ends[-1] < HELD_OUT_SHARE:
        raise InputError(f"{file_name(folder)} holds {ends[-1]} labelled positions: generate some first")
    held_out = min(ends[-1] // HELD_OUT_SHARE, MOST_HELD_OUT)
    samples = read_samples(paths[: np.searchsorted(ends, held_out)] if only_held_out else paths)
    return Dataset(samples[held_out:], samples[:held_out])
