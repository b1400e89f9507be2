"""The agent that learns and the study of message loss, both run small."""

import csv
import random
import runpy
import sys
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest
from traitlets.config import Config

import agentchess
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.choice import choose_map

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = "[each._replace(rules=each.rules | {'max_plies': 4}, losses=[0.5]) for each in message_loss.CURVES]"


def test_the_learner_learns_from_nothing_to_win():
    """Its hooks are called directly, as actors would take five times as long."""
    example, dice, memory, wins = runpy.run_path(str(EXAMPLES / "ctf_learner.py")), random.Random(1), {}, []
    for number in range(180):
        state = CaptureTheFlag().start(0, choose_map("random:5-7", number, 2))
        team = {seat: example["Learner"]() for seat in (0, 2)}
        for agent in team.values():
            vars(agent).update(
                random=dice, rate=agent.rate.default, discount=agent.discount.default, weights=""
            )
            agent.start_game(memory)
        while (seat := state.to_act) is not None:
            state.apply(team[seat].act(state.observe(seat)) if seat in team else dice.choice(example["WAYS"]))
        wins.append(state.outcome.places == (1, 2))
        for agent in team.values():
            agent.end_game(wins[-1], memory)
    assert sum(wins[:10]) <= 2 and sum(wins[-30:]) >= 12
    weights = dict(zip(example["THINGS"], memory["weights"], strict=True))
    assert weights["their_flag"][0] > 0.5 and weights["our_base"][1] > 0.5 and weights["obstacle"].max() < 0


def test_the_learner_saves_its_curve_and_weights_that_play_in_a_match(tmp_path, monkeypatch, capsys):
    script, weights = EXAMPLES / "ctf_learner.py", tmp_path / "weights.txt"
    monkeypatch.setattr(sys, "argv", [script.name, "--rounds=1", "--games=1", f"--out={tmp_path}"])
    runpy.run_path(str(script), run_name="__main__")
    assert "untrained: 50%" in capsys.readouterr().out
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(SystemExit, match="2"):
        runpy.run_path(str(script), run_name="__main__")
    assert "holds an earlier run" in capsys.readouterr().err

    table = np.zeros_like(np.loadtxt(weights))
    table[3, 0] = table[5, 1] = 5  # For their flag, and with it for our base.
    np.savetxt(weights, table)
    player = agentchess.player(script, weights=str(weights), rate=0)
    assert agentchess.match(player, "random", game="ctf", map="empty").wins == 1


def test_the_notebook_runs_and_the_command_goes_on_from_its_games(tmp_path, monkeypatch):
    for name in "JUPYTER_RUNTIME_DIR", "IPYTHONDIR":
        monkeypatch.setenv(name, str(tmp_path))
    notebook, folder = nbformat.read(EXAMPLES / "message_loss.ipynb", 4), tmp_path / "study"
    nbformat.validate(notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    assert not any(cell.get("outputs") for cell in notebook.cells)
    cells["parameters"].source += f"\nfolder, size, concurrency = {str(folder)!r}, 0.01, 1"
    cells["parameters"].source += f"\ncurves = {SMALL}"
    config = Config({"KernelManager": {"ip": "127.0.0.1"}})
    nbclient.NotebookClient(notebook, config=config, resources={"metadata": {"path": EXAMPLES}}).execute()
    assert "lossy - auction" in cells["point"].outputs[-1].data["text/html"]
    assert "image/png" in cells["plot"].outputs[-1].data
    kept = {path: path.read_bytes() for path in folder.iterdir()}
    assert len(kept) == 5 and all(b"link_loss=0.5" in each for each in kept.values())

    monkeypatch.syspath_prepend(EXAMPLES)
    import message_loss

    monkeypatch.setattr(message_loss, "CURVES", eval(SMALL))
    monkeypatch.setattr(sys, "argv", ["message_loss.py", "--size=0.01", "--concurrency=1", f"--out={folder}"])
    message_loss.main()
    assert kept == {path: path.read_bytes() for path in folder.glob("*.jsonl")}
    rows = list(csv.DictReader((folder / "message-loss.csv").read_text(encoding="utf-8").splitlines()))
    assert {row["game"] for row in rows} == {"chess", "ctf", "risk", "stratego"}
    assert all((row["games"], row["faults"]) == ("2", "0") for row in rows)
    assert (folder / "message-loss.png").read_bytes().startswith(b"\x89PNG")
