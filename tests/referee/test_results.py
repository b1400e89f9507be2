import json
import shutil
import warnings
from pathlib import Path

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.errors import AgentChessError, InputError
from agentchess.referee.archive import Archive
from agentchess.referee.results import Results
from tests.command import output

SAMPLE = Path(__file__).with_name("results_v1.jsonl")
HEADER, *GAMES = SAMPLE.read_text().splitlines()
SETTINGS = json.loads(HEADER)["settings"]


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def read(path, settings=SETTINGS):
    with Results(path, settings, resume=True) as results:
        return list(results.records())


def test_version_1_is_read_and_written_back_unchanged(path):
    first, second = read(path)
    assert (first.white, first.black, first.result, first.reason) == (
        "classic",
        "random",
        "1/2-1/2",
        "move limit",
    )
    assert (second.number, second.length, second.plies_of(chess.BLACK)[0].messages > 0) == (2, 4, True)
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_version_1_is_resumed_by_the_command_that_made_it(path):
    arguments = ["--games", 2, "--tc", "60+1", "--max-plies", 4, "--fen", chess.STARTING_FEN]
    text = output("match", "classic", "random", *arguments, "--results", path, "--resume")
    assert "classic - random: 1 - 1" in text
    assert "Game 1" not in text


@given(cut=st.integers(0, len(GAMES[1]) - 1))
def test_a_kill_in_mid_write_costs_only_that_game(tmp_path_factory, cut):
    path = tmp_path_factory.mktemp("torn") / "results"
    shutil.copy(SAMPLE, path)
    first, second = read(path)
    path.write_text("\n".join([HEADER, GAMES[0], GAMES[1][:cut]]))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        with Results(path, SETTINGS, resume=True) as results:
            assert list(results.records()) == [first]
            results.add(second)
    assert len(said) == (cut > 0)
    assert path.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_an_editor_reads_the_same(path, encoding):
    clean = read(path)
    path.write_bytes("\r\n\r\n".join([HEADER, *GAMES]).encode(encoding))
    assert read(path) == clean


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1. e4 e5"], "not a results file"),
        ([HEADER.replace('"version":1', '"version":2')], "version 2"),
        ([HEADER.replace('"seed":0', '"seed":5')], "other settings: seed was 5, not 0"),
        ([HEADER, GAMES[0][:-9], GAMES[1]], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0] + GAMES[1]], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0] + ","], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0], GAMES[0]], "line 3: game 1 is in the file twice"),
        ([HEADER, GAMES[0].replace("1/2-1/2", "2-0")], "'2-0' is not a result"),
        ([HEADER, GAMES[0].replace('"plies"', '"moves"')], "it lacks 'plies'"),
        ([HEADER, "[]"], "line 2: the game is damaged"),
        ([HEADER, "[" * 100_000, GAMES[1]], "line 2"),
    ],
)
def test_a_wrong_file_is_refused_and_left_alone(path, lines, message):
    path.write_text(text := "\n".join(lines) + "\n")
    with pytest.raises(InputError, match=message):
        read(path)
    assert path.read_text() == text
    assert list(path.parent.iterdir()) == [path]


def test_an_existing_file_is_never_overwritten(path):
    with pytest.raises(InputError, match="exists: go on with it by --resume"):
        Results(path, SETTINGS)
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_two_runs_cannot_share_a_file(path):
    with Results(path, SETTINGS, resume=True), pytest.raises(AgentChessError, match="in use"):
        read(path)


def test_a_run_without_games_leaves_no_file(tmp_path):
    Results(tmp_path / "results", SETTINGS).close()
    assert not list(tmp_path.iterdir())


def test_the_pgn_catches_up_with_the_results(path, tmp_path):
    records, archive = read(path), Archive(pgn := tmp_path / "games.pgn", "Test")
    archive.add(records[0])
    archive.catch_up(records)
    archive.catch_up(records)
    assert [line for line in pgn.read_text().splitlines() if "Round" in line] == [
        '[Round "1"]',
        '[Round "2"]',
    ]
