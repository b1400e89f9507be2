"""The expected words are those that the competition's manager wrote for the same answers."""

import contextlib
import io
import math
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
import time

import psutil
import pytest
from PIL import Image

from agentchess import InputError
from agentchess.core.support.programs import lives
from agentchess.stratego.manager.human import Human
from agentchess.stratego.manager.log import read_log
from agentchess.stratego.manager.log_file import is_log
from agentchess.stratego.manager.options import Rules, read_options
from agentchess.stratego.manager.player import NoAnswer, Player
from agentchess.stratego.manager.referee import Referee, Watcher
from agentchess.stratego.manager.run import run
from tests.stratego.positions import BLUE_ROWS, RED_ROWS

MANAGER = [sys.executable, "-m", "agentchess.stratego.manager.main"]
SHORT_GAME = "0 3 DOWN 2\n1 3 DOWN\n1 4 DOWN\nSURRENDER\n", "0 6 UP\n1 6 UP\n9 6 UP 2\n"
posix = pytest.mark.skipif(os.name != "posix", reason="the programs are shell scripts")


class Scripted(Player):
    def __init__(self, name, text):
        self.name, self.lines, self.told = name, text.split("\n")[:-1], []

    def set_up(self, side, opponent):
        rows, self.lines = self.lines[:4], self.lines[4:]
        return rows

    def move(self, board, side):
        if not self.lines:
            raise NoAnswer("Response timeout after 2.000000 seconds.")
        return self.lines.pop(0)

    def tell(self, line):
        self.told.append(line)


def refereed(red, blue="", rules=Rules(), rows=(RED_ROWS, BLUE_ROWS), first=None):  # noqa: B008
    log, players = [], [first or Scripted("r", rows[0] + red), Scripted("b", rows[1] + blue)]
    Referee(players, rules, log.append, Watcher()).play()
    return log


def saved(folder, log):
    (path := folder / "game.log").write_text("\n".join([*log, ""]), newline="")
    return path


def replayed(path):
    log, written = read_log(path), []
    log.play(math.inf, written.append, Watcher())
    return written


def script(folder, name, answers, then="cat >/dev/null"):
    (path := folder / name).write_text(f"#!/bin/sh\nprintf '%s' '{answers}'\n{then}\n")
    path.chmod(0o755)
    return f"./{name}"


def manage(folder, *words, **options):
    return subprocess.run(
        [*MANAGER, *words], cwd=folder, capture_output=True, text=True, check=False, **options
    )


@pytest.mark.parametrize(
    ("line", "verdict", "reason"),
    [
        ("10 3 DOWN", " ILLEGAL", "Coords outside board"),
        ("0 4 DOWN", " ILLEGAL", "Move does not select a piece"),
        ("2 4 UP", " ILLEGAL", "Selected piece belongs to other player"),
        ("0 0 DOWN", " ILLEGAL", "Selected piece is not mobile (FLAG or BOMB)"),
        ("1 3 DOWN 2", " ILLEGAL", "Selected unit cannot move that way"),
        ("0 3 DOWN x", " ILLEGAL", "Selected unit cannot move that way"),
        ("0 3 LEFT", " ILLEGAL", "Selected unit cannot move that way"),
        ("0 3 DOWN 4", " ILLEGAL", "Attempted move into square occupied by neutral or allied piece"),
        ("2 3 DOWN", " ILLEGAL", "Attempted move into square occupied by neutral or allied piece"),
        ("0 3 down", "", "Unintelligable response"),
        pytest.param("9" * 5000 + " 1 UP", "", "Unintelligable response", id="huge"),
        ("", "", "Unintelligable response"),
    ],
)
def test_an_illegal_move_costs_the_game_or_with_i_the_turn(line, verdict, reason, tmp_path):
    strict = refereed(line + "\n")
    ending = f"Game ends on RED's turn - REASON: {reason}"
    assert strict[10:] == [f"1 RED: {line}{verdict}", ending, "r RED ILLEGAL 1 148 148"]
    lenient = refereed(line + "\n", "SURRENDER\n", Rules(forgiving=True))
    assert (lenient[10], lenient[-1]) == (strict[10], "b BLUE SURRENDER 1 148 148")
    assert [replayed(saved(tmp_path, log)) for log in (strict, lenient)] == [strict, lenient]


@pytest.mark.parametrize("line", ["SURRENDER ", "SURRENDER\r", " SURRENDER"])
def test_a_surrender_with_blanks_is_nonsense_in_a_replay_too(line, tmp_path):
    assert read_log(saved(tmp_path, refereed(line + "\n"))).result == "r RED ILLEGAL 1 148 148"


def test_a_move_is_echoed_as_it_was_typed(tmp_path):
    log = refereed(" 0  3\tDOWN 2 junk\n+1 03DOWN\r\n", "9 6 UP 1\n")
    assert log[10:14] == [
        "1 RED:  0  3\tDOWN 2 junk OK",
        "1 BLU: 9 6 UP 1 OK",
        "2 RED: +1 03DOWN\r OK",
        "2 BLU: ",
    ]
    assert read_log(saved(tmp_path, log)).result == "b BLUE ILLEGAL 2 148 148"


@pytest.mark.parametrize(
    ("red", "blue", "result"),
    [
        (RED_ROWS.replace("7", ".", 1), BLUE_ROWS, "r RED BAD_SETUP 0 144 148"),
        (RED_ROWS, BLUE_ROWS[:22], "b BLUE BAD_SETUP 0 148 0"),
        (RED_ROWS.replace("\n", "\r\n"), BLUE_ROWS.replace("F", "x"), "neither BOTH BAD_SETUP 0 0 128"),
    ],
)
def test_a_bad_setup(red, blue, result, tmp_path):
    log = refereed("", rows=(red, blue))
    assert log[-1] == read_log(saved(tmp_path, log)).result == result


def test_the_turn_limit_and_the_two_square_rule_are_read_back(tmp_path):
    red, blue = "0 3 DOWN\n0 4 UP\n" * 2, "9 6 UP\n9 5 DOWN\n" * 2
    logs = [refereed(red, blue, rules) for rules in (Rules(0), Rules(5), Rules(5, two_square=True))]
    results = ["r RED DRAW_DEFAULT 1 148 148", "b BLUE DRAW_DEFAULT 5 148 148", "r RED ILLEGAL 4 148 148"]
    assert [log[-1] for log in logs] == results
    assert [replayed(saved(tmp_path, log)) for log in logs] == logs


def test_a_person_may_try_again(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("default\n0 0 down\nwhat\n0 3 down\n"))
    log = refereed("", "9 6 UP\n", first=Human(None, sees_board=False))
    assert log[:5] == ["human RED SETUP", *RED_ROWS.split()]
    assert log[10:13] == ["1 RED: 0 3 DOWN OK", "1 BLU: 9 6 UP OK", "2 RED: SURRENDER OK"]
    assert "bombs and the flag never move" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_log_as_people_save_it(tmp_path, encoding):
    log = refereed(*SHORT_GAME)
    text = "".join(f"{line} \r\n" for line in [*log, ""]).replace("'", "\u2019").replace("-", "\u2013")
    (path := tmp_path / "log").write_text(text, encoding, newline="")
    assert replayed(path) == log


def test_the_originals_log_of_a_broken_pipe_is_a_log(tmp_path):
    ending = [
        "1 RED: SIGPIPE - Broken pipe (AI program no longer running)",
        "\tStrange; RED still appears valid.",
        "\tBLUE also appears valid. Exiting with ERROR.",
        "Game ends on RED's turn - REASON: Internal controller error - Unspecified ERROR",
        "r RED ILLEGAL 1 148 148",
    ]
    path = saved(tmp_path, [*refereed("")[:10], *ending])
    assert is_log(path) and read_log(path).result == ending[-1]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("BOTHDIE 9 9", "KILLS 9 9", "line 12: the rules give '1 BLU: 0 6 UP BOTHDIE 9 9'"),
        ("2 RED: 1 3 DOWN OK\n", "", "line 13: the rules give '2 RED: "),
        ("BB31555583", "BB3155558", "line 3: a setup is 4 rows of 10"),
        ("r RED SETUP", "hello", "line 1: expected 'NAME RED SETUP'"),
        ("SURRENDER 4", "VICTORY 4", "line 19: the rules give 'r RED SURRENDER"),
        ("141 141\n", "141 141\nmore\n", "line 20: the game is over"),
    ],
)
def test_a_damaged_log_is_refused_at_its_line(tmp_path, old, new, complaint):
    path = saved(tmp_path, refereed(*SHORT_GAME))
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=complaint):
        read_log(path)


def test_a_replay_is_printed_and_drawn_without_the_hidden_ranks(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    path = saved(tmp_path, refereed(*SHORT_GAME))
    run(read_options(["-gpb", "-f", "game.log", "-I", "film", "-o", "again.log"]), print)
    *boards, final = re.sub("\x1b.*?m", "", capsys.readouterr().out).split("\n\n\n")
    assert boards[-1].split()[-6:] == ["..##..##.#", "..##..##..", "..#######.", *["#" * 10] * 3]
    assert final.splitlines()[-3:] == ["FB8sB479B8", "", "r RED SURRENDER 4 141 141"]
    assert (tmp_path / "again.log").read_text() == path.read_text()
    assert sorted(each.name for each in (tmp_path / "film").iterdir()) == [f"{n}.bmp" for n in range(8)]
    with Image.open("film/0.bmp") as first:
        flag, spy, marshal = (
            first.crop((36 + 60 * x, 34 + 60 * y, 72 + 60 * x, 68 + 60 * y)).tobytes()
            for x, y in ((0, 9), (3, 9), (3, 1))
        )
        assert flag == spy != marshal


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("a", "takes two players"),
        ("-x a b", "-x not recognized"),
        ("-m many a b", "-m takes a whole number"),
        ("-T nan a b", "-T takes a number of seconds"),
        ("@humans b", "no player called '@humans'"),
        ("-f game.log -o game.log", "is an input"),
        ("-o notes.txt a b", "notes.txt exists"),
        ("-o noted.log a b", "noted.log exists"),
        ("-o setup.txt a b", "setup.txt exists"),
        ("--force -o notes.txt 'python notes.txt' b", "is an input"),
        ("-o game.log a 'bot --mind rules:setup=game.log,far=3'", "is an input"),
        ("-o game.log --setup game.log @human b", "is an input"),
        ("-o game.log --setup notes.txt @human b", "notes.txt, line 1"),
        ("-o game.log -f half.log", "the log ends before"),
        ("-f notes.txt", "line 1: expected"),
        ("-f half.log", "line 12: the log ends before the game does"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(tmp_path, monkeypatch, words, complaint):
    monkeypatch.chdir(tmp_path)
    log = refereed(*SHORT_GAME)
    saved(tmp_path, [*log[:11], "1 BLU: 0 6 U"]).rename("half.log")
    saved(tmp_path, [*log[:12], "Here Red blunders.", *log[12:]]).rename("noted.log")
    saved(tmp_path, log[:5]).rename("setup.txt")
    saved(tmp_path, log)
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=complaint):
        run(read_options(shlex.split(words)), print)
    assert ((tmp_path / "notes.txt").read_text(), replayed("game.log")) == ("mine", log)


@posix
@pytest.mark.parametrize(
    ("deed", "words", "reason"),
    [
        ("exec sleep 600", ["-T", "3"], "Response timeout after 3.000000 seconds."),
        ("exit 3", ["-i"], "Unintelligable response"),
        ("exec yes", [], "Unintelligable response"),
        ("yes | tr -d '\\n'", ["-i"], "Unintelligable response"),
    ],
)
def test_a_program_that_fails_loses_and_leaves_nothing_running(tmp_path, deed, words, reason):
    child = (
        "(setsid sh -c 'echo $$ >> pids; exec sleep 600' >/dev/null &)\n" if sys.platform == "linux" else ""
    )
    start = f"{child}sleep 600 >/dev/null &\necho $! $$ >> pids\n"
    red, blue = script(tmp_path, "r", RED_ROWS, start + deed), script(tmp_path, "b", BLUE_ROWS)
    saved(tmp_path, refereed(*SHORT_GAME)).rename(tmp_path / "log")
    done = manage(tmp_path, "-T", "inf", *words, "-o", "log", red, blue)
    assert (done.returncode, done.stdout) == (0, "./r RED ILLEGAL 1 148 148\n")
    assert (tmp_path / "log").read_text().splitlines()[-2].endswith(reason)
    assert running(tmp_path) == []


@posix
def test_a_game_where_there_are_no_process_groups(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr(os, "posix_spawnp")
    monkeypatch.setattr("agentchess.stratego.manager.run.adopting_orphans", contextlib.nullcontext)
    monkeypatch.setattr("agentchess.core.support.programs.GRACE_SECONDS", 0)
    child = "sleep 600 >/dev/null & echo $! $$ >> pids; cat >/dev/null"
    red = script(tmp_path, "r", RED_ROWS + SHORT_GAME[0], child)
    run(read_options(["-T", "inf", red, script(tmp_path, "b", BLUE_ROWS + SHORT_GAME[1])]), print)
    assert capsys.readouterr().out == "./r RED SURRENDER 4 141 141\n"
    deadline = time.monotonic() + 60
    while running(tmp_path):  # A kill takes a moment.
        assert time.monotonic() < deadline
        time.sleep(0.01)


@posix
def test_a_program_may_answer_ahead_of_what_it_reads(tmp_path):
    red = script(tmp_path, "r", RED_ROWS + "0 3 DOWN\n0 4 UP\n" * 300, "exec sleep 600")
    blue = script(tmp_path, "b", BLUE_ROWS + "9 6 UP\n9 5 DOWN\n" * 300, "exec 0<&- sleep 600")
    assert (
        manage(tmp_path, "-T", "inf", "-m", "601", red, blue).stdout == "./b BLUE DRAW_DEFAULT 601 148 148\n"
    )


def running(folder):
    found = []
    for pid in map(int, (folder / "pids").read_text().split()):
        with contextlib.suppress(psutil.NoSuchProcess):
            found.append(psutil.Process(pid))
    return [each for each in psutil.wait_procs(found, 0)[1] if lives(each)]


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_signal_ends_the_programs_too(tmp_path, name, status):
    red = script(tmp_path, "r", RED_ROWS, "echo $$ >> pids; head -12 >/dev/null; echo ready >&2; sleep 600")
    blue = script(tmp_path, "b", "", f"echo $$ >> pids; printf '{BLUE_ROWS}'; sleep 600")
    with subprocess.Popen(
        [*MANAGER, "-T", "inf", red, blue], cwd=tmp_path, stderr=subprocess.PIPE
    ) as manager:
        assert manager.stderr.readline() == b"ready\n"
        manager.send_signal(getattr(signal, name))
        # The programs hold this pipe too, so it ends only when they have.
        assert (manager.wait(), manager.stderr.read()) == (status, b"")


@posix
def test_a_missing_program_loses_as_in_the_original(tmp_path):
    done = manage(tmp_path, "-o", "stdout", "./none", script(tmp_path, "b", BLUE_ROWS))
    first, *_, last = done.stdout.splitlines()
    assert (first, last) == ("Controller for Player RED is invalid!", "./none RED BAD_SETUP 0 0 0")
    assert "cannot run ./none: no such file" in done.stderr


@posix
def test_two_managers_play_over_loopback(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        words = ["-T", "inf", "--port", str(probe.getsockname()[1])]
    red, blue = (
        script(tmp_path, *each)
        for each in (("r", RED_ROWS + SHORT_GAME[0]), ("b", BLUE_ROWS + SHORT_GAME[1]))
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MANAGER, *words, "@network", blue], cwd=tmp_path, **pipes) as host:
        assert "at 127.0.0.1" in host.stderr.readline()
        guest = manage(tmp_path, *words, "-o", "log", red, "@network:127.0.0.1")
        assert guest.stdout == host.stdout.read() == "no-name RED SURRENDER 4 141 141\n"
    assert len(read_log(tmp_path / "log").rulings) == 7


def test_a_person_moves_by_two_clicks(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    import pygame

    clicks = [(0, 0), (0, 3), (0, 5), (9, 6), (8, 5), (9, 5)]
    events = [
        pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(54 + 60 * x, 54 + 60 * y)) for x, y in clicks
    ]
    monkeypatch.setattr(
        pygame.event, "wait", lambda _: events.pop(0) if events else pygame.Event(pygame.QUIT)
    )
    run(read_options(["-g", "-o", str(tmp_path / "log"), "@human", "@human"]), print)
    assert (tmp_path / "log").read_text().splitlines()[10:] == ["1 RED: 0 3 DOWN 2 OK", "1 BLU: 9 6 UP OK"]
