import json
import shlex
import sys
from pathlib import Path

import pytest

from agentchess.cli import main
from agentchess.core.game import check_record
from agentchess.core.referee.stored import read_game
from agentchess.risk.rules import Risk
from tests.command import output
from tests.risk.boards import ISLANDS

HERE = Path(__file__).parent
PASSIVE = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "begin":
        print('{"protocol": 1}', flush=True)
    elif message["type"] == "act":
        view = message["percept"]
        home = next(key for key in view["neighbours"] if view["owners"][key] == view["seat"])
        assert all(item["battle"]["last_throw"]["attack"] for item in message["news"] if item["battle"])
        action = f"place {home} {view['to_place']}" if view["to_place"] else "end"
        print(json.dumps({"turn": message["turn"], "action": action}), flush=True)
"""


@pytest.fixture
def risk(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("islands.txt").write_text(ISLANDS, encoding="utf-8")

    def run(line, *more, status=0):
        with pytest.raises(SystemExit) as end:
            main(["risk", *line.split(), *more])
        said = capsys.readouterr()
        assert end.value.code == status, said.err
        return said.err if status else json.loads(said.out) if "--json" in line else said.out

    return run


def test_odds(risk):
    odds = json.loads(output("risk", "odds", 6, 5, "--json"))
    assert list(odds) == ["win", "attackers_left", "defenders_left"]
    assert (odds["attackers_left"]["4"], odds["defenders_left"]["5"]) == pytest.approx(
        (0.1468, 0.0384), abs=5e-5
    )
    assert "the attacker wins 63.77%" in risk("odds 6 5")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("odds 0 5", "ATTACKERS"),
        ("odds 5 1001", "1000"),
        ("match mars", "players"),
        ("match" + " quo" * 7, "players"),
        ("bench --actors processes", "would start 264 of them"),
        ("match mars qou", "did you mean 'quo'"),
        ("match mars:goal_length=0 quo", "at least 1"),
        ("match mars quo --map none.txt", "none.txt: no such file"),
        ("match mars quo --map islands.txt --results islands.txt --force", "islands.txt"),
    ],
)
def test_bad_input_gets_one_line(risk, line, cause):
    (said,) = risk(line, status=2).splitlines()
    assert cause in said


def test_a_match_is_stored_resumed_and_replayed_without_its_map(risk):
    line = "match mars quo angry --map islands.txt --cards rising --games 6 --json --results r.jsonl"
    result = risk(line)
    assert [sum(each["places"]) for each in result["players"]] == [6] * 3
    assert sum(each["wins"] for each in result["players"]) == 6 - result["stalemates"]
    stored = Path("r.jsonl")
    stored.write_bytes(b"".join(stored.read_bytes().splitlines(keepends=True)[:3]))
    assert "cards" in risk(line.replace("rising", "fixed"), "--resume", status=2)
    assert risk(line, "--resume")["games"] == result["games"]
    Path("islands.txt").unlink()
    assert "Côte Sud +1" in risk("replay r.jsonl")


def test_a_game_of_the_first_version_still_opens():
    game, record = read_game(HERE / "version1.jsonl", Risk)
    check_record(game, record)


def test_a_tournament_and_a_search(risk):
    table = risk("tournament quo angry stinky bort --sides 3 --games 3 --map islands.txt --json")
    assert [sum(each["places"]) for each in table["players"]] == [9] * 4
    search = (
        "tune mars --param win_percentage=0.5:0.9 --against quo --against bort --sides 3 --map islands.txt"
    )
    assert "Winner: mars:win_percentage=" in risk(f"{search} --points 2 --rounds 1 --games 3 --final-games 3")


def test_a_trace_names_the_countries(risk):
    text = risk("trace mars quo --map islands.txt --plies 12 --show messages")
    assert "for sealed bids" in text and "Elm Isle" in text and "Goals" in text
    risk("trace mars quo --map islands.txt --plies 3 --out page.html")
    assert "Elm Isle</text>" in Path("page.html").read_text(encoding="utf-8").replace("\\u003c", "<").replace(
        "<\\/", "</"
    )


def test_a_trace_of_the_planner_has_a_sentence_on_each_auction(risk):
    text = risk("trace planner quo --map islands.txt --countries picked --plies 1 --show rounds")
    text += risk("trace planner quo --plies 40 --show rounds")
    for words in "what each would add", "offers the new armies", "for plans", "and its plan", "of more use":
        assert words in text


def test_a_trace_of_ones_own_agents_says_who_bids_for_what(risk):
    bully = HERE.parents[1] / "examples" / "bully.py"
    text = risk("trace --map islands.txt --plies 16 --show messages", str(bully), "stinky")
    assert "for bids. " in text and "bids the most" in text
    assert "action: kind Place, country " in text and "action: kind Attack, source " in text


def test_bench_and_minds(risk):
    assert "goals" in risk("bench mars quo --map islands.txt --json")["phases"]
    assert {"mars", "evilpixie", "nefarious"} < {each["name"] for each in risk("minds --json")["minds"]}


def test_a_program_plays_from_the_percept_alone(risk):
    Path("passive.py").write_text(PASSIVE)
    result = risk(
        "match --json --max-rounds 3 angry", f"program:{shlex.join([sys.executable, 'passive.py'])}"
    )
    assert result["games"][0]["actions"] > 20 and not any(result["players"][1]["faults"].values())
