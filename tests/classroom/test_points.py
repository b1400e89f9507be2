"""A player that never moves earns no points, in any game. The agents play in this process."""

import contextlib
import itertools

import pytest

import agentchess
from agentchess import ctf, risk, stratego
from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.rules import Chess
from agentchess.core.plugins.given import as_spec
from agentchess.core.record import Reason
from agentchess.core.referee.arbiter import Arbiter
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.players.mind import mind_player
from agentchess.core.referee.players.player import Forfeit
from agentchess.core.referee.reports.contests import TournamentResult
from agentchess.core.referee.schedule import Schedule
from agentchess.core.referee.tournament import Tournament
from agentchess.ctf.game import CaptureTheFlag
from agentchess.risk.actions import EndTurn
from agentchess.risk.rules import Risk
from agentchess.stratego.game import Stratego


class Waits(ctf.Agent):
    def act(self, percept):
        return "wait"


class Mines(ctf.Agent):
    def act(self, percept):
        return "mine"


class Bumps(ctf.Agent):
    def act(self, percept):
        return percept.obstacle[0]


class Raises(ctf.Agent):
    def act(self, percept):
        raise KeyError


class Silent(risk.CountryAgent):
    def bid(self, country, view):
        return None


class Passes(risk.CountryAgent):
    def bid(self, country, view):
        return None if view.to_place else (1, EndTurn())


class Mute(stratego.Agent):
    def bid(self, view, move):
        return "much"


class Fails(agentchess.Agent):
    def opinion(self, view):
        raise KeyError


def play(game, players, plies, games=2, scheme=None):
    entrants = read_entrants(game, map(as_spec, players))
    schedule = Schedule(game, Conditions(max_plies=plies))
    tournament = Tournament(schedule, entrants, games, scheme=scheme)
    openings = itertools.repeat(Opening()) if game.name == "chess" else game.openings(0)
    records = []
    for fixture in schedule.rounds(tournament.pairings(), games, openings):
        with contextlib.ExitStack() as stack:
            seated = [stack.enter_context(contextlib.closing(hire(game, e))) for e in fixture.entrants]
            record = Arbiter(fixture, seated).play()
        records.append(game.record_class.from_json(record.to_json()))
    results = []
    for order in (records, records[::-1]):
        (again := Tournament(schedule, entrants, games, scheme=scheme)).recount(order)
        results.append(TournamentResult(again))
    assert results[0].standings["points"] == results[1].standings["points"]
    return results[0], records


def hire(game, entrant):
    player = mind_player(game, entrant)
    player.check(entrant.limits, print)
    if game.name == "chess":  # As its host would.

        def act(*arguments, act=player.act):
            try:
                return act(*arguments)
            except agentchess.AgentError as error:
                raise Forfeit(Reason.CRASH, str(error)) from None

        player.act = act
    return player


def points(result):
    return dict(zip(result.standings["player"], result.standings["points"], strict=True))


def test_waiting_mining_bumping_and_raising_earn_no_draws():
    result, _ = play(CaptureTheFlag(), [Waits, Mines, Bumps, Raises, "simple"], 8)
    assert points(result) == {"simple": 4, "Waits": 0, "Mines": 0, "Bumps": 0, "Raises": 0}
    assert sum(result.games["points"]) == 4
    assert "Waits never made a move of its own" in str(result)


@pytest.mark.parametrize("idle", [Silent, Passes])
def test_defaults_earn_nothing_in_risk(idle):
    result, records = play(Risk(2, rounds=1), [idle, "angry"], None)
    assert {record.places for record in records} == {(1, 1)}
    assert points(result) == {"angry": 1, idle.__name__: 0}


def test_of_more_sides_it_comes_last():
    result, _ = play(Risk(3, rounds=1), [Silent, "angry", "stinky"], None, games=1)
    assert result.to_dict()["players"][-1]["name"] == "Silent"
    assert result.to_dict()["players"][-1]["places"] == [0, 0, 1]


@pytest.mark.parametrize(("scheme", "earned"), [(None, 1), ("competition", 0.2)])
def test_a_setup_and_moves_by_lot_earn_nothing_in_stratego(scheme, earned):
    result, _ = play(Stratego(), [Mute, "random"], 6, scheme=scheme)
    assert points(result) == {"random": earned, "Mute": 0}


def test_an_opponent_that_fails_first_gives_a_point_only_to_one_that_can_move():
    result, records = play(Chess(), [Fails, Fails, "random"], 4)
    assert {record.result for record in records} == {"1-0", "0-1"}
    assert points(result) == {"random": 4, "Fails #1": 0, "Fails #2": 0}
    assert result.standings["wins"] == [4, 0, 0]
