"""Filling a folder with labelled positions: a file at a time, by several processes."""

import contextlib
import multiprocessing
import random
import threading
import zlib
from collections.abc import Generator, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple, cast

import psutil

from agentchess.chess.kernel.memory import network_memory
from agentchess.chess.kernel.searcher import Searcher
from agentchess.chess.training.samples import SUFFIX, DamagedSamples, read_samples, write_samples
from agentchess.chess.training.teachers import Teacher
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.interrupts import deaf_to_ctrl_c
from agentchess.core.support.lifeline import exit_with_owner
from agentchess.core.support.programs import kill, offspring

TABLE_BYTES = 1 << 20
SMALLEST_SHARD = 100


class Shard(NamedTuple):
    """One file's worth. Its name is the seed of its games."""

    path: Path
    size: int


def shards_left(folder: Path, teacher: Teacher, net: str, count: int, seed: int) -> list[Shard]:
    """Another network plays other games."""
    player = f"-{zlib.crc32(network_memory(net)):08x}" if net else ""
    shards = [
        Shard(
            folder / f"{teacher.NAME}-{seed}{player}-{number:05}{SUFFIX}",
            max(min(teacher.FILE_SIZE, count - start), SMALLEST_SHARD),
        )
        for number, start in enumerate(range(0, count, teacher.FILE_SIZE))
    ]
    return [shard for shard in shards if not _is_done(shard)]


def _is_done(shard: Shard) -> bool:
    """A damaged file is made again. So is the last file of a smaller run, if more is now wanted of it."""
    try:
        return shard.path.exists() and len(read_samples([shard.path])) >= 0.75 * shard.size
    except DamagedSamples:
        return False


def generate(
    shards: Sequence[Shard], teacher: Teacher, net: str, workers: int
) -> Generator[None, None, None]:
    """Yields whenever a file is written. The workers end when this does."""
    context, working = multiprocessing.get_context("spawn"), []
    with contextlib.ExitStack() as stack:
        for index in range(min(workers, len(shards))):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(shards[index::workers], teacher, net, theirs))
            with deaf_to_ctrl_c():
                worker.start()
                stack.callback(worker.join)
                stack.callback(ours.close)
            theirs.close()
            working.append(ours)
        while working:
            for ready in wait(working):
                report = cast(Connection, ready)
                try:
                    news = report.recv()
                except (EOFError, OSError):
                    raise AgentChessError("a worker died; run the same command to go on") from None
                if isinstance(news, str):
                    raise AgentChessError(news)
                if not news:
                    working.remove(report)
                yield


def _work(shards: Sequence[Shard], teacher: Teacher, net: str, report: Connection) -> None:
    """Reports how many shards it has left, or why it failed. The pipe for that is its lifeline too."""
    writing = threading.Lock()

    def last_job() -> None:
        writing.acquire()
        kill(offspring(psutil.Process()))  # the teacher's program

    exit_with_owner(report.recv_bytes, last_job)
    with contextlib.suppress(OSError):  # The owner is gone.
        try:
            network = network_memory(net)
            for done, (path, count) in enumerate(shards, 1):
                searcher = Searcher(bytearray(TABLE_BYTES), network=network)
                samples = teacher.label_games(searcher, random.Random(path.stem), count)
                with writing:
                    write_samples(path, samples)
                report.send(len(shards) - done)
        except (AgentChessError, OSError) as error:
            report.send(str(error))
