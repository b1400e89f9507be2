import io
import json

import pytest

from agentchess.cli import main
from agentchess.review.puzzles.store import PuzzleStore
from tests.review.puzzles.samples import TABLE, mistake


@pytest.fixture
def puzzles(tmp_path, monkeypatch, capsys):
    """Runs the command with these lines typed, and returns its status and all that it says."""
    monkeypatch.setenv("AGENTCHESS_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lichess.csv").write_text(TABLE)

    def run(words, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        with pytest.raises(SystemExit) as end:
            main(["puzzles", *words.split()])
        return end.value.code, "".join(capsys.readouterr())

    return run


def test_importing_solving_and_listing(puzzles):
    assert puzzles("import lichess.csv")[1].startswith("Imported 3 puzzles as lichess.")
    status, said = puzzles("--from lichess --theme Fork", "Qh9\nne7\r\nNxc8\n")
    assert status == 0
    assert "Black has played Rc8. Find the best move for White." in said
    assert "Solved! 2. Ne7+ Kf8 3. Nxc8\n  Knight d5: I fork the king and the rook" in said
    assert "There is no new puzzle with the theme fork here." in said

    said = puzzles("--theme mateIn2 --count 1", "hint\nhint\nKf1\nsolution\n")[1]
    assert "mate in two" in said and "Move the rook on d2." in said and "forced mate. Try again" in said
    assert "Not solved this time. 2. Rd8+ Rxd8 3. Rxd8#" in said
    listed = json.loads(puzzles("list --json")[1])
    assert (listed["streak"], listed["best_streak"], listed["sources"][2]["themes"]["mate"]) == (0, 1, 2)


def test_ones_own_mistakes(puzzles, tmp_path):
    assert "Review a game of yours" in puzzles("--from mistakes")[1]
    PuzzleStore(tmp_path / "data").keep([mistake()])
    said = puzzles("--from mistakes", "g6\n")[1]
    assert "In the game, Black played Nf6 here." in said and "It comes back in 1 day." in said
    assert "Found, after a miss." in puzzles("--from mistakes --again", "d6\ng6\n")[1]


def test_mining_a_file_of_games(puzzles, tmp_path):
    (tmp_path / "games.pgn").write_text("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n1. d4 d5 *\n")
    assert puzzles("mine games.pgn -o mine.csv --nodes 5000") == (0, "Found 1 puzzle in 2 games: mine.csv\n")
    assert "g8f6 h5f7" in (tmp_path / "mine.csv").read_text()
    assert "Imported 1 puzzle as mine." in puzzles("import mine.csv")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--theme frok", "did you mean 'fork'?"),
        ("--from nowhere", "choose from builtin, mistakes"),
        ("--rating 1500 list", "only for solving"),
        ("import absent.csv", "no such file"),
        ("mine -o lichess.csv", "add --force"),
        ("mine lichess.csv -o lichess.csv --force", "is an input"),
    ],
)
def test_bad_input_gets_one_line(puzzles, words, cause):
    status, said = puzzles(words)
    assert status == 2 and cause in said and said.count("\n") == 1
