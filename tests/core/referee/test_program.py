"""`program:COMMAND`, with programs for the shell."""

import contextlib
import json
import re
import shutil
import sys
import time
from pathlib import Path

import psutil
import pytest

from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.rules import Chess
from agentchess.core.game import check_record
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.json_lines import Process
from agentchess.core.support.errors import InputError
from agentchess.core.support.programs import lives
from agentchess.ctf.game import CaptureTheFlag
from tests.core.guessing.rules import Guessing

pytestmark = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("sh"), reason="there is no shell")

SCRIPT = r"""
say() {{ printf '{{"turn": %s, %s}}\n' "$turn" "$1"; }}
log="$(dirname "$0")/$$.log"
while read -r line; do
    printf '%s\n' "$line" >>"$log"
    case $line in
    *'"type":"begin"'*) {begin} ;;
    *'"type":"act"'*) turn=$((turn + 1)); {act} ;;
    esac
done
"""
READY, ONE = """echo '{"protocol": 1}'""", """say '"action": 1'"""
GAME = Guessing(turns=20, teams=2)


@pytest.fixture
def play(tmp_path):
    def play(act=ONE, begin=READY, game=GAME, opening=None, other="halving", **conditions):
        (script := tmp_path / "my bot.sh").write_text(SCRIPT.format(begin=begin, act=act))
        players = [f"program:sh '{script}'@option.mood=calm", other]
        with LiveGame(game, players, opening, conditions=Conditions(**conditions)) as live:
            while live.outcome is None and not live.awaits_human:
                live.step()
            record = live.record()
        check_record(game, record, finished=False)
        deadline = time.monotonic() + 60  # A process that is killed takes a moment to go.
        while any(map(runs, logs(tmp_path))):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return record

    return play


def runs(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return lives(psutil.Process(pid))
    return False


def logs(folder):
    return {
        int(path.stem): list(map(json.loads, path.read_text().splitlines())) for path in folder.glob("*.log")
    }


def test_a_program_hears_the_whole_game(play, tmp_path):
    record = play("""echo; say '"action": "1", "report": {"why": [1]}' | sed 's/$/\r/'""")
    ((begin, *turns, end),) = logs(tmp_path).values()
    own = [step for step in record.steps if step.seat % 2 == 0]
    assert not record.faults and {(step.action, str(step.report)) for step in own} == {("1", "{'why': [1]}")}
    assert begin | {"seed": 0} == {
        "type": "begin",
        "protocol": 1,
        "game": "guessing",
        "options": {"digits": 6, "turns": 20, "teams": 2, "talk": True, "forgetful": False},
        "sides": ["red", "green"],
        "side": 0,
        "seats": [0, 2],
        "seed": 0,
        "opening": None,
        "settings": {"mood": "calm"},
    }
    assert [(turn["turn"], turn["seat"]) for turn in turns] == [
        (n, step.seat) for n, step in enumerate(own, 1)
    ]
    told = [str(guess["digit"]) for turn in turns if turn["seat"] == 2 for guess in turn["news"]]
    assert len(told) > 15 and told == [step.action for step in record.steps[: len(told)]]
    assert (set(turns[0]["percept"]), turns[0]["limits"]["movetime"]) == ({"secret", "hits", "digits"}, 1)
    assert end == {"type": "end", "places": list(record.places), "reason": "most hits"}


def test_each_seat_may_have_its_own_process_and_be_made_afresh(play, tmp_path):
    play(game=Guessing(turns=20, teams=2, talk=False, forgetful=True))
    runs = logs(tmp_path).values()
    assert len(runs) > 4 and {tuple(begin["seats"]) for begin, *_ in runs} == {(0,), (2,)}
    for begin, *turns, _ in runs:
        assert {turn["seat"] for turn in turns} == set(begin["seats"])
        assert "hit" not in [guess["answer"] for turn in turns for guess in turn["news"]][1:]


@pytest.mark.parametrize(
    ("deed", "kind", "words", "runs"),
    [
        ("exit 3", "crash", "exited with status 3", 2),
        ("kill -9 $$", "crash", "ended by signal 9", 2),
        (f"echo thinking; {ONE}", "illegal move", "it wrote 'thinking', which is not JSON", 1),
        ("""echo '{"action": 1}'""", "illegal move", "missing required field `turn`", 1),
        ("""echo '{"turn": 99, "action": 1}'""", "illegal move", "it answered turn 99 in turn 2", 1),
        ("""say '"action": "nine"'""", "illegal move", "it played 'nine'", 1),
        ("""say '"acton": 1'""", "illegal move", "has no action", 1),
        ("head -c 200000 /dev/zero; echo", "illegal move", "more than 65,536 bytes", 1),
    ],
)
def test_a_fault_costs_one_turn(play, tmp_path, deed, kind, words, runs):
    record = play(f'if [ $turn = 2 ] && mkdir "{tmp_path}/once" 2>&-; then {deed}; else {ONE}; fi')
    (fault,) = record.faults
    assert (fault.kind, len(record.penalties), len(logs(tmp_path))) == (kind, 1, runs)
    assert words in fault.detail


@pytest.mark.parametrize(
    ("script", "kind"),
    [
        ({"act": "read -r never"}, "hang"),
        ({"act": "exec yes"}, "illegal move"),
        ({"begin": "exit 1"}, "crash"),
        ({"begin": """echo '{"protocol": 2}'"""}, "illegal move"),
    ],
)
def test_a_program_that_always_fails_loses_every_turn_and_is_not_started_for_ever(
    play, tmp_path, script, kind
):
    record = play(**script, timeout=0.05 if kind == "hang" else None)
    assert [(fault.side, fault.kind) for fault in record.faults] == [(0, kind)] * 10
    assert len(logs(tmp_path)) <= 6


def test_children_end_with_the_game(play, tmp_path, monkeypatch):
    monkeypatch.setattr("agentchess.core.support.programs.GRACE_SECONDS", 0)
    play(begin=f'(sleep 600 >&- & : >"{tmp_path}/$!.log"); {READY}')
    assert len(logs(tmp_path)) == 2


def test_a_program_may_resign(play):
    record = play("""say '"resign": true'""")
    assert (record.places, record.faults) == ((2, 1), ())


def test_a_program_plays_chess(play, tmp_path):
    act = """say '"action": "Nf3", "report": {"depth": 2, "centipawns": "many", "pv": []}'"""
    record = play(act, game=Chess(), opening=Opening(), other="@human")
    ((begin, turn, _),) = logs(tmp_path).values()
    assert (begin["opening"]["moves"], len(turn["percept"]["legal"])) == ([], 20)
    assert [(ply.move, ply.depth, ply.centipawns) for ply in record.plies] == [("g1f3", 2, None)]


@pytest.mark.parametrize(
    ("player", "words"), [("program:", "needs"), ("program:./absent", "no program ./absent")]
)
def test_a_program_that_cannot_be_run_is_refused(player, words):
    with pytest.raises(InputError, match=re.escape(words)):
        LiveGame(GAME, [player, "halving"])


def test_the_example_in_perl_captures_a_flag(program, monkeypatch):
    program("perl")
    monkeypatch.chdir(root := Path(__file__).parents[3])
    (player,) = set(re.findall(r'"(program:.*)"', (root / "docs/reference/programs.md").read_text("utf-8")))
    game = CaptureTheFlag()
    with LiveGame(game, [player, "random"], next(game.openings(0))) as live:
        record = live.play()
    assert (record.places, record.faults) == ((1, 2), ())


def test_a_program_that_never_answers_begin_is_waited_for_once(monkeypatch):
    monkeypatch.setattr("agentchess.core.referee.players.json_lines.START_SECONDS", 0.01)
    launches, launch = [], Process.launch
    monkeypatch.setattr(Process, "launch", lambda *given, **how: launches.append(launch(*given, **how)))
    with LiveGame(GAME, ["program:sleep 600", "halving"]) as live:
        faults = live.play().faults
    assert (len(launches), len(faults), faults[0].kind) == (1, 10, "hang") and "flush" in faults[0].detail
