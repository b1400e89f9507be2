"""What is peculiar to engines that speak the XBoard protocol."""

import chess
import pytest

from agentchess.chess.referee.edit import lead_in
from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.rules import Chess
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits, TimeControl
from tests.chess.referee.helpers import fake, fixture, moves, play

ITALIAN = Opening(moves=("e2e4", "e7e5", "g1f3", "b8c6", "f1c4"))
POSITIONS = [
    "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1",
    "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1",
    "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b Kq - 0 1",
    "r3k2r/8/8/8/3pP3/8/8/R3K2R b k e3 0 1",
    "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1",
]


def xboard(behaviour="sound", argument=""):
    return fake(behaviour, argument, "xboard")


def test_without_ping_the_last_result_is_not_read_in_the_next_game():
    records = play(xboard("pingless"), fake(), games=2)
    assert [record.reason for record in records] == ["move limit"] * 2


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        *((each, "resignation") for each in ("computer resigns", "White resigns", "0-1", "opponent mates")),
        *((each, "move limit") for each in ("resign threshold is 900", "Black resigns", "White (1):")),
    ],
)
def test_ways_of_resigning(words, reason):
    (record,) = play(xboard("says", words), fake(), max_plies=1)
    assert record.reason == reason


@pytest.mark.parametrize("behaviour", ["bookish", "bookless"])
def test_a_book_command_that_only_switches_leaves_the_book_off(behaviour):
    (record,) = play(xboard(behaviour), fake(), max_plies=1)
    assert moves(record) == ["a2a3"]


@pytest.mark.parametrize("command", ["hoichess -x", "phalanx -l-", "phalanx -b- -l-"])
def test_a_real_engine_searches_its_first_move(program, command):
    program(command.split()[0])
    entrants, limits = read_entrants(Chess(), [f"xboard:{command}", fake()]), Limits(movetime=0.5)
    with Arena() as arena:
        assert arena.admit(Chess(), entrants, limits) == []
        (record,) = arena.play([fixture(1, entrants, Conditions(limits, max_plies=1))])
    assert record.plies[0].depth


@pytest.mark.parametrize(
    ("control", "levels"),
    [
        ("4/60", [("4", "0")]),
        ("4/60:3/600:6000+2", [("4", "0"), ("7", "0"), ("0", "2")]),
    ],
)
def test_the_engine_and_the_referee_end_a_period_at_the_same_move(tmp_path, control, levels):
    log, limits = tmp_path / "log", Limits(TimeControl.read(control))
    (record,) = play(xboard("log", log), "random", opening=ITALIAN, limits=limits, max_plies=12)
    assert record.plies[1].clock > 100  # White's fourth move, and the first that was not forced.
    heard = [line.split()[1:] for line in log.read_text().splitlines() if line.startswith("level")][1:]
    assert [(each[0], each[2]) for each in heard] == levels


@pytest.mark.parametrize("fen", POSITIONS)
def test_the_lead_in_starts_where_edit_can_and_ends_in_the_position(fen):
    game = lead_in(chess.Board(fen))
    start = chess.Board(f"{game.root().board_fen()} {'bw'[game.root().turn]} KQkq - 0 1")
    for move in game.move_stack:
        start.push_uci(move.uci())
    assert start.epd() == chess.Board(fen).epd()


@pytest.mark.parametrize("fen", POSITIONS)
def test_an_engine_without_setboard_starts_from_a_position(program, fen):
    program("fairymax")
    (record,) = play("xboard:fairymax@depth=2", "xboard:fairymax@depth=2", opening=Opening(fen))
    assert record.plies and not record.faults


def test_edit_places_the_men_and_gives_black_the_move(tmp_path):
    log = tmp_path / "log"
    play(fake(), xboard("editor", log), opening=Opening(POSITIONS[0]), max_plies=1)
    assert "usermove a3\nedit\n#\nPe2\nKe1\nc\nKe8\n.\n" in log.read_text()
