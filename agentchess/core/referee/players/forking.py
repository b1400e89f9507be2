"""A host that serves one player after another, each in a fresh copy of itself.

A copy is ready in milliseconds, where Python and the game's modules take about a second to load.
"""

import contextlib
import ctypes
import gc
import importlib
import os
import signal
import sys
from collections.abc import Callable

CAN_FORK = sys.platform == "linux"
"""Elsewhere, the system's own libraries do not survive it."""

_WORTH_KEEPING = ("agentchess.", "thespian.", "chess", "numpy")
_PR_SET_PDEATHSIG = 1
_exit = os._exit


def serve_in_copies(serve: Callable[[], bool]) -> None:
    """`serve` says whether another player follows. If not, this process ends as its copy did."""
    while sys.platform == "linux":
        gc.freeze()  # Or each copy's collector would touch, and so copy, all the memory.
        reading, writing = os.pipe()
        if not (pid := os.fork()):
            os.close(reading)
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
            known = set(sys.modules)
            if serve():
                new = [name for name in sys.modules.keys() - known if name.startswith(_WORTH_KEEPING)]
                os.write(writing, " ".join(["agentchess", *sorted(new)]).encode()[:60_000])
            _exit(0)
        os.close(writing)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        os.set_blocking(reading, False)  # A process that the copy started may still hold the other end.
        with os.fdopen(reading, "rb", buffering=0) as pipe:
            modules = (pipe.read(60_000) or b"").decode().split()
        if status < 0:
            os.kill(os.getpid(), -status)
        if not modules:
            _exit(abs(status))
        for name in modules:
            with contextlib.suppress(Exception):
                importlib.import_module(name)
