"""The commands that a game gets without writing them."""

import csv
import json
import re

import pytest
from PIL import Image, ImageSequence

from agentchess.core.actors.plain import PLAIN
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.stored import read_game
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.traces.file import read_trace
from agentchess.risk.rules import Risk
from tests.core.guessing.rules import Guessing
from tests.core.test_guessing import BLIND, command


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    path = tmp_path_factory.mktemp("results") / "games.jsonl"
    command("match", "halving", BLIND, "--games", 2, "--digits", 9, "--reports", "--results", path)
    return path


def test_every_command_has_help():
    names = re.findall(r"^  (\w+)  ", command("--help"), re.MULTILINE)
    assert names == ["match", "tournament", "check", "tune", "trace", "bench", "replay", "minds"]
    assert all("Usage" in command(name, "--help") for name in names)
    assert "care=1.0" in command("minds")


def test_a_trace_has_a_decision_for_each_action_and_every_view(tmp_path):
    command("trace", "halving", BLIND, "--plies", 5, "--out", saved := tmp_path / "t.jsonl")
    played = [event for event in read_trace(saved) if event.type == "Played"]
    assert [(event.decision, event.ply) for event in played] == [(n + 1, n) for n in range(5)]
    assert "YourTurn" in command("trace", "--load", saved, "--show", "messages")
    rows = list(csv.DictReader(command("trace", "--load", saved, "--format", "csv").splitlines()))
    assert len(rows) == len(list(read_trace(saved)))
    command("trace", "--load", saved, "--out", page := tmp_path / "t.html")
    assert " ".join(map(str, played[0].content["before"]["secrets"])) in page.read_text()
    with pytest.raises(InputError, match="--digits has no use"):
        command("trace", "--load", saved, "--digits", 3)


def test_the_trace_of_another_game_is_refused_and_one_that_names_none_is_read(tmp_path):
    command("trace", "halving", BLIND, "--out", saved := tmp_path / "t.jsonl")
    with pytest.raises(InputError, match="is a trace of 'guessing', not of chess"):
        read_trace(saved, game="chess")
    events = saved.read_text().partition("\n")[2]
    for header in '"version":2,"game":"chess"', '"version":1':
        saved.write_text(f'{{"format":"agentchess-trace",{header}}}\n{events}')
        with pytest.raises(InputError, match="is a trace of 'chess', not of guessing"):
            command("trace", "--load", saved)
    saved.write_text(f'{{"format":"agentchess-trace","version":2}}\n{events}')
    assert "YourTurn" in command("trace", "--load", saved, "--show", "messages")


def test_the_trace_of_a_match_has_each_game(tmp_path):
    result = json.loads(
        command("match", BLIND, BLIND, "--games", 2, "--trace", tmp_path / "t.jsonl", "--json")
    )
    played = [event for event in read_trace(tmp_path / "t.jsonl", game="guessing") if event.type == "Played"]
    assert [event.game for event in played] == [
        game["number"] for game in result["games"] for _ in range(game["actions"])
    ]
    assert [event.decision for event in played] == list(range(1, len(played) + 1))


def test_bench_times_the_same_mind_with_actors_and_without():
    run = json.loads(command("bench", "--sides", 2, "--games", 2, "--moves", 10, "--json"))
    assert (run["mind"], run["decisions"], run["messages"], list(run["phases"])) == (
        "halving",
        20,
        4,
        ["guess"],
    )
    assert list(run["steps_per_second"]) == ["actors", "plain", "rules"]
    assert "Steps a second" in command("bench", "--games", 1)


def test_a_mind_whose_agents_write_to_each_other_plays_the_same_without_actors():
    def actions(actors):
        with LiveGame(Risk(2), ["mars"] * 2, actors=actors, hire=mind_player) as live:
            for _ in range(25):
                live.step()
            return [(step.action, step.report) for step in live.steps]

    assert actions(PLAIN) == actions("inline")


def test_bench_refuses_a_mind_that_fails(tmp_path):
    source = "from tests.core.guessing.agent import Agent\nclass A(Agent):\n def guess(self, news): 1 / 0\n"
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(AgentChessError, match=r"cannot be timed.*line 3: ZeroDivisionError"):
        command("bench", "--mind", tmp_path / "mine.py")


def test_replay_shows_each_position_with_its_report(results):
    _, record = read_game(results, Guessing, 2)
    text = command("replay", results, "--game", 2)
    assert len(re.findall(r"^turn \d+, secrets \[", text, re.MULTILINE)) == len(record.steps) + 1
    assert "green (halving): 4\nlow: 0\nhigh: 8" in text
    assert record.position in text and text.endswith(f"{record.headline()}\n")
    with pytest.raises(InputError, match="no game 3 in"):
        command("replay", results, "--game", 3)


def test_replay_finds_a_game_that_ended_out_of_turn(results, tmp_path):
    header, first, second = results.read_text().splitlines(keepends=True)
    (tmp_path / "games").write_text(header + second + first)
    assert command("replay", tmp_path / "games", "--game", 2) == command("replay", results, "--game", 2)


def test_replay_saves_the_games_own_pictures(results, tmp_path):
    words = "replay", results, "--every", 4, "--gif", tmp_path / "g.gif", "--frames", tmp_path / "frames"
    command(*words)
    frames = sorted((tmp_path / "frames").iterdir())
    assert len(frames) == -(-len(read_game(results, Guessing)[1].steps) // 4) + 1
    with Image.open(tmp_path / "g.gif") as gif:
        for shown, path in zip(ImageSequence.Iterator(gif), frames, strict=True):
            with Image.open(path) as frame:
                assert shown.convert("RGB").getpixel((300, 40)) == frame.getpixel((300, 40))
    with pytest.raises(InputError, match="--force"):
        command(*words)
