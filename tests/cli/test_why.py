import json

import pytest

from agentchess import read_trace
from agentchess.cli import main

FORK = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - -"
SENTENCE = "I fork the king and the rook, and win the rook."


@pytest.fixture
def command(capsys):
    def run(*words, status=0):
        with pytest.raises(SystemExit) as stop:
            main([*map(str, words)])
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else out

    return run


def test_json(command):
    said = json.loads(command("why", "--fen", FORK, "--depth", 5, "--json"))
    assert (said["move"], said["best"], said["verdict"], said["refutation"]) == ("d5e7", "d5e7", "best", [])
    assert sum(said["wdl"]) == 1000 and said["summary"].startswith("Ne7+ forks the king and the rook")
    (reason,) = said["reasons"]
    assert reason.pop("line")[::2] == ["d5e7", "e7c8"]
    assert reason == {
        "piece": "d5",
        "motif": "fork",
        "squares": ["g8", "c8"],
        "sentence": SENTENCE,
        "gain": 5,
    }


def test_a_move_is_explained_against_the_best_and_traced(command, tmp_path):
    (tmp_path / "game.pgn").write_text("1. e4 e5 2. Bc4 Nc6 3. Qh5 *")
    trace = tmp_path / "why.jsonl"
    text = command("why", "Nf6", "--pgn", tmp_path / "game.pgn", "--nodes", 120_000, "--trace", trace)
    assert text.startswith("Nf6 is a blunder") and "White answers Qxf7#\n  Queen h5: " in text
    assert "3...(passes) 4. Qxf7#" in text
    assert any(
        event.sender == "white.queen-h5" and event.content.get("reasons") for event in read_trace(trace)
    )
    assert "reasons" in command("trace", "--load", trace)
    assert "--force" in command("why", "--trace", trace, status=2)


def test_move_gives_the_same_reasons_for_lookahead(command):
    options = "move", "--mind", "lookahead", "--fen", FORK, "--depth", 5
    assert f"Knight d5: {SENTENCE}" in command(*options)
    assert json.loads(command(*options, "--json"))["reasons"][0]["sentence"] == SENTENCE


@pytest.mark.parametrize("mind", ["classic", "rules", "auction"])
def test_another_mind_gives_its_own_reasons(command, mind):
    said = json.loads(command("why", "Ne7", "--mind", mind, "--fen", FORK, "--json"))
    assert {reason["motif"] for reason in said["reasons"]} == {"opinion"}
    assert said["best"] == json.loads(command("move", "--mind", mind, "--fen", FORK, "--json"))["move"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Ke2"], "illegal"),
        (["hello"], "not a move"),
        (["Z0"], "a pass"),
        (["--fen", "k7/2Q5/1K6/8/8/8/8/8 b - -"], "stalemate"),
    ],
)
def test_bad_input(command, words, cause):
    (line,) = command("why", *words, status=2).splitlines()
    assert cause in line
