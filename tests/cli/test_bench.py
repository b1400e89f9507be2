import json
from collections import Counter

import pytest
from PIL import Image

from agentchess.chess.bench.timing import BUILT_IN_POSITIONS, stage_of
from agentchess.chess.formats.positions import read_positions
from agentchess.core.bench.run import spread
from tests.command import call, output, printed, refusal, run


@pytest.fixture
def positions(tmp_path):
    path = tmp_path / "positions.epd"
    path.write_text("4k3/pppp4/8/8/8/8/PPPP4/4K3 w - -\n7k/6Q1/6K1/8/8/8/8/8 b - -\n")
    return path


def test_the_built_in_positions_cover_the_game():
    stages = Counter(map(stage_of, read_positions(BUILT_IN_POSITIONS)))
    assert stages == {"opening": 10, "middlegame": 10, "endgame": 10}


def test_spread():
    assert spread(range(100, 0, -1)) == {"median": 50.5, "p95": 95, "max": 100}


def test_json(positions):
    run = json.loads(printed("bench", "--positions", positions, "--moves", 2, "--json"))
    assert (run["positions"], run["decisions"], run["search"]) == (1, 2, None)
    assert list(run["phases"]) == ["update", "moves", "opinions", "choice"]
    assert run["ratio"] == run["seconds"]["median"] / run["plain_seconds"]["median"]
    # Five pieces answer three rounds, and a fourth once the enemy has moved. The listener adds its own.
    assert run["messages"] == ((3 * 10 + 4) + (4 * 10 + 6)) / 2


def test_the_table_the_histogram_and_the_plot(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")  # No word or figure may be cut short to fit.
    text = output("bench", "--moves", 1, "--plot", tmp_path / "times.png")
    assert all(word in text for word in ("middlegame", "phase: opinions", "plain loop", "Start-up"))
    assert sum(int(line.split()[4]) for line in text.splitlines() if " to " in line) == 30
    assert len(Image.open(tmp_path / "times.png").getcolors(1 << 24)) > 10


def test_a_search_has_a_signature(positions):
    def search(depth, by=call):
        arguments = "--mind", "lookahead", "--positions", positions, "--depth", depth, "--json"
        return json.loads(output("bench", *arguments, by=by))["search"]

    first = search(6, by=run)
    assert first["depth"] == 6
    assert first["signature"] == search(6)["signature"] > search(4)["signature"]


def test_bad_input(tmp_path):
    (tmp_path / "over.epd").write_text("7k/6Q1/6K1/8/8/8/8/8 b - -\n")
    assert "legal move" in refusal("bench", "--positions", tmp_path / "over.epd")
    assert ".png" in refusal("bench", "--plot", tmp_path / "times.txt")
