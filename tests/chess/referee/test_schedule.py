import itertools

import pytest

from agentchess.chess.referee.openings import builtin_openings, read_openings
from agentchess.chess.referee.rules import Chess
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.schedule import Schedule, pairings
from agentchess.core.support.errors import InputError
from tests.command import call


def test_builtin_openings_do_not_run_out_or_repeat():
    boards = [opening.board() for opening in itertools.islice(builtin_openings(0), 400)]
    assert len({board.epd() for board in boards}) == 400
    assert next(builtin_openings(0)) == next(builtin_openings(0)) != next(builtin_openings(1))


def test_each_pairing_plays_each_opening_with_both_colours():
    entrants = read_entrants(Chess(), ["random", "greedy", "classic"])
    fixtures = list(Schedule(Chess()).rounds(pairings(entrants, 2, 2), 3, builtin_openings(0)))
    assert " ".join(
        f"{fixture.entrants[0].name[0]}{fixture.entrants[1].name[0]}{fixture.number}" for fixture in fixtures
    ) == ("rg1 gr2 rc1 cr2 gc1 cg2 rg3 rc3 gc3")
    assert len({fixture.opening for fixture in fixtures[:6]}) == 1
    assert fixtures[6].opening != fixtures[0].opening
    assert len({fixture.seed_for(color) for fixture in fixtures for color in (0, 1)}) == 18
    assert len(pairings(entrants, 2, 2, gauntlet=True)) == 2


@pytest.mark.parametrize("count", [3, 4, 7])
@pytest.mark.parametrize("gauntlet", [False, True])
def test_an_odd_number_of_games_gives_nobody_white_much_more_often(count, gauntlet):
    entrants = read_entrants(Chess(), ["random"] * count)
    fixtures = list(
        Schedule(Chess()).rounds(pairings(entrants, 2, 1, gauntlet=gauntlet), 1, builtin_openings(0))
    )
    assert len(fixtures) == (count - 1 if gauntlet else count * (count - 1) // 2)
    for entrant in entrants:
        assert (
            abs(
                sum(
                    (fixture.entrants[0] == entrant) - (fixture.entrants[1] == entrant)
                    for fixture in fixtures
                )
            )
            <= 1
        )


def test_openings_come_from_pgn_or_epd(tmp_path):
    (pgn := tmp_path / "book.pgn").write_text("1. e4 c5 *\n\n1. d4 d5 *\n\n1. c4 e5 *\n")
    first, second = read_openings(pgn, 2)
    assert (first.moves, first.name, second.moves) == (("e2e4", "c7c5"), "Sicilian Defence", ("d2d4", "d7d5"))
    assert len({read_openings(pgn, 1, shuffle=seed)[0] for seed in range(20)}) == 3

    (epd := tmp_path / "book.epd").write_text("4k3/8/8/8/8/8/4P3/4K3 b - - id 'x';\n")
    assert read_openings(epd, 2)[0].fen == "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"
    said = call("match", "random", "random", "--games", 3, "--max-plies", 1, "--openings", epd).stderr
    assert "runs out of openings after 2 games" in said


def test_a_finished_opening_is_refused(tmp_path):
    (pgn := tmp_path / "book.pgn").write_text("1. e4 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n")
    with pytest.raises(InputError, match="opening 2: the game is already over: checkmate"):
        read_openings(pgn, 2)
