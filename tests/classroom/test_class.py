"""A class's tournament and `check`, through real processes."""

import csv
import json
import os
import re
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

import agentchess
from agentchess import ctf
from agentchess.cli import main
from agentchess.cli.games import frontend_of
from agentchess.core.record import Log
from agentchess.core.referee.classroom import logs
from agentchess.core.referee.classroom.roll import Roll
from agentchess.core.referee.players import confinement, forking
from agentchess.ctf.game import CaptureTheFlag
from tests.classroom.test_folder import agent, hand_in

CLASS = {
    "=1+1.py": agent("print('x' * 3000); return 'south'"),
    "Ana María/agent.py": agent("print(helpers.WORD); return 'north'", "import helpers"),
    "Ana María/helpers.py": "WORD = open('word.txt').read()\n",
    "Ana María/word.txt": "ana's secret",
    "bo/agent.py": agent("return helpers.think()", "import helpers"),
    "bo/helpers.py": "def think():\n    raise KeyError('bo_secret')\n",
    "asks.py": "print('hello')\ninput()\n",
    "quits.py": "import os\nos._exit(0)\n",
    "README": "",
}
LIMITS = 1, 8, 60
"""Seconds. A busy machine may not reach a file's line within the first, and then the next is tried."""
COMMAND = ["ctf", "tournament", "class", "--map", "empty", "--max-plies", "8", "--timeout", "60"]


def run(*words):
    with pytest.raises(SystemExit) as stop:
        main([str(word) for word in words])
    return stop.value.code


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    hand_in((home := tmp_path_factory.mktemp("course")) / "class", CLASS)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        assert run(*COMMAND) == 0
    return home


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def marks(home):
    with (home / "tournament.csv").open(encoding="utf-8") as file:
        return [(row["player"], row["rank"], row["points"], row["left_out"]) for row in csv.DictReader(file)]


def log_of(home, name):
    return (home / "tournament-logs" / f"{name}.log").read_text(encoding="utf-8")


def test_the_teacher_gets_a_row_for_each_student(finished):
    assert sorted(marks(finished)) == [
        ("'=1+1", "1", "2.0", ""),
        ("Ana María", "1", "2.0", ""),
        (
            "asks",
            "",
            "0.0",
            "asks.py, line 2: EOFError: EOF when reading a line; nobody is there to answer input()",
        ),
        ("bo", "3", "0.0", ""),
        ("quits", "", "0.0", "quits.py, line 2: it exited with status 0"),
    ]
    assert not list((finished / "class").rglob("__pycache__"))


def test_a_log_has_its_own_student_s_output_and_tracebacks_and_no_other_s(finished):
    ana, bo, loud = (log_of(finished, name) for name in ("Ana María", "bo", "=1+1"))
    assert (
        "| ana's secret" in ana and ana.count("\nGame ") == 4 and "rank 1 of 3; points: 2 in 4 games" in ana
    )
    assert "crash: helpers.py, line 2: KeyError: 'bo_secret' (4 times)" in bo
    assert bo.count('File "agent.py", line 5, in act') == 1
    assert "bo_secret" not in ana + loud and "ana's" not in bo + loud and str(finished) not in bo
    assert loud.count("[cut after 4,000 bytes]") == 4 and len(loud) < 18_000
    assert "Left out: asks.py, line 2" in log_of(finished, "asks") and "| hello" in log_of(finished, "asks")


def test_the_results_open_with_those_left_out():
    result = agentchess.read_results(Path(__file__).with_name("class-2.jsonl"))
    assert result.standings["points"] == [2, 2, 0, 0, 0]
    assert result.left_out["name"] == ["", "asks", "quits"]


def test_resuming_keeps_the_players_and_completes_the_logs(finished, home, capsys):
    shutil.copytree(finished, home, dirs_exist_ok=True)
    lines = (home / "tournament.jsonl").read_text().splitlines(keepends=True)
    (home / "tournament.jsonl").write_text("".join(lines[:-1]))
    (home / "tournament-logs" / "bo.log").unlink()
    hand_in(home / "class", {"asks.py": agent("return 'south'"), "late.py": agent("return 'west'")})
    assert run(*COMMAND) == 2
    assert "tournament.csv exists" in capsys.readouterr().err
    assert run(*COMMAND, "--resume") == 0
    assert "tournament.csv differs from these standings, and is kept" in capsys.readouterr().err
    assert marks(home) == marks(finished)
    assert run(*COMMAND, "--resume", "--force") == 0
    assert marks(home) == [*marks(finished), ("late", "", "0.0", "it came after the tournament had begun")]
    assert log_of(home, "Ana María") == log_of(finished, "Ana María")
    assert log_of(home, "bo").count("\nGame ") == 4


def test_a_log_stops_growing_but_for_its_games(finished, tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MOST_PRINTED", 150)
    book = logs.Logbook(tmp_path, ["bo", "BO", "a/b"])
    book.open(CaptureTheFlag(), Roll(), resume=False)
    for record in agentchess.read_results(finished / "tournament.jsonl")._records:
        book.add(replace(record, logs=(Log("\x1b" + "y" * 99),) * 2))
    text = (tmp_path / "bo.log").read_text(encoding="utf-8")
    assert (text.count("y" * 99), text.count("\nGame "), text.count("no more of this")) == (2, 4, 1)
    assert "\x1b" not in text
    assert sorted(each.name for each in tmp_path.iterdir()) == ["BO ~2.log", "a_b.log", "bo.log"]


def test_a_match_says_in_one_line_why_a_file_does_not_load(home, capsys):
    hand_in(home, {"mine.py": "import os\n\nos._exit(0)"})
    assert run("ctf", "match", "mine.py", "random") == 2
    assert re.fullmatch("agentchess: .*mine.py, line 3: it exited with status 0\n", capsys.readouterr().err)


def test_a_match_names_the_line_at_which_a_file_is_still_loading(home, capsys):
    hand_in(home, {"mine.py": "import time\ntime.sleep(600)"})

    def is_named(seconds):
        assert run("ctf", "match", "mine.py", "random", "--load-timeout", seconds) == 2
        cause = f"mine.py, line 2: the file is still loading after {seconds} s\n"
        return capsys.readouterr().err.endswith(cause)

    assert any(map(is_named, LIMITS))


def test_check_names_the_line_that_returned_nonsense(home, capsys):
    hand_in(
        home,
        {"mine.py": agent("if p.has_flag:\n            return 'west'\n        return 'up'\n        pass")},
    )
    assert run("ctf", "check", "mine.py", "--max-plies", 4, "--timeout", 60, "--json") == 1
    (problem,) = json.loads(capsys.readouterr().out)["problems"]
    assert problem.startswith("illegal move: mine.py, line 7: Mine.act returned 'up'")


def test_check_names_the_line_at_which_a_chess_agent_hangs(home):
    mine = "class Mine(agentchess.Agent):\n  def opinion(self, view):\n    time.sleep(600)"
    hand_in(home, {"mine.py": f"import time, agentchess\n{mine}"})
    problems = (agentchess.check("mine.py", timeout=seconds).problems[0] for seconds in LIMITS)
    assert any(each.startswith("hang: mine.py, line 4: ") for each in problems)


@pytest.mark.skipif(not forking.CAN_FORK, reason="only on Linux does a host fork")
def test_a_chess_agent_that_crashes_hears_each_end_and_costs_no_new_host(home):
    mine = """import os, agentchess
class Mine(agentchess.Agent):
    def opinion(self, view):
        raise KeyError
    def end_game(self, reward, memory):
        memory.setdefault(self.address, []).append((reward, os.getppid()))
"""
    hand_in(home / "class", {"mine.py": mine})
    result = agentchess.tournament("class", "random", games=2, timeout=60, progress=False)
    assert result.standings["faults_crash"] == [0, 2]
    heard = [each for name, ends in result.memories["mine"].items() if "king" in name for each in ends]
    assert len(heard) == 2 and len(set(heard)) == 1


def test_tune_runs_a_file_only_in_its_hosts_and_seeds_numpy_for_it(home):
    top = "import os, numpy, agentchess\nopen(f'{os.getpid()}.ran', 'w').close()"
    mine = agent("return str(numpy.random.choice(['north', 'south', 'east', 'west']))", top)
    hand_in(home, {"mine.py": f"{mine}    idle = agentchess.option(0, 'it does nothing', low=0, high=1)"})
    sizes = {"points": 2, "rounds": 1, "games": 2, "final_games": 2, "max_plies": 16, "progress": False}
    result = agentchess.tune("mine.py", {"idle": (0, 1)}, against="random", game="ctf", **sizes)
    assert list(home.glob("*.ran")) and not (home / f"{os.getpid()}.ran").exists()
    actions = result.moves["action"]
    assert actions[:32] == actions[32:64]


@pytest.mark.parametrize(
    ("options", "memory", "seconds"),
    [
        ({}, 0, None),
        ({"memory": 50, "load_timeout": 5}, 50, 5),
        ({"classroom": True}, 1024, 20),
        ({"classroom": True, "memory": 0}, 0, 20),
    ],
)
def test_only_a_class_is_capped_unasked(options, memory, seconds):
    caps = frontend_of("chess").take(dict(options)).caps()
    assert (caps.memory, caps.load_timeout) == (memory, seconds)


def test_check_passes_a_sound_agent_and_leaves_no_process():
    before = set(psutil.Process().children())
    result = agentchess.check(Path(__file__).parents[2] / "examples" / "timid.py", max_plies=4, timeout=60)
    assert result and str(result).endswith("timid.py passed.")
    assert not [each for each in set(psutil.Process().children()) - before if ".host" in str(each.cmdline())]


@pytest.mark.parametrize(
    ("base", "own", "game"),
    [(agentchess.Agent, "chess", "risk"), (agentchess.Mind, "chess", "ctf"), (ctf.Agent, "ctf", "chess")],
)
def test_what_is_written_for_another_game_is_told_so(base, own, game):
    (problem,) = agentchess.check(type("Mine", (base,), {}), game=game).problems
    assert problem.startswith(f"Mine is written for {own}, and not for {game}")


def test_check_tells_a_missing_file_from_a_wrong_one(home):
    hand_in(home, {"mine.ipynb": "{}"})
    assert (run("risk", "check", "mine.ipynb"), run("stratego", "check", "absent.py")) == (1, 2)


@pytest.mark.parametrize("from_within", [True, False])
def test_memory_is_capped(home, monkeypatch, from_within):
    if from_within and sys.platform != "linux":
        pytest.skip("only on Linux does a process cap itself")
    monkeypatch.setattr(confinement, "CAPS_ITSELF", from_within)
    monkeypatch.setattr(forking, "CAN_FORK", from_within)
    hand_in(home, {"mine.py": agent("return bytearray(200 * 2**20)")})
    result = agentchess.check(
        "mine.py", game="ctf", memory=100 if from_within else 1, max_plies=4, timeout=60
    )
    wanted = "mine.py, line 5: MemoryError (the limit is 100 MB)" if from_within else "the limit of 1 MB"
    assert wanted in result.problems[0]
