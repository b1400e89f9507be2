import time
import tracemalloc

import chess
import psutil
import pytest

from agentchess.chess.minds.lookahead.deepening import USUAL_LIMIT
from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.rules import Chess, Threshold
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.support import programs
from agentchess.core.support.errors import InputError
from tests.chess.referee.helpers import alive, fake, fixture, moves, play, until

BOTH = pytest.mark.parametrize("protocol", ["uci", "xboard"])


def verdict(record):
    return record.result, record.reason, record.termination


def clock(text):
    return Limits(TimeControl.read(text))


@BOTH
@pytest.mark.parametrize(
    ("behaviour", "reason", "termination", "detail"),
    [
        ("illegal", "illegal move", "rules infraction", "it played 'a1h8'"),
        ("crash", "crash", "abandoned", "it exited with status 1: the table is full"),
        ("silent", "hang", "abandoned", "no move in 0.7 s"),
    ],
)
def test_a_fault_loses_the_game_and_the_engine_is_restarted(protocol, behaviour, reason, termination, detail):
    timeout = 0.7 if behaviour == "silent" else None
    for record in play(fake(), fake(behaviour, protocol=protocol), games=2, timeout=timeout):
        assert verdict(record) == ("1-0", reason, termination)
        assert [fault[:3] for fault in record.faults] == [(1, reason, detail)]
        assert len(record.plies) == 3


def test_a_null_move_is_illegal():
    (record,) = play(fake("illegal", "0000"), fake())
    assert verdict(record) == ("0-1", "illegal move", "rules infraction")


@pytest.mark.parametrize("behaviour", ["flood", "endless"])
def test_a_flood_neither_stalls_the_referee_nor_fills_its_memory(behaviour):
    tracemalloc.start()
    try:
        (record,) = play(fake(behaviour), fake(), timeout=0.7)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert verdict(record) == ("0-1", "hang", "abandoned")
    assert peak < 3_000_000


def test_noise_around_a_good_move_is_ignored():
    (record,) = play(fake("chatty"), fake())
    assert (record.reason, record.faults) == ("move limit", ())
    assert {(ply.centipawns, ply.depth) for ply in record.plies} == {(12, 3)}


@BOTH
def test_resignation_is_no_fault(protocol):
    (record,) = play(fake("resign", protocol=protocol), fake())
    assert (*verdict(record), record.faults) == ("0-1", "resignation", "normal", ())


@BOTH
def test_retry_asks_again_and_counts_the_fault(protocol):
    (record,) = play(fake("illegal", protocol=protocol), fake(), retries=3)
    assert moves(record) == ["a2a3", "a7a5", "a1a2", "a5a4", "a2a1", "a8a5"]
    assert [fault.kind for fault in record.faults] == ["illegal move"]


def test_retries_are_bounded():
    (record,) = play(fake("incorrigible"), fake(), retries=3)
    assert (record.result, len(record.faults)) == ("0-1", 4)


@pytest.mark.parametrize(
    ("fen", "result", "reason"),
    [
        ("4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1", "0-1", "time"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", "1/2-1/2", "time against insufficient material"),
        ("3k4/8/1p2p2p/1P2P2P/8/8/8/4K3 w - - 0 1", "1/2-1/2", "time against insufficient material"),
    ],
)
def test_a_flag_loses_unless_the_opponent_cannot_mate(fen, result, reason):
    (record,) = play(fake("slow", 30) + "@tc=0.7", fake(), opening=Opening(fen))
    assert verdict(record) == (result, reason, "time forfeit")


def test_a_resignation_is_a_draw_if_the_opponent_cannot_mate():
    (record,) = play(fake("resign"), fake(), opening=Opening("4k3/8/8/8/8/8/8/3QK3 w - - 0 1"))
    assert verdict(record) == ("1/2-1/2", "resignation against insufficient material", "normal")


@pytest.mark.parametrize(
    ("protocol", "word"), [("uci", "ucinewgame"), ("xboard", "new"), ("xboard", "result")]
)
def test_an_engine_that_freezes_between_games_is_held_to_the_timeout(protocol, word, monkeypatch):
    monkeypatch.setattr("agentchess.core.referee.players.program.START_SECONDS", 600)  # Past the test's own.
    records = play(fake("frozen", word, protocol), fake(), games=3, timeout=1)
    assert [record.reason for record in records] == ["move limit", "hang", "move limit"]


def test_the_child_of_a_crashed_engine_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "GRACE_SECONDS", 0)
    play(fake("parent", tmp_path / "pid"), fake())
    pid = int((tmp_path / "pid").read_text())
    until(lambda: not alive(each for each in psutil.process_iter() if each.pid == pid), 10)


def test_an_engine_without_a_limit_gets_as_long_as_a_mind(tmp_path):
    play(fake("log", tmp_path / "log"), fake())
    assert f"go movetime {1000 * USUAL_LIMIT.time}" in (tmp_path / "log").read_text().splitlines()


@pytest.mark.parametrize(
    ("player", "doubted"),
    [
        (fake(), False),
        (fake("option", "Use_Book type check default true"), False),
        (fake("option", "Book File type string default book.bin"), True),
        (fake("bookish", protocol="xboard"), False),
        (fake(protocol="xboard"), True),
        (fake("brittle", protocol="xboard"), True),
    ],
    ids=["OwnBook", "Use_Book", "Book File", "book off", "no answer", "fatal"],
)
def test_a_book_that_cannot_be_turned_off_is_a_caveat(player, doubted):
    with Arena() as arena:
        caveats = arena.admit(Chess(), read_entrants(Chess(), [player]), Limits())
    assert ["own book" in caveat for caveat in caveats] == [True] * doubted


def test_the_margin_saves_a_late_move():
    (record,) = play(fake("slow", 0.3) + "@tc=0.1", fake(), margin=20)
    assert record.reason == "move limit"
    assert record.plies[2].clock == 0


def test_start_up_is_not_on_the_clock():
    began = time.monotonic()
    (record,) = play(fake("late", 1.2), fake(), limits=clock("1"), timeout=1)
    assert record.reason == "move limit"
    assert time.monotonic() - began > 1.2


def test_an_engine_that_cannot_be_restarted_goes_on_losing(tmp_path):
    first, second = play(fake("once", tmp_path / "started"), fake(), games=2)
    assert (first.result, second.result, second.plies) == ("0-1", "0-1", ())
    assert "no licence" in second.detail


def test_uci_hears_options_clocks_and_limits_and_stays_alive(tmp_path):
    log = tmp_path / "log"
    engine = fake("log", log) + "@option.skill level=3@option.Style=very wild@nodes=500@init=debug on"
    play(engine, fake(), games=2, limits=clock("2/60+0.5"))
    heard = log.read_text().splitlines()
    assert heard[:5] == [
        "uci",
        "setoption name OwnBook value false",
        "setoption name Skill Level value 3",
        "setoption name Style value Very Wild",
        "debug on",
    ]
    goes = [line for line in heard if line.startswith("go")]
    assert goes[0] == "go wtime 60000 btime 60000 winc 500 binc 500 movestogo 2 nodes 500"
    assert [go.split()[-3] for go in goes[:3]] == ["2", "1", "2"]
    assert 110_000 < int(goes[2].split()[2]) <= 121_000
    assert (heard.count("uci"), heard.count("ucinewgame"), heard[-1]) == (1, 2, "quit")


def test_xboard_hears_options_clocks_and_the_result(tmp_path):
    log, fen = tmp_path / "log", "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"
    engine = fake("log", log, "xboard") + "@option.Skill Level=3@tc=1:30+0.5@depth=4"
    play(fake(), engine, opening=Opening(fen, ("e2e4", "e7e6")))
    heard = log.read_text().splitlines()
    expected = ["option Skill Level=3", f"setboard {fen}", "level 0 1:30 0.5", "sd 4", "usermove e4"]
    expected += ["usermove e6", "usermove Kd1", "time 9000", "result 1/2-1/2 {move limit}"]
    remaining = iter(heard)
    assert [line for line in expected if line in remaining] == expected


def test_xboard_is_told_when_a_fraction_of_a_second_is_up():
    (record,) = play(fake("unhurried", protocol="xboard"), fake(), limits=Limits(movetime=0.05))
    assert record.reason == "move limit"
    assert record.plies[0].seconds >= 0.05


def test_a_false_claim_loses():
    (record,) = play(fake("claim", protocol="xboard"), fake(), limits=clock("60"))
    assert verdict(record) == ("0-1", "illegal move", "rules infraction")
    assert "I have had enough" in record.detail


@pytest.mark.parametrize(
    ("white", "black", "result", "plies"),
    [
        ("cp 600", "mate -9", "1-0", 4),
        ("cp -600", "cp 500", "0-1", 4),
        ("cp 600", "cp 600", "1/2-1/2", 12),
        ("cp 5", "cp -10", "1/2-1/2", 6),
    ],
)
def test_adjudication_needs_both_players(white, black, result, plies):
    rules = {"win": Threshold(500, 2), "draw": Threshold(10, 2, 4), "max_plies": 12}
    (record,) = play(fake("score", white), fake("score", black), **rules)
    assert (record.result, len(record.plies), record.termination) == (result, plies, "adjudication")


def test_minds_that_do_not_search_are_never_adjudicated():
    (record,) = play("random", "random", draw=Threshold(10, 1))
    assert record.reason == "move limit"


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("uci:no-such-engine", "there is no program no-such-engine"),
        (f"uci:{__file__}", "cannot run .* permission denied"),
        ("uci:true;echo", "there is no program true;echo"),
        ("uci:~nobody-at-all/engine", "there is no program"),
        ("uci:sh -c 'echo no library >&2; exit 127'", "exited with status 127: no library"),
        (fake("stillborn"), "did not start: it exited with status 1: no licence"),
        (fake() + "@option.Skil Level=3", "no option 'Skil Level'; did you mean"),
        (fake() + "@option.Skill Level=21", "at most 20"),
        (fake() + "@dir=/no/such/folder", "there is no folder"),
        (fake(protocol="xboard") + "@nodes=100", "cannot be limited by nodes"),
        ("clasic", "did you mean 'classic'"),
        ("classic:speed=3", "has no option 'speed'"),
        ("classic:book=/no/such/book", "no such file"),
    ],
)
def test_a_player_who_cannot_play_is_refused_before_any_game(player, message):
    with pytest.raises(InputError, match=message):
        play(player, "random", games=0)


AGENT = """
import os
import agentchess

class Faulty(agentchess.Agent):
    def opinion(self, view):
        print("thinking")
        if not os.path.exists({once!r}):
            {mistake}
        return 0
"""


@pytest.mark.parametrize(
    ("mistake", "reason", "detail"),
    [
        ("1 / 0", "crash", "mine.py"),
        ("os._exit(7)", "crash", "status 7"),
        ("sum(range(10**15))", "hang", "no move"),  # No other thread runs meanwhile.
    ],
)
def test_a_mind_that_fails_loses_only_that_game(tmp_path, mistake, reason, detail):
    cured = tmp_path / "cured"
    (tmp_path / "mine.py").write_text(AGENT.format(once=str(cured), mistake=mistake))
    entrants = read_entrants(Chess(), [str(tmp_path / "mine.py"), fake()])
    with Arena() as arena:
        (first,) = arena.play([fixture(1, entrants, Conditions(timeout=1 if reason == "hang" else 30))])
        cured.touch()
        (second,) = arena.play([fixture(2, entrants, Conditions(max_plies=2))])
    assert (first.result, first.reason) == ("0-1", reason)
    assert detail in first.detail
    assert (second.reason, second.faults) == ("move limit", ())


def test_a_mind_plays_the_same_with_a_process_for_each_agent():
    ending = Opening("4k3/4p3/8/8/8/8/4P3/R3K3 w - - 0 1")
    (inline,) = play("classic", fake(), opening=ending)
    (apart,) = play("classic", fake(), opening=ending, actors="processes")
    assert moves(inline) == moves(apart)
    assert [ply.messages for ply in inline.plies] == [ply.messages for ply in apart.plies]
    assert inline.plies[0].messages > 6


def test_stockfish_mates_in_chess960(program):
    program("stockfish")
    start = Opening(chess.Board.from_chess960_pos(100).fen(), chess960=True)
    (record,) = play("uci:stockfish@nodes=2000@option.Hash=1", "random", opening=start, max_plies=None)
    assert verdict(record) == ("1-0", "checkmate", "normal")
    assert record.plies[-1].mate == 1


@pytest.mark.parametrize("command", ["hoichess -x@depth=3", "phalanx -l-@movetime=0.02"])
def test_a_real_xboard_engine_mates_and_leaves_no_files(program, command, tmp_path, monkeypatch):
    program(command.split()[0])
    monkeypatch.chdir(tmp_path)
    start = Opening(moves=("e2e4", "e7e5"))
    for record in play("random", f"xboard:{command}", games=2, opening=start, max_plies=None):
        assert verdict(record) == ("0-1", "checkmate", "normal")
        assert record.plies[1].depth
    assert not list(tmp_path.iterdir())


def test_a_depth_that_the_engine_would_ignore_is_refused(program):
    program("phalanx")
    with pytest.raises(InputError, match="cannot be limited by depth"):
        play("xboard:phalanx -b- -l-@depth=3", "random", games=0)


def test_a_piece_that_is_replaced_is_a_fault_that_costs_no_game(tmp_path):
    (mine := tmp_path / "mine.py").write_text(
        "import chess, agentchess\n"
        "class Tiring(agentchess.Agent):\n"
        "    kinds, turns = [chess.KING], 0\n"
        "    def observe(self, view): self.turns += 1\n"
        "    def opinion(self, view): return 1 / (2 - self.turns)\n"
    )
    (record,) = play(str(mine), "random", max_plies=4)
    ((side, kind, detail, *_),) = record.faults
    assert (record.reason, side, kind) == ("move limit", 0, "crash") and "line 5: ZeroDivisionError" in detail
