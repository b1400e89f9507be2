"""`agentchess uci`: the agents as an engine for other chess programs."""

import contextlib
import importlib
import os
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial

import click

from agentchess.chess.uci.session import LONGEST_LINE, Session
from agentchess.cli import options


@click.command("uci")
@options.team_options("lookahead")
def command(mind: str, actors: str, seed: int) -> None:
    """Speak UCI on standard input and output."""
    if sys.platform == "win32":  # Another thread's first import of it can hang while this one reads a pipe.
        importlib.import_module("numpy")
    Session(_private_output(), mind, actors, seed).run(_input_lines())


def _private_output() -> Callable[[str], None]:
    """Keeps standard output for the protocol. Whatever else is printed goes to standard error."""
    sys.stdout.flush()
    protocol, lock = os.dup(1), threading.Lock()
    os.dup2(2, 1)

    def say(text: str) -> None:
        data = f"{text}\n".encode(errors="replace")
        # If the reader has left, the end of the input follows.
        with lock, contextlib.suppress(OSError):
            while data:
                data = data[os.write(protocol, data) :]

    return say


def _input_lines() -> Iterator[str]:
    """Of a line past the limit, only enough is kept to show that it is too long."""
    read = partial(sys.stdin.buffer.readline, LONGEST_LINE + 1)
    for line in iter(read, b""):
        rest = line
        while len(rest) > LONGEST_LINE and not rest.endswith(b"\n"):
            rest = read()
        yield line.decode("latin-1" if len(line) > LONGEST_LINE else "utf-8-sig", "surrogateescape")
