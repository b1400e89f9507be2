import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from agentchess.cli import main

SAMPLE = Path(__file__).parents[1] / "chess" / "referee" / "tuning" / "results-1.jsonl"

# White mates in one from each of these, unless mate is worth too little to bid for.
MATES = [f"6k1/5ppp/8/8/8/8/{pawn}/R3K3 w - -" for pawn in ("1P6", "2P5", "3P4", "4P3", "5P2", "6P1")]
SEARCH = (
    "auction --param mate=0:1000 --against auction:mate=0 --points 2 --rounds 2 --games 2 --final-games 4"
)


@pytest.fixture
def tune(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mates.epd").write_text("\n".join(MATES))

    def run(words):
        with pytest.raises(SystemExit) as stop:
            main(["tune", "--openings", "mates.epd", "--max-plies", "1", *words.split()])
        return stop.value.code, *capsys.readouterr()

    return run


def games_in(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()[1:]]


def test_the_search_zooms_measures_the_winner_afresh_and_resumes(tune):
    status, out, _ = tune(f"{SEARCH} --results r.jsonl --json")
    outcome = json.loads(out)
    assert status == 0
    scores = [
        {cell["options"]["mate"]: cell["score"] for cell in each["cells"]} for each in outcome["rounds"]
    ]
    assert scores == [{0: 0.5, 1000: 0.75}, {500: 0.75, 1000: 0.75}]
    winner = outcome["winner"]
    assert winner["mind"] == f"auction:mate={winner['options']['mate']:g}"
    assert (winner["wins"], winner["draws"], winner["losses"], outcome["games"]) == (2, 2, 0, 12)
    assert winner["interval"][0] < winner["score"] < winner["interval"][1]

    games = games_in("r.jsonl")
    stages = [
        {game["opening"]["fen"] for game in games if game["series"].startswith(stage)}
        for stage in ("round 1", "round 2", "final")
    ]
    assert list(map(len, stages)) == [1, 1, 2]
    assert len(set.union(*stages)) == 4

    # As if killed in the second round, in mid-line.
    lines = Path("r.jsonl").read_text().splitlines(keepends=True)
    Path("r.jsonl").write_text("".join(lines[:8]) + lines[8][:50])
    status, out, err = tune(f"{SEARCH} --results r.jsonl --resume --json --concurrency 2")
    assert (status, json.loads(out)) == (0, outcome)
    assert "7 are played" in err
    assert games_in("r.jsonl")[:7] == games[:7]
    assert len(games_in("r.jsonl")) == 12


def test_a_results_file_of_version_1_is_reported_without_playing(tune):
    shutil.copy(SAMPLE, "r.jsonl")
    status, out, _ = tune(f"{SEARCH} --results r.jsonl --resume --plot map.png")
    assert status == 0
    assert games_in("r.jsonl") == games_in(SAMPLE)
    assert " mate      0   1000\nscore   50.0   75.0*\n" in out
    assert "Winner: auction:mate=500\nOn 4 fresh games: 75.0% (95%: " in out
    with Image.open("map.png") as picture:
        assert (220, 20, 60) in {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert "add --force" in tune(f"{SEARCH} --results r.jsonl --resume --plot map.png")[2]


def test_a_game_that_chose_the_winner_is_not_fresh(tune):
    Path("mates.epd").write_text("\n".join(MATES[:1] * 6))
    outcome = json.loads(tune(f"{SEARCH.replace(':mate=0', '')} --json")[1])
    assert (outcome["winner"]["wins"], outcome["winner"]["interval"]) == (0, [0, 1])
    assert outcome["distinct_games"] == outcome["games"] - 4


@pytest.mark.parametrize("words", ["", "--resume --seed 1", "--resume --points 3"])
def test_earlier_results_are_neither_overwritten_nor_mixed_with_others(tune, words):
    shutil.copy(SAMPLE, "r.jsonl")
    status, _, err = tune(f"{SEARCH} --results r.jsonl {words}")
    assert status == 2
    assert ("other settings" if words else "--resume") in err
    assert Path("r.jsonl").read_bytes() == SAMPLE.read_bytes()


def test_a_users_mind_is_tuned_and_its_faults_are_reported(tune):
    Path("mine.py").write_text(
        "from dataclasses import dataclass\n"
        "from agentchess import option\n"
        "from agentchess.chess.minds import sparring\n"
        "@dataclass\n"
        "class Mine(sparring.Random):\n"
        "    parts: int = option(1, 'a divisor')\n"
        "    def deliberate(self, army, question):\n"
        "        1 / self.parts\n"
        "        return super().deliberate(army, question)\n"
    )
    status, out, _ = tune("mine.py --param parts=0:1 --against auction:mate=0 --games 2 --final-games 2")
    assert status == 0
    assert "Winner: mine.py:parts=1" in out
    assert "Round 2" not in out
    assert "faults of mine.py count in these scores: crash 1" in out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (f"{SEARCH} --games 3", "3 is odd"),
        (f"{SEARCH} --resume", "--results"),
        (f"{SEARCH} --plot map.txt", "map.txt"),
        (f"{SEARCH} --plot absent/map.png", "map.png"),
        (f"{SEARCH} --results mates.epd", "is an input"),
        (f"{SEARCH} --final-games 100", "has 6 openings"),
        (f"{SEARCH} --against clasic", "did you mean 'classic'"),
        (f"{SEARCH} --against @human", "cannot be the opponent"),
        ("uci:engine --param a=0:1 --against random", "only a mind"),
        ("random --param a=0:1 --against random", "choose from link_loss"),
    ],
)
def test_bad_input_is_refused_in_one_line_before_any_game(tune, words, cause):
    status, out, err = tune(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
