"""Runs the `agentchess` command as a user would.

`run` and `output` start a process, which costs up to two seconds in imports. Each command has tests
that do so. Where the process is not what is tested, `call`, `printed` and `refusal` need none.
"""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
from unittest import mock

import pytest

from agentchess.cli import main

COMMAND = [sys.executable, "-m", "agentchess"]


def run(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )


def call(*arguments, cwd=".", input=""):
    """Like `run`, in this process."""
    with (
        contextlib.chdir(cwd),
        mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(input.encode()), encoding="utf-8")),
        _captured("stdout", 1) as stdout,
        _captured("stderr", 2) as stderr,
        pytest.raises(SystemExit) as end,
    ):
        main(list(map(str, arguments)))
    return subprocess.CompletedProcess(arguments, end.value.code, stdout.getvalue(), stderr.getvalue())


@contextlib.contextmanager
def _captured(name, descriptor):
    """By the descriptor, so that what the players' processes print is seen too."""
    text, saved = io.StringIO(), os.dup(descriptor)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as file:
        os.dup2(file.fileno(), descriptor)
        try:
            stream = open(descriptor, "w", buffering=1, encoding="utf-8", closefd=False)  # noqa: SIM115
            with mock.patch.object(sys, name, stream):
                yield text
            stream.flush()
        finally:
            os.dup2(saved, descriptor)
            os.close(saved)
        file.seek(0)
        text.write(file.read())


def output(*arguments, by=run, **options):
    done = by(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def printed(*arguments, **options):
    return output(*arguments, by=call, **options)


def refusal(*arguments, by=call, **options):
    """The one line with which bad input is turned away."""
    done = by(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    (line,) = done.stderr.splitlines()
    return line
