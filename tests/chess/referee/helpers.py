import contextlib
import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import chess
import psutil

from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.rules import Chess
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions, Fixture
from tests.command import COMMAND

# The tests start hundreds of engines, and without `site` each takes a third less time.
os.environ["FAKE_ENGINE_LIBRARY"] = str(Path(chess.__file__).parents[1])
FAKE_ENGINE = [sys.executable, "-S", str(Path(__file__).with_name("fake_engine.py"))]


def fake(behaviour="sound", argument="", protocol="uci"):
    command = [*FAKE_ENGINE, behaviour, str(argument)]
    return f"{protocol}:{shlex.join(command)}@name={behaviour}"


def fixture(number, entrants, conditions, opening=Opening(), game=Chess()):  # noqa: B008
    return Fixture(game, "test", number, tuple(entrants), opening, conditions)


def play(white, black, games=1, opening=Opening(), actors="inline", win=None, draw=None, **conditions):  # noqa: B008
    """Games with the same colours, and the same processes."""
    game, conditions = Chess(win, draw), Conditions(**{"max_plies": 6} | conditions)
    entrants = read_entrants(game, [white, black], actors)
    with Arena() as arena:
        arena.admit(game, entrants, conditions.limits)
        return list(
            arena.play(fixture(number + 1, entrants, conditions, opening, game) for number in range(games))
        )


def moves(record):
    return [ply.move for ply in record.plies]


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def alive(processes):
    def lives(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    return list(filter(lives, processes))


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


@contextlib.contextmanager
def running(*arguments, command=COMMAND, **options):
    pipe = subprocess.PIPE
    options = {"stdout": pipe, "stderr": pipe, "text": True, "start_new_session": True} | options
    with subprocess.Popen([*command, *map(str, arguments)], **options) as process:
        try:
            yield process
        finally:
            process.kill()
