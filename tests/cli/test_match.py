import json
import subprocess
import sys
import time
from pathlib import Path

import chess
import chess.engine
import pytest

from agentchess.chess.formats.pgn import read_games
from agentchess.cli import main
from agentchess.cli.chess import window
from tests.chess.referee.helpers import fake, lines_in
from tests.command import call, output, printed, run

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
SHORT = ["--max-plies", 4]


def in_process(*arguments):
    with pytest.raises(SystemExit) as stop:
        main(["match", *map(str, arguments)])
    return stop.value.code


def test_a_match_prints_each_game_and_then_the_score():
    lines = output("match", fake(), fake("incorrigible"), "--games", 2, "--fen", MATE_IN_ONE).splitlines()
    assert lines[:6] == [
        "Game 1: sound - incorrigible  1-0  illegal move (it played 'a1h8'), 1 ply, material 5-3",
        "Game 2: incorrigible - sound  0-1  illegal move (it played 'a1h8'), 0 plies, material 5-3",
        "",
        "sound - incorrigible: 2 - 0 (+2 =0 -0), 100.0%",
        "Elo difference: above -306 (95%; these games set no upper bound)",
        "Pairs with 0, 0.5, 1, 1.5 and 2 points: 0, 0, 0, 0, 1",
    ]
    assert lines[-1] == "incorrigible: faults: illegal move 2"


def test_a_match_loads_neither_numpy_nor_scipy():
    script = "from agentchess.cli import _run; import sys; _run(sys.argv[1:]); print(*sys.modules)"
    words = ["match", fake(), fake(), "--games", "2", "--max-plies", "1"]
    text = subprocess.check_output([sys.executable, "-c", script, *words], text=True)
    assert "Elo difference" in text and not {"numpy", "scipy"} & set(text.split())


def test_sprt_stops_the_match():
    outcome = json.loads(printed("match", fake(), fake(), "--sprt", 0, 400, "--json", *SHORT))
    assert outcome["sprt"]["accepted"] == "H0"
    assert outcome["sprt"]["llr"] <= outcome["sprt"]["bounds"][0] == -2.944
    assert len(outcome["games"]) == 2 * sum(outcome["pairs"]) < 20


def test_repeated_games_are_no_evidence_and_stop_a_test_undecided():
    players = fake(), fake("incorrigible"), "--fen", MATE_IN_ONE
    outcome = json.loads(printed("match", *players, "--sprt", 0, 50, "--json"))
    once = json.loads(printed("match", *players, "--games", 2, "--json"))
    assert (outcome["sprt"]["accepted"], outcome["elo"]) == (None, once["elo"])
    assert (outcome["wins"], outcome["distinct_games"], outcome["counted_games"]) == (22, 2, 2)
    assert "only 2 of the 22 games are distinct" in outcome["caveats"][0]
    assert "only repeat themselves" in outcome["caveats"][1]
    assert once["caveats"] == []


def test_the_result_says_where_the_terms_were_unequal(capsys):
    assert in_process(fake("sleepy", 0.1), fake() + "@nodes=5", "--movetime", 0.02, *SHORT) == 0
    limits, overrun = capsys.readouterr().out.splitlines()[-2:]
    assert limits == (
        "Note: the limits differ: sleepy has up to 0.02 s a move; sound has up to 0.02 s a move, 5 nodes"
    )
    assert overrun.startswith("Note: sleepy took ")


def test_a_match_writes_over_nothing_that_it_reads_or_does_not_know(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    texts = {"mine.py": "from . import near\n", "near.py": "", "o.pgn": "1. e4 *\n", "notes": "Buy milk\n"}
    for name, text in texts.items():
        Path(name).write_text(text)
    for player, options, cause in [
        ("mine.py", "--pgn mine.py", "is an input"),
        ("mine.py", "--results near.py --force", "is an input"),
        ("classic:book=notes", "--results notes --force", "is an input"),
        ("uci:./notes", "--results notes --force", "is an input"),
        ("uci:python mine.py", "--results mine.py --force", "is an input"),
        (fake() + "@option.EvalFile=notes", "--results notes --force", "is an input"),
        ("classic", "--openings o.pgn --pgn ./o.pgn", "is an input"),
        ("classic", "--pgn notes --force", "cannot add to this file"),
        ("classic", "--results notes", "not a results file"),
        ("classic", "--results notes --resume --force", "not a results file"),
    ]:
        assert in_process(player, "random", *options.split()) == 2
        assert cause in capsys.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == texts
    assert in_process(fake(), fake(), "--results", "notes", "--force", *SHORT) == 0
    assert lines_in(Path("notes")) == 2


def test_pgn_has_clocks_and_scores_and_other_programs_read_it(program, tmp_path):
    path, name = tmp_path / "games.pgn", 'Żółć "the" [Bold] \\ {1}'
    engine = fake("score", "cp 35").replace("@name=score", f"@name={name}")
    printed("match", engine, "classic", "--games", 2, "--tc", "60+1", "--max-plies", 6, "--pgn", path)

    first, second = read_games(path)
    assert (first.headers["White"], second.headers["Black"]) == (name, name)
    assert (first.headers["TimeControl"], first.headers["Termination"]) == ("60+1", "adjudication")
    assert first.headers["Opening"] == second.headers["Opening"]
    for game, color in (first, chess.WHITE), (second, chess.BLACK):
        played = [node for node in game.mainline() if node.clock() and node.turn() != color]
        assert [node.eval().pov(color) for node in played] == [chess.engine.Cp(35)] * 3
        assert played[0].clock() == pytest.approx(61 - played[0].emt(), abs=0.002)

    done = subprocess.run([program("pgn-extract"), "-s", path], capture_output=True, text=True, check=True)
    assert done.stderr == ""
    assert done.stdout.count("[Event ") == 2


def test_a_human_is_asked_again_and_never_times_out():
    typed = "Ra9\nKe3\n--\nmoves\nra8\n"
    done = run("match", "@human", fake(), "--fen", MATE_IN_ONE, "--timeout", 1e-6, input=typed)
    assert "human - sound  1-0  checkmate" in done.stdout
    assert "8 [R]" in done.stdout
    assert done.stderr.count("try again") == 3
    assert "Ra8#" in done.stderr


def test_a_bishops_move_that_cannot_be_played_is_not_taken_for_the_pawns():
    done = call("match", "@human", fake(), "--fen", "7k/8/8/8/8/2p5/1P6/4KB2 w - -", input="Bxc3\nresign\n")
    assert "'Bxc3' is an illegal move" in done.stderr
    assert "resignation, 0 plies" in done.stdout
    assert done.stdout.count("a  b  c  d") == 1


def test_a_human_can_resign_or_leave():
    done = run("match", "@human@name=Ann", fake(), "--games", 3, "--fen", MATE_IN_ONE, input="e1e2\nresign\n")
    assert "Ann - sound  0-1  resignation, 2 plies" in done.stdout
    assert "sound - Ann  1-0  left the game" in done.stdout
    assert "Ann - sound: 0 - 2" in done.stdout
    assert (done.returncode, "Ann has left" in done.stderr) == (1, True)


def test_step_shows_each_board_and_keeps_json_clean():
    done = run("match", fake(), fake(), "--step", "--json", *SHORT, input="\n\n")
    assert json.loads(done.stdout)["draws"] == 1
    assert done.stderr.count("a  b  c  d") == 5
    assert done.stderr.count("Press Enter") == 3
    assert "a5 by sound #2" in done.stderr


def test_a_delay_is_not_on_the_clock(capsys):
    began = time.monotonic()
    assert in_process(fake(), fake(), "--delay", 0.3, "--tc", 0.5, *SHORT) == 0
    assert time.monotonic() - began > 1.5
    assert "move limit" in capsys.readouterr().out


def test_the_window_is_handed_a_snapshot_of_each_position(monkeypatch):
    seen = []
    monkeypatch.setattr(window, "watch", seen.extend)
    assert in_process(fake(), fake(), "--watch", "--delay", 0, *SHORT) == 0
    assert [(game.end().ply(), game.headers["Result"]) for game, _ in seen] == [
        *((ply, "*") for ply in range(4)),
        (4, "1/2-1/2"),
    ]


def test_closing_the_window_stops_the_match_and_blames_nobody(monkeypatch, tmp_path):
    monkeypatch.setattr(window, "watch", lambda games: [next(games) for _ in range(3)])
    assert in_process(fake("silent"), fake(), "--watch", "--delay", 0, "--pgn", tmp_path / "games.pgn") == 130
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--tc", "fast"], "a time control is in seconds"),
        (["--tc", 1, "--movetime", 1], "not both"),
        (["--fen", "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"], "already over: stalemate"),
        (["--fen", MATE_IN_ONE, "--openings", "x.epd"], "not both"),
        (["--openings", "absent.epd"], "no such file"),
        (["--pgn", "/no/such/folder/games.pgn"], "there is no folder"),
        (["--pgn", "x", "--results", "x"], "--pgn needs another file"),
        (["--sprt", 5, 0], "ELO0 below ELO1"),
        (["--print", "--concurrency", 2], "one at a time"),
        (["--resume"], "needs --results"),
        (["--games", 0], "--games"),
    ],
)
def test_bad_options_get_one_line(arguments, message, capsys):
    assert in_process("classic", "random", *arguments) == 2
    text, errors = capsys.readouterr()
    assert (text, errors.count("\n")) == ("", 1)
    assert message in errors
