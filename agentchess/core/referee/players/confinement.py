"""What a host does before it runs a user's file. It guards against accidents, and not against malice."""

import contextlib
import math
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NoReturn

import psutil

from agentchess.core.plugins.specs import split_spec
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.players.lines import WAKE_SECONDS
from agentchess.core.support.mistakes import is_users, users_line
from agentchess.core.support.paths import at_home

CAPS_ITSELF = sys.platform == "linux"
"""Elsewhere the referee watches a host's memory."""
MEGABYTE = 2**20


def cap_memory(megabytes: int) -> None:
    """Past so many more than it has now, this process gets a `MemoryError`."""
    if sys.platform == "linux":
        import resource

        most = psutil.Process().memory_info().data + megabytes * MEGABYTE
        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or most < hard:
            resource.setrlimit(resource.RLIMIT_DATA, (most, hard))


def move_in(entrant: Entrant) -> Entrant:
    """The file finds its data and its modules beside it, as it did where it was written."""
    name, options = split_spec(entrant.target)
    path = at_home(name).resolve()
    sys.dont_write_bytecode = True
    sys.path.append(str(path.parent))
    if options:  # They may name files from where the user stands.
        return entrant
    with contextlib.suppress(OSError):
        os.chdir(path.parent)
    return replace(entrant, target=str(path))


def seed_dice(seed: int) -> None:
    """For a user's agent that rolls its own."""
    random.seed(seed)
    if (numpy := sys.modules.get("numpy")) is not None:  # It loads its `random` only at the first use.
        numpy.random.seed(seed % 2**32)


def report_exits(report: Callable[[str], None]) -> None:
    """`os._exit` raises nothing, so this is the only way to learn its line."""
    leave, pid = os._exit, os.getpid()

    def reporting_exit(status: int) -> NoReturn:
        if os.getpid() == pid and (place := users_line(traceback.extract_stack())):
            report(f"{place}: it exited with status {status}")
        leave(status)

    vars(os)["_exit"] = reporting_exit


class Lookout:
    """Says where the user's code stands when a move takes long, as the referee may have to end it."""

    def __init__(self, report: Callable[[str], None]) -> None:
        self.due = math.inf
        self._report = report
        threading.Thread(target=self._watch, name="lookout", daemon=True).start()

    def _watch(self) -> None:
        while True:
            time.sleep(WAKE_SECONDS / 2)
            if time.monotonic() > self.due:
                stacks = map(traceback.extract_stack, sys._current_frames().values())
                if place := next(
                    filter(None, (users_line(each) for each in stacks if any(map(is_users, each)))), None
                ):
                    self.due = math.inf
                    self._report(place)


@contextlib.contextmanager
def time_limit(seconds: float, overdue: Callable[[str | None], None]) -> Iterator[Callable[[], None]]:
    """`overdue` is told the user's line, even one that waits in a call. The block may lift the limit."""
    thread = threading.get_ident()
    timer = threading.Timer(
        seconds, lambda: overdue(users_line(traceback.extract_stack(sys._current_frames()[thread])))
    )
    timer.daemon = True
    timer.start()
    try:
        yield timer.cancel
    finally:
        timer.cancel()
