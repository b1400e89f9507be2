"""Games in other processes: local workers, a Dask cluster, and what is left when the referee dies."""

import contextlib
import json
import os
import signal
import sys

import psutil
import pytest

from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.rules import Chess
from agentchess.core.referee import cluster
from agentchess.core.referee.entrant import read_entrant
from agentchess.core.referee.fixture import Fixture
from agentchess.core.support.errors import AgentChessError
from tests.chess.referee.helpers import alive, fake, lines_in, running, until
from tests.command import printed

OPTIONS = ["--games", 16, "--max-plies", 8, "--seed", 3, "--json"]

# Dask's defaults would listen on every interface.
DASK = """
import asyncio, sys
from distributed import Scheduler, Worker

async def main():
    local = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    node = Worker(sys.argv[1], nthreads=1, **local) if sys.argv[1:] else Scheduler(**local)
    async with node:
        print(node.address, flush=True)
        await node.finished()

asyncio.run(main())
"""


def match(gate):
    """Each worker stops in its third game until the file `gate` exists, so that it can be killed there."""
    return ["match", "random", fake("gated", gate), *OPTIONS]


def is_player(process):
    return any(word.endswith((".host", "fake_engine.py")) for word in process.cmdline())


@pytest.fixture(scope="module")
def alone():
    games = json.loads(printed(*match(gate=__file__)))["games"]
    assert len({game["fen"] for game in games}) == 16
    return games


def test_local_workers_play_the_same_games_even_if_one_is_killed(alone, tmp_path):
    results, gate = tmp_path / "results", tmp_path / "gate"
    with running(*match(gate), "--concurrency", 2, "--results", results) as referee:
        until(lambda: lines_in(results) == 1 + 4)
        children = psutil.Process(referee.pid).children()
        next(child for child in children if "--multiprocessing-fork" in child.cmdline()).kill()
        gate.touch()
        text, errors = referee.communicate(timeout=120)
    assert json.loads(text)["games"] == alone, errors


def test_a_cluster_loses_no_game_with_a_worker(alone, tmp_path):
    pytest.importorskip("distributed")
    results, gate = tmp_path / "results", tmp_path / "gate"
    env = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    with contextlib.ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("w"))

        def node(*arguments):
            return stack.enter_context(
                running(*arguments, command=[sys.executable, "-c", DASK], stderr=log, env=env)
            )

        scheduler = node()
        address = scheduler.stdout.readline().strip()
        doomed, survivor = workers = node(address), node(address)
        assert all(worker.stdout.readline() for worker in workers)
        referee = stack.enter_context(running(*match(gate), "--cluster", address, "--results", results))

        until(lambda: lines_in(results) == 1 + 4)
        sockets = [psutil.Process(each.pid).net_connections() for each in (scheduler, *workers, referee)]
        players = psutil.Process(doomed.pid).children()
        doomed.kill()
        assert players
        assert {each.laddr.ip for some in sockets for each in some} == {"127.0.0.1"}
        gate.touch()
        text, errors = referee.communicate(timeout=120)
        assert json.loads(text)["games"] == alone, errors

        players += [child for child in psutil.Process(survivor.pid).children() if is_player(child)]
        until(lambda: not alive(players), 5)


@pytest.mark.parametrize(
    ("concurrency", "number"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGKILL)]
)
def test_no_process_outlives_the_referee(tmp_path, concurrency, number):
    arguments = ["match", fake("stubborn", tmp_path), "random", "--games", 4, "--concurrency", concurrency]
    with running(*arguments) as referee:
        until(lambda: len(list(tmp_path.iterdir())) == concurrency)
        family = psutil.Process(referee.pid).children(recursive=True)
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if number == signal.SIGINT else os.kill)(referee.pid, number)
        text, errors = referee.communicate(timeout=30)
    assert len(family) >= 4 * concurrency
    until(lambda: not alive(family), 10)
    assert not text
    if number == signal.SIGINT:
        assert (referee.returncode, errors.strip()) == (130, "agentchess: interrupted")


def test_a_worker_refuses_a_mind_whose_file_is_not_the_referees(tmp_path):
    (mine := tmp_path / "mine.py").write_text("# first")
    entrant = read_entrant(Chess(), str(mine))
    original = cluster._original(Chess(), entrant)
    mine.write_text("# second")
    with pytest.raises(AgentChessError, match="differs from the one on this machine"):
        cluster._play(
            Fixture(Chess(), "test", 1, (entrant, entrant), Opening()), [original], "run", str(tmp_path)
        )
