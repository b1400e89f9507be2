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
SMALLEST_LESSON = 100


class Lesson(NamedTuple):
    """One file's worth. Its name is the seed of its games."""

    path: Path
    size: int


def lessons_left(folder: Path, teacher: Teacher, net: str, count: int, seed: int) -> list[Lesson]:
    """Another network plays other games."""
    player = f"-{zlib.crc32(network_memory(net)):08x}" if net else ""
    lessons = [
        Lesson(
            folder / f"{teacher.NAME}-{seed}{player}-{number:05}{SUFFIX}",
            max(min(teacher.LESSON, count - start), SMALLEST_LESSON),
        )
        for number, start in enumerate(range(0, count, teacher.LESSON))
    ]
    return [lesson for lesson in lessons if not _is_done(lesson)]


def _is_done(lesson: Lesson) -> bool:
    """A damaged file is made again. So is the last file of a smaller run, if more is now wanted of it."""
    try:
        return lesson.path.exists() and len(read_samples([lesson.path])) >= 0.75 * lesson.size
    except DamagedSamples:
        return False


def generate(
    lessons: Sequence[Lesson], teacher: Teacher, net: str, workers: int
) -> Generator[None, None, None]:
    """Yields whenever a file is written. The workers end when this does."""
    context, working = multiprocessing.get_context("spawn"), []
    with contextlib.ExitStack() as stack:
        for index in range(min(workers, len(lessons))):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(lessons[index::workers], teacher, net, theirs))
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


def _work(lessons: Sequence[Lesson], teacher: Teacher, net: str, report: Connection) -> None:
    """Reports how many lessons it has left, or why it failed. The pipe for that is its lifeline too."""
    writing = threading.Lock()

    def last_job() -> None:
        writing.acquire()
        kill(offspring(psutil.Process()))  # the teacher's program

    exit_with_owner(report.recv_bytes, last_job)
    with contextlib.suppress(OSError):  # The owner is gone.
        try:
            network = network_memory(net)
            for done, (path, count) in enumerate(lessons, 1):
                searcher = Searcher(bytearray(TABLE_BYTES), network=network)
                samples = teacher.lesson(searcher, random.Random(path.stem), count)
                with writing:
                    write_samples(path, samples)
                report.send(len(lessons) - done)
        except (AgentChessError, OSError) as error:
            report.send(str(error))
