"""Files that the first release wrote, opened through the commands."""

import json
import shutil
from pathlib import Path

import chess.pgn
import pytest

import agentchess
from tests.command import output

SAMPLES = Path(__file__).with_name("samples")
RUNS = {
    "match": "classic rules --games 6 --seed 5 --max-plies 40",
    "tournament": "random greedy auction --games 2 --seed 2 --max-plies 30",
    "tune": "classic --param queen=5:12 --against greedy --points 2 --rounds 2 --games 2 --final-games 2 "
    "--max-plies 20",
}


def games_in(path):
    games = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()[1:]]
    return sorted(
        (game["series"], game["number"], game["white"], game["result"], [ply[0] for ply in game["plies"]])
        for game in games
    )


def pgn_games(path):
    with path.open(encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    return [([*game.mainline_moves()], {**game.headers, "Date": ""}) for game in games]


@pytest.mark.parametrize("command", RUNS)
def test_a_half_done_run_goes_on_to_the_same_games(command, tmp_path):
    whole, half = SAMPLES / f"{command}-1.jsonl", tmp_path / "half.jsonl"
    kept = whole.read_bytes().splitlines(keepends=True)[:4]
    half.write_bytes(b"".join(kept))
    output(command, *RUNS[command].split(), "--results", half, "--resume")
    assert games_in(half) == games_in(whole)
    assert half.read_bytes().splitlines(keepends=True)[1:4] == kept[1:]


def test_a_finished_match_gives_its_games_again_as_pgn(tmp_path):
    results = shutil.copy(SAMPLES / "match-1.jsonl", tmp_path)
    output("match", *RUNS["match"].split(), "--results", results, "--resume", "--pgn", tmp_path / "new.pgn")
    assert pgn_games(tmp_path / "new.pgn") == pgn_games(SAMPLES / "match.pgn")


@pytest.mark.parametrize(
    ("name", "moves"), [("trace-1.jsonl", ["e4d5", "e8d8"]), ("search-trace-1.jsonl", ["e4d5"])]
)
def test_a_trace_opens_whole(name, moves):
    events = list(agentchess.read_trace(SAMPLES / name))
    assert len(events) == len((SAMPLES / name).read_bytes().splitlines()) - 1
    decisions = [
        agentchess.Decision.from_record(event.content) for event in events if event.type == "Decision"
    ]
    assert [decision.move.uci() for decision in decisions] == moves
    assert "white.supervisor" in output("trace", "--load", SAMPLES / name)


def test_a_saved_review_is_reviewed_again_and_keeps_what_people_wrote(tmp_path):
    path = Path(shutil.copy(SAMPLES / "review.pgn", tmp_path))
    output("review", path, "--depth", 4, "--out", path)
    text = path.read_text(encoding="utf-8")
    assert ('"Žofia"' in text, "Best by test" in text, text.count("AgentChess: blunder")) == (True, True, 1)
