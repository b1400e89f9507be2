"""Filling a folder with labelled positions: a file at a time, by several processes."""

import contextlib
import multiprocessing
import os
import random
import signal
import sys
import threading
import zlib
from collections.abc import Generator, Sequence
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NamedTuple

from agentchess.errors import AgentChessError
from agentchess.interrupts import deaf_to_ctrl_c
from agentchess.kernel.memory import network_memory
from agentchess.kernel.searcher import Searcher
from agentchess.training.samples import SUFFIX, count_samples, write_samples
from agentchess.training.teachers import Teacher

TABLE_BYTES = 1 << 20
SMALLEST_LESSON = 100


class Lesson(NamedTuple):
    """One file's worth. Its name is the seed of its games."""

    path: Path
    size: int


def lessons_left(folder: Path, teacher: Teacher, net: str, count: int, seed: int) -> list[Lesson]:
    """Files are written whole, so those that are there are done. Another network plays other games."""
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
    """The last file of a smaller run is made again if more is now wanted of it."""
    return lesson.path.exists() and count_samples(lesson.path) >= 0.75 * lesson.size


def generate(
    lessons: Sequence[Lesson], teacher: Teacher, net: str, workers: int
) -> Generator[None, None, None]:
    """Yields whenever a file is written. The workers end when this does."""
    context, working = multiprocessing.get_context("spawn"), []
    with contextlib.ExitStack() as stack:
        for index in range(min(workers, len(lessons))):
            ours, theirs = context.Pipe(duplex=False)
            worker = context.Process(target=_work, args=(lessons[index::workers], teacher, net, theirs))
            with deaf_to_ctrl_c():
                worker.start()
                stack.callback(worker.join)
                stack.callback(worker.terminate)
            theirs.close()
            working.append(ours)
        while working:
            for report in wait(working):
                assert isinstance(report, Connection)
                try:
                    news = report.recv()
                except EOFError:
                    raise AgentChessError("a worker died; run the same command to go on") from None
                if isinstance(news, str):
                    raise AgentChessError(news)
                if not news:
                    working.remove(report)
                yield


def _work(lessons: Sequence[Lesson], teacher: Teacher, net: str, report: Connection) -> None:
    """Reports how many lessons it has left, or why it failed."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # which ends the teacher's program too
    threading.Thread(target=_end_with_owner, daemon=True).start()
    with contextlib.suppress(BrokenPipeError):  # The owner is gone.
        try:
            network = network_memory(net)
            for done, (path, count) in enumerate(lessons, 1):
                searcher = Searcher(bytearray(TABLE_BYTES), network=network)
                write_samples(path, teacher.lesson(searcher, random.Random(path.stem), count))
                report.send(len(lessons) - done)
        except (AgentChessError, OSError) as error:
            report.send(str(error))
        finally:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)  # An exit in the midst of exiting is noisy.


def _end_with_owner() -> None:
    if owner := multiprocessing.parent_process():
        owner.join()
        os.kill(os.getpid(), signal.SIGTERM)
