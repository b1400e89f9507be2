import io
import json
import subprocess

import pytest
from chess.engine import Cp

from agentchess.chess.formats.pgn import read_games
from agentchess.cli import main
from agentchess.cli.chess.graph import graph_text
from agentchess.library.games import own_games
from agentchess.library.index import Index
from agentchess.review import MoveReview, Review
from agentchess.review.reusing import Reviewer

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
    assert report["black"]["accuracy"] == report["black"]["phases"]["opening"] < report["white"]["accuracy"]
    assert (report["turning_points"][-1], report["moves"][5]["reply"]) == (6, ["h5f7"])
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


MINE = """[White "Roe, Ann"] [Black "Bob"]
[FEN "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2"]
2. g4 Qh4# 0-1
[White "Bob"] [Black "Cy"] 1. e4 *
[White "Roe, Ann"] [Black "Cy"] 1. e4 e5 2. Ke3 *
[White "Cy"] [Black "Ann Roe"] [FEN "rnbqkbnr/ppppp1pp/5p2/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2"]
2... g5 3. Qh5# 1-0
"""


@pytest.fixture
def mine(tmp_path, capsys, monkeypatch):
    """Reviews a player's file, and tells also which opponents' games were searched."""
    (path := tmp_path / "mine.pgn").write_text(MINE)
    monkeypatch.setenv("AGENTCHESS_DATA", str(tmp_path / "data"))
    search = Reviewer.search

    def run(*options, player="ann roe", stop_at=None, typed=""):
        searched = []

        def counted(reviewer, game, on_move):
            if len(searched) == stop_at:
                raise KeyboardInterrupt
            searched.append(game.headers["White"])
            return search(reviewer, game, on_move)

        monkeypatch.setattr(Reviewer, "search", counted)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            main(["review", str(path), "--player", player, *map(str, options)])
        return stop.value.code, *capsys.readouterr(), searched

    run.path = path
    return run


def test_a_players_games_are_summed_up_in_spite_of_a_bad_one(mine):
    status, out, err, _ = mine("--depth", 3, "--json")
    report = json.loads(out)
    assert (status, [(game["game"], game["color"]) for game in report["games"]]) == (
        0,
        [(1, "white"), (4, "black")],
    )
    assert [each["game"] for each in report["skipped"]] == [3] and "Ke3" in err
    assert report["summary"]["black"]["accuracy"] == report["games"][1]["black"]["accuracy"]
    assert report["summary"]["motifs"][0] == {"motif": "mate", "missed": 0, "allowed": 2}


@pytest.mark.parametrize("place", ["other.pgn", None])
def test_after_ctrl_c_the_same_command_goes_on(mine, place, tmp_path):
    options = ["--depth", 3, *(["--out", tmp_path / place] if place else ["--keep"])]
    status, out, err, _ = mine(*options, stop_at=1)
    assert (status, "As White" in out, "Reviewed 1 of 3 games" in err) == (130, True, True)
    status, out, err, searched = mine(*options)
    assert (status, searched, "Reviewed 2 of 3 games" in err) == (0, ["Cy"], True)
    if place:
        assert (tmp_path / place).read_text().count("%agentchess") == 2
    else:
        assert "1 new puzzle" in err
        Index(tmp_path / "data").update()
        assert sorted(game.side for game in own_games(tmp_path / "data") if game.accuracy) == [False, True]
        assert "0 new puzzles" in mine(*options)[2]


def test_a_saved_review_is_shown_again_with_no_search_and_outlasts_a_shallower_one(mine):
    first = mine("--game", 1, "--nodes", 3000, "--out", mine.path)[1]
    deep = mine.path.read_bytes()
    _, again, _, searched = mine("--game", 1, "--no-search")
    assert (again, searched) == (first, [])
    assert "keeps its deeper review" in mine("--game", 1, "--depth", 1, "--out", mine.path)[2]
    assert mine.path.read_bytes() == deep


def test_retry(mine):
    _, out, err, _ = mine("--game", 4, "--depth", 3, "--retry", typed="Ke3\ng5\nhint\nhint\nsolution\n" * 2)
    assert "Black played g5 here" in out and "illegal" in err
    assert "g5 was played in the game. Qh5# gives checkmate." in out
    assert "Move the " in out and "You found 0 of" in out


@pytest.mark.parametrize(
    ("options", "player", "words"),
    [
        ([], "Zed", "no side that is 'Zed'"),
        (["--game", 2], "Ann Roe", "game 2 has no side"),
        (["--game", 9], "Ann Roe", "there is no game 9"),
        (["--game", 2, "--no-search"], "white", "no review and no evaluations"),
        (["--retry", "--json"], "Bob", "not both"),
    ],
)
def test_refusals(mine, options, player, words):
    status, out, err, _ = mine(*options, player=player)
    assert (status, out, len(err.splitlines())) == (2, "", 1) and words in err.replace('"', "'")
