import json
import subprocess

import pytest
from chess.engine import Cp

from agentchess.chess.formats.pgn import read_games
from agentchess.cli import main
from agentchess.cli.chess.graph import graph_text
from agentchess.review import MoveReview, Review

FIRST = '[White "First"]\r\n\r\n1.d4   d5 {é} *\r\n\r\n'.encode("latin-1")
SCHOLAR = b'[White "[red]Ann"]\r\n[Black "Bob"]\r\n\r\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Oops} 4. Qxf7# 1-0\r\n'


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.pgn").write_bytes(FIRST + SCHOLAR)
    return tmp_path / "games.pgn"


@pytest.fixture
def review(games, capsys):
    def run(*options):
        with pytest.raises(SystemExit) as stop:
            main(["review", str(games), "--game", "2", *map(str, options)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_lookahead_finds_the_blunder(review):
    status, out, _ = review("--depth", 5)
    assert status == 0
    assert out.startswith("[red]Ann - Bob  1-0")
    (row,) = [line.split() for line in out.splitlines() if "blunder" in line]
    assert (row[:3], row[4]) == (["3...", "Nf6??", "blunder"], "#1")
    assert "Qxf7# gives checkmate." in out


def test_json(review):
    report = json.loads(review("--depth", 5, "--json")[1])
    assert (report["white"]["blunders"], report["black"]["blunders"]) == (0, 1)
    assert report["moves"][5]["best_san"] in ("g6", "Qe7", "Qf6", "Nh6")
    assert report["moves"][5]["refutation"][0]["motif"] == "mate"
    assert report["evaluations"][6:] == [{"cp": None, "mate": mate, "win_chance": 1.0} for mate in (1, 0)]


def test_saving_in_place_keeps_the_other_game_and_the_comments(review, games, program):
    assert review("--depth", 5, "--out", games)[0] == 0
    assert games.read_bytes().startswith(FIRST)
    _, saved = read_games(games)
    assert "Oops" in saved.end().parent.comments
    assert saved.end().parent.nags == {4}
    printed = review("--depth", 5, "--out", "-")[1]
    assert printed.count("Nf6 $4") == 1
    done = subprocess.run(
        [program("pgn-extract"), "-s", "--quiet"], input=printed.encode(), capture_output=True
    )
    assert (done.stderr, b"Qxf7#" in done.stdout) == (b"", True)


def test_a_mind_that_does_not_search_comes_with_a_warning(review):
    status, _, err = review("--mind", "greedy")
    assert (status, "greedy does not look ahead" in err) == (0, True)


def test_a_file_that_is_not_pgn_is_not_written_to(review, tmp_path):
    (tmp_path / "notes.txt").write_text("My notes")
    status, _, err = review("--out", tmp_path / "notes.txt")
    assert (status, len(err.splitlines()), (tmp_path / "notes.txt").read_text()) == (2, 1, "My notes")


@pytest.mark.parametrize("plies", [1, 30, 72, 73, 500])
def test_the_graph_fits_the_terminal_and_loses_no_blunder(plies):
    moves = [
        MoveReview(ply, None, "", ply % 2, Cp(0), Cp(0), None, (), "blunder" if ply == plies else None)
        for ply in range(1, plies + 1)
    ]
    review = Review([*[Cp(0)] * plies, Cp(5000)], moves)
    top, *_, marks, _ = lines = graph_text(review, 0, 80, plain=True).plain.splitlines()
    assert max(map(len, lines)) <= 80
    assert top.index("#") == marks.index("B")
