"""A game of three sides gets all of the referee, without a line of it written again."""

import itertools
import json
import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner

from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team
from agentchess.core.record import Outcome, Reason
from agentchess.core.referee.arbiter import Arbiter
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.referee.match import Match
from agentchess.core.referee.players.mind import Turn
from agentchess.core.referee.players.player import Forfeit, Player, Reply
from agentchess.core.referee.referee import Venue
from agentchess.core.referee.schedule import Schedule
from agentchess.core.support.errors import InputError
from tests.core.guessing import frontend
from tests.core.guessing.minds import Halving
from tests.core.guessing.rules import Guessing

BLIND = "halving:care=0"
FAULTY = """
import os, time
from pathlib import Path
from tests.core.guessing import minds

class Faulty(minds.Halving):
    def deliberate(self, members, turn):
        once = Path(__file__).with_suffix(".done")
        if turn.seat == 3 and not once.exists():
            once.touch()
            {deed}
        with Path(__file__).with_suffix(".log").open("a") as log:
            print(turn.seat, *[guess.seat for guess in turn.news[:1]], file=log)
        return (yield from super().deliberate(members, turn))
"""


def command(*words):
    return CliRunner().invoke(frontend.command, list(map(str, words)), catch_exceptions=False).stdout


def match(players, games, game=Guessing(), actors="inline", timeout=None, **venue):  # noqa: B008
    schedule = Schedule(game, Conditions(timeout=timeout))
    contest = Match(schedule, read_entrants(game, players, actors), games, venue=Venue(**venue))
    contest.run()
    return contest.to_dict()


def test_a_match_moves_the_players_round_and_counts_their_places():
    result = json.loads(command("match", "halving", BLIND, BLIND, "--games", 30, "--json"))
    assert [game["players"].index("halving") for game in result["games"][:4]] == [0, 2, 1, 0]
    best, *others = result["players"]
    assert all(sum(player["places"]) == 30 for player in result["players"])
    assert best["wins"] > sum(other["wins"] for other in others)
    assert best["messages_per_move"] >= 4


def test_a_half_done_match_goes_on_to_the_same_games_on_other_workers(tmp_path):
    path, players = tmp_path / "results", ["halving", BLIND, "halving:care=0.5"]
    whole = match(players, 6, results=path)
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:3]))
    assert match(players, 6, results=path, resume=True, concurrency=2)["games"] == whole["games"]
    with pytest.raises(InputError, match="digits was 6, not 4"):
        match(players, 6, Guessing(digits=4), results=path, resume=True)


def test_a_tournament_seats_every_three_of_its_players(tmp_path):
    players = ["halving", "halving:care=0.5", BLIND, BLIND]
    _, table = command("tournament", *players, "--sides", 3, "--results", tmp_path / "results").split("\n\n")
    rows = [line.split() for line in table.splitlines()[1:5]]
    assert [sum(map(int, row[-7:-3])) for row in rows] == [9] * 4


def test_tuning_finds_that_care_pays():
    sizes = "--points", 2, "--rounds", 1, "--final-games", 3, "--sides", 3
    result = json.loads(
        command("tune", "halving", "--param", "care=0:1", "--against", BLIND, *sizes, "--json")
    )
    assert (result["winner"]["options"], result["games"]) == ({"care": 1}, 2 * 42 + 3)


@pytest.mark.parametrize(
    ("deed", "fault", "briefed"),
    [
        ("os._exit(3)", "crash", True),
        ("time.sleep(600)", "hang", True),
        ("return 'nine'", "illegal move", False),
        ("return '9' * 5_000_000", "illegal move", False),
    ],
)
def test_a_fault_costs_a_users_mind_its_turn_and_a_new_process_hears_all_the_news(
    tmp_path, deed, fault, briefed
):
    (mine := tmp_path / "mine.py").write_text(FAULTY.format(deed=deed))
    result = match([str(mine), "halving", "halving"], 1, timeout=5)
    assert {kind for kind, count in result["players"][0]["faults"].items() if count} == {fault}
    assert result["games"][0]["reason"] == "most hits"
    # Seat 3 fails in its first turn. In its next, a new process is told the first guess too.
    oldest = next(line for line in mine.with_suffix(".log").read_text().splitlines() if line[0] == "3")
    assert oldest == ("3 0" if briefed else "3 4")


def test_no_secret_is_sent(monkeypatch):
    """Two games that differ only in a secret send the same bytes to whoever does not hold it."""

    def sent(secret):
        state, parcels = Guessing().start(1, None), []
        state.secrets[1] = secret
        state.apply(3)
        monkeypatch.setattr(
            "agentchess.core.actors.coordinator.pack",
            lambda message, _: parcels.append(pickle.dumps(message)) or message,
        )
        with Runtime() as runtime:
            turn = Turn(2, state.observe(2), tuple(state.news(2, 0)), None, 0)
            Team("blue", Halving, runtime).decide(Guessing().members(2, turn.percept), turn)
        return parcels

    assert sent(1) == sent(5) != sent(3)


class Mapped(Guessing):
    def openings(self, seed):
        return (("map", (number, seed)) for number in itertools.count())


def test_a_match_resumes_whose_openings_are_tuples(tmp_path, monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    path, players = tmp_path / "results", ["halving", BLIND, BLIND]
    whole = match(players, 2, Mapped(), results=path)
    assert match(players, 2, Mapped(), results=path, resume=True) == whole


@pytest.mark.parametrize(("seconds", "reason", "left"), [(7, Reason.CRASH, 10 - 7 + 2), (50, Reason.HANG, 2)])
def test_a_lost_turn_costs_its_time_and_earns_the_increment(monkeypatch, seconds, reason, left):
    now, clocks = [0], []

    class Stumbling(Player):
        def act(self, seat, percept, allowance, deadline):
            if seat == 0 and not now[0]:
                now[0] += seconds
                raise Forfeit(reason)
            if seat == 3:
                clocks.append(allowance.clocks[0].left)
            return Reply("0")

    monkeypatch.setattr("time.perf_counter", lambda: now[0])
    game = Guessing()
    entrants = tuple(read_entrants(game, ["halving"] * 3))
    (fixture,) = Schedule(game, Conditions(Limits(TimeControl(10, 2)))).series(entrants, 1, [None])
    record = Arbiter(fixture, [Stumbling(game, entrant) for entrant in entrants]).play()
    assert (clocks[0], len(record.faults)) == (left, 1)


def test_a_tie_earns_a_half_only_of_two_sides():
    places = [(1, 1), (1, 2), (2, 1), (1, 2, 2), (1, 1, 3), (1, 1, 1)]
    assert [Outcome(each, "").points(0) for each in places] == [0.5, 1, 0, 1, 0, 0]


def test_a_game_ends_whose_mind_never_gets_a_team(tmp_path):
    source = "from tests.core.guessing import minds\nclass Lonely(minds.Halving):\n    recruit = None\n"
    (mine := tmp_path / "mine.py").write_text(source)
    result = match([str(mine), "halving", "halving"], 1, Guessing(turns=6))
    assert (result["players"][0]["moves"], result["players"][0]["faults"]["crash"]) == (0, 2)
