import json
import shutil
from pathlib import Path

from agentchess import read_trace
from tests.command import output, printed, refusal, run

SAVED = Path(__file__).parents[1] / "core" / "traces" / "version1.jsonl"


def test_self_play_is_saved_and_loaded(tmp_path):
    path = tmp_path / "game.jsonl"
    assert printed("trace", "--plies", 3, "--out", path) == ""
    header = json.loads(path.read_text().splitlines()[0])
    assert header == {"format": "agentchess-trace", "version": 2, "game": "chess"}
    events = list(read_trace(path))
    assert sum(event.type == "Decision" for event in events) == 3
    assert len({event.sender for event in events}) == 32 + 2 + 1
    assert printed("trace", "--load", path, "--format", "jsonl") == path.read_text()
    assert printed("trace", "--load", path, "--show", "messages").count("→") == len(events)


def test_self_play_stops_at_the_end_of_the_game():
    done = run("trace", "--fen", "k7/8/8/8/8/8/1q6/K7 w - -", "--plies", 9, "--type", "Decision")
    assert done.stdout.count("→") == 1
    assert "insufficient material" in done.stderr


def test_filters_and_formats():
    diagram = printed(
        "trace", "--load", SAVED, "--format", "mermaid", "--agent", "e4", "--type", "Offer,Opinions"
    )
    assert diagram.startswith("sequenceDiagram\n") and diagram.count("->>") == 2
    assert json.loads(printed("trace", "--load", SAVED, "--format", "perfetto"))["traceEvents"]


def test_bad_input_loses_nothing(tmp_path):
    saved = Path(shutil.copy(SAVED, tmp_path))
    (tmp_path / "bad").write_text("not a trace\n")
    assert "not a trace" in refusal("trace", "--load", tmp_path / "bad", "--out", saved, "--force")
    assert "not a trace" in refusal("trace", "--load", tmp_path / "bad", "--format", "mermaid")
    assert "is an input" in refusal("trace", "--load", saved, "--out", saved, "--type", "Offer")
    assert "--plies" in refusal("trace", "--load", saved, "--plies", 2)
    assert saved.read_bytes() == SAVED.read_bytes()


def test_the_trace_never_replaces_the_game_that_it_starts_from(tmp_path):
    (game := tmp_path / "game.pgn").write_text("1. e4 e5 *\n")
    assert "is an input" in refusal("trace", "--pgn", game, "--out", game)
    assert game.read_text() == "1. e4 e5 *\n"


def test_a_dash_is_standard_input_and_standard_output(tmp_path):
    text = output(
        "trace", "--load", "-", "--format", "jsonl", "--out", "-", input=SAVED.read_text(), cwd=tmp_path
    )
    assert text.count("\n") == SAVED.read_text().count("\n")
    assert not list(tmp_path.iterdir())


def test_a_decision_is_folded_until_a_filter_opens_it():
    folded = printed("trace", "--load", SAVED).split("\n\n")[0].splitlines()
    assert folded[0].startswith("White plays 1. exd5, by classic (23 messages, ")
    assert len(folded) == 7 and folded[3].endswith("asks 2 pieces for their moves; 2 offer 7.")
    found = printed("trace", "--load", SAVED, "--agent", "Pawn e4", "--type", "Offer", "--search", "EXD5")
    assert found.splitlines()[-1].split()[3:] == [
        "Pawn",
        "e4",
        "→",
        "white.supervisor",
        "re",
        "9",
        "Offer",
        "moves:",
        "exd5",
        "e5",
    ]


def test_the_ending_chooses_the_format_before_the_work_starts(tmp_path):
    assert "names no format" in refusal("trace", "--plies", 10**6, "--out", "trace.docx", cwd=tmp_path)
    assert not list(tmp_path.iterdir())
    printed("trace", "--load", SAVED, "--out", "trace.CSV", cwd=tmp_path)
    printed("trace", "--load", SAVED, "--out", "trace.dat", "--format", "csv", cwd=tmp_path)
    assert (tmp_path / "trace.CSV").read_text() == (tmp_path / "trace.dat").read_text()
    assert printed("trace", "--load", SAVED, "--out", "-").startswith("White plays")


def test_a_match_is_traced(tmp_path):
    arguments = "match", "classic", "auction", "--max-plies", 2, "--trace"
    assert ".jsonl" in refusal(*arguments, tmp_path / "match.csv")
    printed(*arguments, tmp_path / "match.jsonl")
    played = [event for event in read_trace(tmp_path / "match.jsonl") if event.type == "Decision"]
    assert [(event.decision, event.content["mind"]) for event in played] == [(1, "classic"), (2, "auction")]


def test_a_figure_says_which_decision_it_shows(tmp_path):
    out = tmp_path / "figure.svg"
    assert "ends with decision 2" in refusal("trace", "--load", SAVED, "--decision", 3, "--out", out)
    assert "--out" in refusal("trace", "--figure", "graph")
    assert not out.exists()
    done = run("trace", "--load", SAVED, "--decision", 2, "--figure", "graph", "--out", out)
    assert done.stderr.startswith("Drew decision 2: Black plays")
    assert "questions and replies" in out.read_text(encoding="utf-8")
