import json

import pytest

from tests.command import output, printed, refusal, run

AFTER_E4_D5 = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"


def test_json():
    decision = json.loads(printed("move", "--fen", AFTER_E4_D5, "--json"))
    assert list(decision) == ["fen", "mind", "move", "seconds", "ranking"]
    assert (decision["fen"], decision["mind"]) == (AFTER_E4_D5, "classic")
    assert decision["move"] == decision["ranking"][0]["move"] in ("e4e5", "f1b5")
    check = next(each for each in decision["ranking"] if each["move"] == "f1b5")
    opinions = check.pop("opinions")
    assert check == {"move": "f1b5", "legal": True, "score": 0, "capture": 0, "minimum": -1, "mean": 1}
    assert len(opinions) == 16
    assert {square: value for square, value in opinions.items() if value} == {"e4": -1, "b5": 17}


def test_the_table_shows_the_parts_and_the_dropped_moves():
    text = output("move", "--fen", "4r1k1/8/8/8/3q4/8/4N3/4K3 w - -")
    assert text.startswith("White plays Kf1")
    assert text.splitlines()[2].split() == ["#", "move", "score", "capture", "lowest", "mean"]
    assert any("Ne2d4" in line and "dropped" in line for line in text.splitlines())


def test_a_search_shows_scores_only_for_its_lines():
    text = printed("move", "--mind", "lookahead", "--depth", 8)
    rows = [line.split() for line in text.splitlines() if line.strip()[:1].isdigit()]
    assert len(rows) == 5 and not {row[1] for row in rows} & {"h4", "a3", "Na3", "f3"}
    (others,) = (line.split()[3:] for line in text.splitlines() if line.startswith("Not looked at: "))
    assert len({*others, *(row[1] for row in rows)}) == 20
    ranking = json.loads(printed("move", "--mind", "lookahead", "--depth", 3, "--lines", 2, "--json"))[
        "ranking"
    ]
    assert [each["score"] is not None for each in ranking] == [each["exact"] for each in ranking]
    assert [each["exact"] for each in ranking[:3]] == [True, True, False]


def test_the_end_of_a_chosen_game(tmp_path):
    (tmp_path / "games.pgn").write_text("1. e4 d5 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n")
    assert json.loads(printed("move", "--pgn", tmp_path / "games.pgn", "--json"))["fen"] == AFTER_E4_D5
    assert printed("move", "--pgn", tmp_path / "games.pgn", "--game", 2).startswith(
        "White has no move: checkmate"
    )


def test_a_repair_is_a_warning_beside_the_result():
    done = run("move", "--json", "--fen", ' "4k3/8/8/8/8/8/8/4K2R w KQ -" ')
    assert json.loads(done.stdout)["fen"] == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert done.stderr.startswith("agentchess: warning:") and done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["move", "--fen", "8/8/8/8/8/8/8/K7 w - -"], "Black has no king"),
        (["move", "--mind", "clasic"], "did you mean 'classic'"),
        (["move", "--pgn", "absent.pgn"], "no such file"),
        (["move", "--game", "2"], "--game needs --pgn"),
        (["move", "--movetime", "nan"], "--movetime"),
        (["mvoe"], "did you mean 'move'"),
    ],
)
def test_bad_input(arguments, cause):
    assert cause in refusal(*arguments, by=run)


def test_a_narrow_terminal_breaks_no_move_or_figure(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "30")
    text = output("move", "--fen", "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
    assert "\x1b[" in text
    assert all(word in text for word in ("capture", "played", "exd5", "−8.56"))


def test_the_decision_is_drawn_in_the_format_of_its_file(tmp_path):
    (tmp_path / "move.PDF").write_text("notes")
    assert "--force" in refusal("move", "--out", "move.PDF", cwd=tmp_path)
    assert ".svg, .png or .pdf" in refusal("move", "--out", "move.jpg", cwd=tmp_path)
    assert output("move", "--out", "move.PDF", "--force", cwd=tmp_path).startswith("White plays")
    assert (tmp_path / "move.PDF").read_bytes().startswith(b"%PDF-")
