import os
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import chess
import psutil
import pytest

from agentchess import Engine
from agentchess.core.actors.folder import PREFIX, Folder
from tests.command import run

FEW_PIECES = "4k3/3p4/8/8/8/8/4P3/1N2K3 w - - 0 1"
OTHERS = 3  # the supervisor, and Thespian's admin and logger


def is_actor(process):
    try:
        return "--multiprocessing-fork" in process.cmdline()
    except psutil.NoSuchProcess:
        return False


def alive(processes):
    def running(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 15
    while any(map(running, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return list(filter(running, processes))


def test_processes_rank_as_inline_actors_do_and_the_captured_exit():
    board = chess.Board("r1q1k3/8/8/8/8/7P/P1P5/R3K1N1 w Qq - 0 1")
    before = set(psutil.Process().children(recursive=True))

    def actors():
        family = set(psutil.Process().children(recursive=True)) - before
        return [each for each in family if is_actor(each)]

    with Engine(seed=7) as inline, Engine(seed=7, actors="processes") as processes:
        processes.muster(board)
        mustered = actors()
        assert len(mustered) == 6 + OTHERS
        for _ in range(3):
            decision = processes.decide(board)
            assert decision.to_dict()["ranking"] == inline.decide(board).to_dict()["ranking"]
            board.push(decision.move)
            board.push(max(board.legal_moves, key=board.is_capture))
        assert processes.roster(chess.WHITE) == inline.roster(chess.WHITE)
        survivors = len(processes.roster(chess.WHITE))
        assert survivors < 6
        deadline = time.monotonic() + 15
        while len(actors()) > survivors + OTHERS and time.monotonic() < deadline:
            time.sleep(0.05)
        assert len(actors()) == survivors + OTHERS
    assert not alive(mustered)
    assert not set(mustered) & set(psutil.Process().children())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_the_program_and_no_socket_is_opened(tmp_path, ending):
    working, temporary = tmp_path / "working", tmp_path / "temporary"
    working.mkdir()
    temporary.mkdir()
    arguments = ["trace", "--actors", "processes", "--fen", FEW_PIECES, "--plies", "10000"]
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "agentchess", *arguments],
        cwd=working,
        env=os.environ | {"TMPDIR": str(temporary)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as program:
        next(line for line in program.stdout if "black.supervisor" in line)
        family = [psutil.Process(program.pid), *psutil.Process(program.pid).children(recursive=True)]
        assert len(family) >= 8
        assert not [socket for process in family for socket in process.net_connections("all")]
        # A terminal sends Ctrl-C to the whole group.
        (os.killpg if ending == signal.SIGINT else os.kill)(program.pid, ending)
        _, complaints = program.communicate(timeout=30)
    assert not alive(family)
    assert not list(working.iterdir()) and not list(temporary.iterdir())
    if ending == signal.SIGINT:
        assert (program.returncode, complaints.strip()) == (130, "agentchess: interrupted")


@pytest.mark.parametrize("victim", ["piece", "supervisor"])
def test_an_actor_that_is_killed_as_it_starts_is_replaced_without_waiting_for_a_deadline(victim):
    def kill_one():
        """The admin starts its logger first."""
        while True:
            for admin in filter(is_actor, psutil.Process().children()):
                for supervisor in sorted(admin.children(), key=psutil.Process.create_time)[1:]:
                    for actor in supervisor.children() if victim == "piece" else [supervisor]:
                        return actor.kill()
            time.sleep(0.005)

    with Engine(actors="processes", deadline=600) as engine, ThreadPoolExecutor(1) as pool:
        killing = pool.submit(kill_one)
        with pytest.warns(RuntimeWarning, match="was replaced"):
            assert engine.decide(chess.Board(FEW_PIECES)).move
        killing.result()


def test_only_abandoned_folders_are_swept_up(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    used, abandoned = Folder(), tmp_path / f"{PREFIX}old"
    abandoned.mkdir()
    for path in (used.path, abandoned):
        os.utime(path, (0, 0))
    Folder().remove()
    assert list(map(str, tmp_path.iterdir())) == [used.path]
    used.remove()


def test_giving_up_says_one_line_while_replacements_are_still_starting(tmp_path):
    (tmp_path / "bad.py").write_text(
        "from agentchess import Agent\nclass A(Agent):\n    def opinion(self, view):\n        return 1 / 0\n"
    )
    done = run("move", "--mind", tmp_path / "bad.py", "--actors", "processes", "--fen", FEW_PIECES)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and "bad.py, line 4" in line
