import json
import math
import re
import shlex
import shutil
import sys
import warnings
from dataclasses import replace
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from chess.engine import Cp, Mate
from hypothesis import given
from hypothesis import strategies as st

from agentchess.chess.formats.pgn import read_games
from agentchess.chess.referee.archive import PgnArchive
from agentchess.chess.referee.pgn import to_pgn
from agentchess.chess.referee.rules import Chess
from agentchess.core.game import check_record
from agentchess.core.record import Outcome, Step
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fingerprints import change, fingerprints
from agentchess.core.referee.results import Results
from agentchess.core.referee.tally import Tally
from agentchess.core.support.errors import InputError
from tests.chess.referee.helpers import fake, lines_in
from tests.command import output, printed, refusal, run

VERSION_1, SAMPLE = (Path(__file__).with_name(f"results_v{version}.jsonl") for version in (1, 2))
HEADER, *GAMES = SAMPLE.read_text().splitlines()
SETTINGS = json.loads(HEADER)["settings"]
MATCH = ["match", "classic", "random", "--games", 2, "--tc", "60+1", "--max-plies", 4, "--fen", "startpos"]


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def read(path, settings=SETTINGS):
    with Results(Chess(), path, settings, resume=True) as results:
        return list(results)


def test_version_2_is_read_and_written_back_unchanged(path):
    first, second = read(path)
    assert (*first.players, first.result, first.reason) == (
        "classic",
        "random",
        "1/2-1/2",
        "move limit",
    )
    assert (second.number, second.length, second.plies[1].messages > 0) == (2, 4, True)
    assert path.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("sample", [VERSION_1, SAMPLE])
def test_each_version_is_resumed_by_the_command_that_made_it(path, sample):
    header, first, second = sample.read_text().splitlines()
    path.write_text(f"{header}\n{first}\n")
    text = printed(*MATCH, "--results", path, "--resume")
    assert "classic - random: 1 - 1" in text
    assert "Game 1" not in text
    header, kept, played = map(json.loads, path.read_text().splitlines())
    assert (header["version"], kept, played["fen"]) == (2, json.loads(first), json.loads(second)["fen"])


def test_an_engine_keeps_the_time_that_it_had_in_a_file_of_version_1(tmp_path):
    path, log = tmp_path / "results", tmp_path / "engine.log"
    match = ["match", fake("log", log), "random", "--games", 2, "--max-plies", 2, "--results", path]
    printed(*match)
    assert "go movetime 1000\n" in log.read_text()
    header, first, _ = path.read_text().splitlines()
    old = {"format": "agentchess-results", "version": 1, "settings": json.loads(header)["settings"]}
    path.write_text(f"{json.dumps(old)}\n{first}\n")
    for _ in range(2):
        assert "log has up to 0.1 s a move" in printed(*match, "--resume")
    assert log.read_text().count("go movetime 100\n") == 1


def test_a_changed_player_or_opening_is_not_resumed(tmp_path):
    texts = {
        "mine.py": "from .near import Base\nclass Mine(Base): pass\n",
        "near.py": "from agentchess.chess.minds.sparring import Random as Base\n",
        "engine.py": Path(__file__).with_name("fake_engine.py").read_text(),
        "o.pgn": "1. e4 *\n",
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    engine = f"uci:{shlex.quote(sys.executable)} engine.py sound@name=E"
    match = [
        "match",
        "mine.py",
        engine,
        "--openings",
        "o.pgn",
        "--max-plies",
        2,
        "--results",
        "r",
        "--resume",
    ]
    printed(*match, cwd=tmp_path)
    before = (tmp_path / "r").read_bytes()
    for name, text in texts.items():
        (tmp_path / name).write_text(text.replace("1. e4", "1. d4") + "\n")
        cause = "the openings are not the same" if name == "o.pgn" else f"since {name} has changed"
        assert cause in refusal(*match, cwd=tmp_path)
        (tmp_path / name).write_text(text)
    printed(*match, cwd=tmp_path)
    assert (tmp_path / "r").read_bytes() == before


def test_rule_files_networks_and_programs_are_part_of_a_player(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a.clp", "net", "engine", "nnue", "out.txt":
        Path(name).write_text("old")
    engine = "uci:./engine --log out.txt@option.EvalFile=nnue@option.Debug Log File=out.txt"
    entrants = read_entrants(Chess(), ["rules:dir=.", "lookahead:net=net", engine])
    for name in "a.clp", "b.clp", "net", "engine", "nnue", "out.txt":
        old = fingerprints(Chess(), entrants)
        Path(name).write_text("new")
        assert (change(old, fingerprints(Chess(), entrants)) is None) == (name == "out.txt"), name


@given(cut=st.integers(0, len(GAMES[1]) - 1))
def test_a_kill_in_mid_write_costs_only_that_game(tmp_path_factory, cut):
    path = tmp_path_factory.mktemp("torn") / "results"
    shutil.copy(SAMPLE, path)
    first, second = read(path)
    path.write_text("\n".join([HEADER, GAMES[0], GAMES[1][:cut]]))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        with Results(Chess(), path, SETTINGS, resume=True) as results:
            assert list(results) == [first]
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
        ([HEADER.replace('"version":2', '"version":3')], "version 3"),
        ([HEADER.replace('"fingerprints":{', '"fingerprints":{"a":1,')], "line 1"),
        ([HEADER, GAMES[0].replace('"number":1', '"number":1x')], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0].replace(",100]", f",1{'0' * 400}]")], "line 2: the game is damaged"),
        ([HEADER, GAMES[0].replace("g2g4", "g2g5")], "illegal"),
        ([HEADER, GAMES[0].replace("g2g4", "g2g3")], "do not lead to its last position"),
        ([HEADER.replace('"seed":0', '"seed":5')], "other settings: seed was 5, not 0"),
        ([HEADER, GAMES[0][:-9], GAMES[1]], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0] + GAMES[1]], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0] + ","], "line 2: this is not a line of JSON"),
        ([HEADER, GAMES[0], GAMES[0]], "line 3: game 1 is in the file twice"),
        ([HEADER, GAMES[0].replace("1/2-1/2", "2-0")], "'2-0' - at `..result`"),
        ([HEADER, GAMES[0].replace('"plies"', '"moves"')], "missing required field `plies`"),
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
        Results(Chess(), path, SETTINGS)
    assert path.read_bytes() == SAMPLE.read_bytes()


def test_two_runs_cannot_share_a_file(path):
    with Results(Chess(), path, SETTINGS, resume=True):
        done = run(*MATCH, "--results", path, "--resume")
    assert (done.returncode, done.stderr) == (1, f"agentchess: {path} is in use by another run\n")


def places(value, place=()):
    yield place
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*place, key))


@given(
    place=st.sampled_from(list(places([json.loads(HEADER), json.loads(GAMES[0])]))[1:]),
    damage=st.sampled_from([None, True, "", "x", [], {}, [[]], -1, 0.5, 10**400, 1e308, math.nan, math.inf]),
)
def test_any_damaged_value_is_refused_or_does_no_harm(tmp_path_factory, place, damage):
    lines = [json.loads(HEADER), json.loads(GAMES[0])]
    reduce(getitem, place[:-1], lines)[place[-1]] = damage
    path = tmp_path_factory.mktemp("damaged") / "results"
    path.write_text(text := "\n".join(map(json.dumps, lines)))
    try:
        (record,) = read(path)
    except InputError:
        assert path.read_text() == text
    else:
        (tally := Tally(Chess())).add(record)
        json.dumps([record.summary(), tally.conduct[record.players[0]].to_dict()], allow_nan=False)
        assert to_pgn(record).end().board().fen() == json.loads(GAMES[0])["fen"]


@pytest.mark.parametrize("number", [1, 3])
def test_a_game_that_the_schedule_does_not_hold_is_refused(path, number):
    path.write_text("\n".join([HEADER, GAMES[1].replace('"number":2', f'"number":{number}')]))
    assert f"line 2: game {number} does not belong" in refusal(*MATCH, "--results", path, "--resume")


@pytest.mark.parametrize("option", ["--results", "--pgn"])
def test_a_full_disk_is_named_and_costs_no_game(tmp_path, option):
    resource = pytest.importorskip("resource")
    path = tmp_path / "file"
    match = ["match", fake(), fake(), "--games", 12, "--max-plies", 4, option, path]
    done = run(*match, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000)))
    assert done.returncode == 1
    assert done.stderr.endswith(f"agentchess: cannot write {path}: file too large\n")
    kept = lines_in(path) - 1 if option == "--results" else len(list(read_games(path)))
    assert f'[Round "{kept + 1}"]' in done.stderr
    assert f"(+0 ={kept + 1} -0)" in done.stdout
    if option == "--results":
        assert run(*match, "--resume").stderr == f"Resuming: {kept} of 12 games are played\n"


def test_a_run_without_games_leaves_no_file(tmp_path):
    Results(Chess(), tmp_path / "results", SETTINGS).close()
    assert not list(tmp_path.iterdir())


def test_the_pgn_catches_up_with_the_results(path, tmp_path):
    records, archive = read(path), PgnArchive(pgn := tmp_path / "games.pgn", "Test")
    archive.add(records[0])
    archive.catch_up(records)
    archive.catch_up(records)
    assert [line for line in pgn.read_text().splitlines() if "Round" in line] == [
        '[Round "1"]',
        '[Round "2"]',
    ]


def test_games_of_other_matches_with_the_same_tags_stand_for_none(path, tmp_path):
    (record, _), archive = read(path), PgnArchive(pgn := tmp_path / "games.pgn", "Test")
    first, *rest = record.steps
    archive.add(replace(record, steps=(first._replace(action="g2g3"), *rest)))
    archive.add(replace(record, steps=(first._replace(seconds=9), *rest)))
    for _ in range(2):
        archive.catch_up([record])
        assert len(list(read_games(pgn))) == 3
    pgn.write_text(re.sub(r"{[^}]*}", "", pgn.read_text()))
    archive.catch_up([record])
    assert len(list(read_games(pgn))) == 3


def test_each_eval_is_of_the_position_after_its_move(path):
    mates = {"f2f3": None, "e7e5": 2, "g2g4": -1, "d8h4": 1}
    steps = [
        Step(0, move, report={"centipawns": 30, "mate": mate, "depth": 5}) for move, mate in mates.items()
    ]
    game = to_pgn(replace(read(path)[0], steps=steps, outcome=Outcome((2, 1), "checkmate")))
    evals = [node.eval() and node.eval().white() for node in game.mainline()]
    assert evals == [Cp(30), Mate(-1), Mate(-1), None]


def test_a_match_stops_when_an_agent_is_edited_under_it(tmp_path):
    source = """
from pathlib import Path
from agentchess import Agent

class Edited(Agent):
    def opinion(self, view):
        if Path("r").read_text().count("\\n") > 1 and not Path("edited").exists():
            Path("edited").touch()
            Path(__file__).write_text(Path(__file__).read_text() + "# Another player.\\n")
        return 0
"""
    (tmp_path / "mine.py").write_text(source)
    match = "match", "mine.py", "random", "--games", 4, "--max-plies", 2, "--results", "r", "--resume"
    stopped = run(*match, cwd=tmp_path)
    assert stopped.returncode == 1
    assert "mine.py has changed" in stopped.stderr
    assert (tmp_path / "r").read_text().count("\n") == 2

    (tmp_path / "mine.py").write_text(source)
    assert len(json.loads(output(*match, "--json", cwd=tmp_path))["games"]) == 4


@pytest.mark.parametrize(
    "line",
    Path(__file__).with_name("endings_v1.jsonl").read_text("utf-8").splitlines(),
    ids=lambda line: json.loads(line)["reason"],
)
def test_each_ending_that_version_1_stored_is_accepted_and_kept(line):
    """Among them are wins by a flag and by a resignation, for a side that could not mate."""
    record = Chess.record_class.from_json(json.loads(line))
    check_record(Chess(), record)
    assert json.loads(json.dumps(record.to_json())) == json.loads(line)
