"""No process of ours outlives its owner.

A lifeline is a pipe whose writing end only the owner holds. It reads as ended when the owner closes it or
dies, however that happens.
"""

import contextlib
import os
import threading
from collections.abc import Callable
from typing import BinaryIO


def exit_with_owner(read_lifeline: Callable[[], object], last_job: Callable[[], None] = lambda: None) -> None:
    """`read_lifeline` waits for the pipe's end. This process then does its last job, and exits."""

    def watch() -> None:
        try:
            with contextlib.suppress(EOFError, OSError):
                read_lifeline()
            last_job()
        finally:
            os._exit(0)

    threading.Thread(target=watch, name="lifeline", daemon=True).start()


def take_stdin() -> BinaryIO:
    """The pipe from the owner, where nothing else reads it.

    On Windows, loading a library can hang for as long as another thread waits on the standard input.
    """
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return os.fdopen(pipe, "rb")
