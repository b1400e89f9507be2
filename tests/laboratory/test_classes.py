import subprocess
import sys
import threading

import nbclient
import nbformat
import pytest
from traitlets.config import Config

import agentchess
from agentchess import ctf

WALKER = """
class Walker(agentchess.ctf.Agent):
    def act(self, percept):
        return {!r}
"""
PROTOCOL = """
from dataclasses import dataclass
import chess

@dataclass(frozen=True)
class Note(agentchess.Message):
    rank: int = 0

class Voter(agentchess.PieceMind):
    def answer(self, question):
        return Note(chess.square_rank(self.me.square))

class Poll(agentchess.Mind):
    bonus = agentchess.option(0, "added to each score")

    def recruit(self, me):
        return Voter(me)

    def deliberate(self, army, question):
        (note,) = (yield army.ask(Note())).values()
        return agentchess.Ranking([agentchess.Candidate(question.moves[0], note.rank + self.bonus)])

board = chess.Board("4k3/8/8/8/8/K7/8/8 w - - 0 1")
for actors in "inline", "processes":
    with agentchess.Engine(agentchess.player(Poll, bonus=3), actors=actors) as engine:
        print(engine.decide(board).choice.score)
"""
PLAY = """
result = agentchess.match(Walker, "random", game="ctf", max_plies=4)
print({row["action"] for row in result.moves if row["player"] == "Walker"})
"""


def test_in_a_jupyter_kernel(tmp_path, monkeypatch):
    for name in "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
        monkeypatch.setenv(name, str(tmp_path))
    cells = [
        "import agentchess, agentchess.ctf" + WALKER.format("north") + PLAY,
        WALKER.format("south") + PLAY,
        "result",
        PROTOCOL,
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    config = Config({"KernelManager": {"ip": "127.0.0.1"}})
    nbclient.NotebookClient(notebook, config=config, resources={"metadata": {"path": tmp_path}}).execute()
    printed = ["".join(each.get("text", "") for each in cell.outputs) for cell in notebook.cells]
    assert printed == ["{'north'}\n", "{'south'}\n", "", "5.0\n5.0\n"]
    assert "Walker - random: 0.5 - 0.5" in notebook.cells[2].outputs[0].data["text/html"]


def test_a_script_needs_no_guard_and_may_import_its_agent(tmp_path):
    (tmp_path / "mine.py").write_text("import agentchess.ctf" + WALKER.format("east"))
    script = "import agentchess\nfrom mine import Walker" + PLAY.replace(
        "max_plies", "concurrency=2, max_plies"
    )
    (tmp_path / "script.py").write_text(script)
    done = subprocess.run(
        [sys.executable, tmp_path / "script.py"], capture_output=True, text=True, check=False
    )
    assert (done.stdout, done.stderr) == ("{'east'}\n", "")


def test_teammates_share_no_variable_and_a_changed_class_is_not_resumed(tmp_path):
    def counter(first):
        class Counter(ctf.Agent):
            calls = 0

            def act(self, percept):
                Counter.calls += 1
                return self.first if Counter.calls == 1 else "wait"

        Counter.first = first
        return Counter

    options = {"game": "ctf", "max_plies": 4, "results": tmp_path / "r.jsonl", "resume": True}
    result = agentchess.match(counter("north"), "random", **options)
    assert result.moves["action"][::2] == ["north", "north"]
    assert agentchess.match(counter("north"), "random", **options).moves == result.moves
    with pytest.raises(agentchess.InputError, match="its code has changed"):
        agentchess.match(counter("south"), "random", **options)


def test_a_class_that_cannot_travel_is_refused_in_one_line():
    class Locked(ctf.Agent):
        lock = threading.Lock()

    with pytest.raises(agentchess.InputError, match="Locked cannot go to another process"):
        agentchess.match(Locked, "random", game="ctf")


def test_tuning_a_class_on_a_cluster():
    distributed = pytest.importorskip("distributed")

    class Runner(ctf.Agent):
        haste = agentchess.option(0.0, "the chance of a step")

        def act(self, percept):
            return "east" if self.random.random() < self.haste else "wait"

    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    options = {"game": "ctf", "points": 2, "rounds": 1, "games": 2, "final_games": 2, "max_plies": 4}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        address = cluster.scheduler_address
        result = agentchess.tune(Runner, {"haste": (0, 1)}, against="random", cluster=address, **options)
    actions = {(row["series"], row["action"]) for row in result.moves if row["player"] != "random"}
    assert actions >= {("round 1: haste=0", "wait"), ("round 1: haste=1", "east")}
    assert (len(actions), result.complete) == (3, True)
