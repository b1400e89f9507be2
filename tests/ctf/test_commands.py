"""The commands, the manual and the environment, as a teacher and a student use them."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from PIL import Image

import agentchess
from agentchess.cli import main
from agentchess.ctf.grid import ACTIONS
from agentchess.ctf.maps.files import read_map
from agentchess.ctf.maps.making import BUILT_IN
from agentchess.ctf.rules import Field
from tests.ctf.playing import played

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture
def ctf(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder. Returns what it printed, or the one line of its refusal."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        with pytest.raises(SystemExit) as end:
            main(["ctf", *shlex.split(line)])
        printed = capsys.readouterr()
        assert end.value.code == status, printed.err
        assert not status or len(printed.err.splitlines()) == 1
        return printed.err if status else printed.out

    return run


def blocks(page):
    text = (ROOT / "docs" / "ctf" / page).read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_tutorial_ends_with_an_agent_that_beats_simple(ctf):
    for language, text in blocks("tutorial.md"):
        if language == "python":
            Path("mine.py").write_text(text, encoding="utf-8")
        elif language == "sh":
            printed = " ".join(ctf(text.removeprefix("agentchess ctf")).split())
            assert printed.count("faults: none") == 2
        elif language == "text":
            assert text.strip() in printed
    assert int(re.search(r"mine\.py - simple: .*?\(\+(\d+)", printed)[1]) >= 24
    assert played("mine.py", "simple", explained=True).steps[0].report == {
        "belief": {"place": [0, 0], "open": [[0, 0]]}
    }


@pytest.mark.parametrize("talk", [False, True])
def test_the_example_pair_has_a_guard_only_with_talk(talk):
    record = played(ROOT / "examples" / "ctf_pair.py", "simple", talk=talk, explained=True)
    roles = sorted(step.report["belief"]["role"] for step in record.steps[4:8] if step.seat % 2 == 0)
    assert (roles, record.faults) == (["attack", "guard" if talk else "attack"], ())


def test_a_tournament_scores_as_the_course_does_and_resumes(ctf):
    ((_, text),) = blocks("rules.md")
    Path("secret.txt").write_text(text)
    line = "tournament squad simple random --points course --map secret.txt --map wall --json"
    result = json.loads(ctf(line))
    games = result["games"]
    assert len({(game["west"], game["east"], game["map"]) for game in games}) == len(games) == 12
    assert any(game["result"] == "1/2-1/2" for game in games)
    for player in result["players"]:
        won = [
            game
            for game in games
            if (game["result"], player["name"]) in (("1-0", game["west"]), ("0-1", game["east"]))
        ]
        assert player["points"] == len(won)
    assert json.loads(ctf(f"{line} --resume"))["games"] == games
    Path("secret.txt").write_text(text.replace("1", "0"))
    assert "openings are not the same" in ctf(f"{line} --resume", 2)


def test_a_stored_game_replays_without_its_map_file(ctf):
    shutil.copy(HERE / "version1.jsonl", "old.jsonl")
    assert ctf("replay old.jsonl --every 1000").count("score 0-0, 0 steps") == 1
    assert "score 2-0" in ctf("replay old.jsonl --every 1000")
    ctf("replay old.jsonl --every 40 --gif game.gif")
    with Image.open("game.gif") as film:
        assert film.n_frames > 1


def test_trace_bench_tune_and_minds(ctf):
    assert "is given its percept, hears 2 messages from its team" in ctf("trace --talk --plies 3")
    ctf("trace --plies 2 --out page.html")
    assert "polygon" in Path("page.html").read_text(encoding="utf-8")
    assert json.loads(ctf("bench --games 1 --moves 20 --json"))["steps_per_second"].keys() >= {
        "actors",
        "plain",
    }
    small = "--points 2 --rounds 1 --games 2 --final-games 2 --map random:6"
    assert "squad:caution=" in ctf(f"tune squad --against simple --param caution=0:1 {small}")
    assert [each["name"] for each in json.loads(ctf("minds --json"))["minds"]] == [
        "squad",
        "simple",
        "random",
        "bomber",
    ]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("match squad simple --map bad.txt", "bad.txt, line 3: a cell is 0 or 1"),
        ("play --map bad.txt", "bad.txt, line 3"),
        ("match squad simple --team-size 11", "a team of 11 does not fit"),
        ("match squad simple --map good.txt --results good.txt --force", "is an input"),
        ("match sqad simple", "did you mean 'squad'"),
        ("play game.jsonl --map x", "not both"),
    ],
)
def test_bad_input_gets_one_line(line, complaint, ctf):
    Path("bad.txt").write_text("3\n0 0 0\n0 # 0\n0 0 0\n")
    Path("good.txt").write_text("3\n" + "0 0 0\n" * 3)
    assert complaint in ctf(line, 2)
    assert read_map("good.txt").size == 3


@pytest.mark.filterwarnings("ignore:Observation numpy array is all zeros")
def test_the_environment_passes_pettingzoos_tests(tmp_path):
    checks = pytest.importorskip("pettingzoo.test")
    (tmp_path / "map.txt").write_text("4\n" + "0 0 0 0\n" * 4)
    checks.api_test(agentchess.env("ctf", map=tmp_path / "map.txt"), num_cycles=100)
    checks.seed_test(lambda: agentchess.env("ctf", map="random:6", team_size=3), num_cycles=50)


def test_the_environment_gives_the_percepts_as_bits_and_rewards_a_capture():
    pytest.importorskip("pettingzoo")
    env, state = agentchess.env("ctf", map="x"), Field(BUILT_IN["x"])
    env.reset(seed=0)
    for step in played("squad", "simple", "x").steps:
        assert env.agent_selection == f"{('west', 'east')[step.seat % 2]}_{step.seat // 2}"
        assert tuple(env.last()[0]) == state.observe(step.seat).bits()
        env.step(ACTIONS.index(step.action))
        state.apply(step.action)
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, *_ = env.last()
        assert terminated
        env.step(None)
    assert rewards == {"west_0": 1, "west_1": 1, "east_0": -1, "east_1": -1}
