"""Seating, shares and ratings for more than two sides, and a game's own points."""

import itertools
import json
import math
from collections import Counter

import numpy as np
import pytest
from scipy.stats import binomtest

from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.plackett_luce import rate_rankings
from agentchess.core.referee.schedule import pairings, seated
from agentchess.core.referee.statistics import wilson_interval
from agentchess.core.support.errors import InputError
from tests.core.guessing.rules import Guessing
from tests.core.test_guessing import BLIND, command


@pytest.mark.parametrize("sides", range(2, 7))
def test_each_opening_gives_everyone_each_seat_and_all_orders_come_up(sides):
    players = tuple(range(sides))
    games = [seated(players, number) for number in range(1, math.factorial(sides) + 1)]
    assert games[0] == players and sorted(games) == list(itertools.permutations(players))
    for start in range(0, len(games), sides):
        assert all(set(seat) == set(players) for seat in zip(*games[start : start + sides], strict=True))


def test_a_gauntlet_of_single_games_meets_every_combination_from_each_seat_alike():
    first, *others = entrants = read_entrants(Guessing(), ["halving"] * 13)
    tables = pairings(entrants, 6, 1, gauntlet=True)
    assert {frozenset(table) - {first} for table in tables} == set(
        map(frozenset, itertools.combinations(others, 5))
    )
    assert Counter(table.index(first) for table in tables) == dict.fromkeys(range(6), 132)
    followers = Counter(table[(table.index(first) + 1) % 6] for table in tables)
    assert len(followers) == 12 and max(followers.values()) < 100


@pytest.mark.parametrize(("hits", "tries"), [(0, 10), (338, 792), (7, 7)])
def test_the_interval_of_a_share_is_wilsons(hits, tries):
    expected = binomtest(hits, tries).proportion_ci(method="wilson")
    assert wilson_interval(hits, tries) == pytest.approx(tuple(expected), abs=1e-6)


def test_ratings_recover_the_strengths_that_made_the_rankings():
    truth, dice = {"a": 200, "b": 50, "c": -50, "d": -200}, np.random.default_rng(1)

    def ranking():
        form = {name: elo * math.log(10) / 400 + dice.gumbel() for name, elo in truth.items()}
        return tuple(enumerate(sorted(truth, key=form.get, reverse=True), 1))

    runs = [rate_rankings(list(truth), Counter(ranking() for _ in range(100))) for _ in range(25)]
    covered = sum(run[name].low < elo < run[name].high for run in runs for name, elo in truth.items())
    assert covered >= 88 and all(run["a"].high - run["a"].low < 120 for run in runs)


def test_a_clean_sweep_and_a_tie_are_rated():
    ratings = rate_rankings("cba", {((1, "a"), (2, "b"), (2, "c")): 5})
    assert next(iter(ratings)) == "a" and ratings["b"] == pytest.approx(ratings["c"], abs=0.1)
    assert rate_rankings("ab", {((1, "a"), (1, "b")): 1})["a"].value == pytest.approx(0)


@pytest.mark.parametrize("sides", [2, 6])
def test_a_match_takes_as_many_sides_as_it_has_players(sides):
    result = json.loads(command("match", "halving", *[BLIND] * (sides - 1), "--games", 6, "--json"))
    for player in result["players"]:
        assert (len(player["places"]), sum(player["places"])) == (sides, 6)
        assert player["interval"][0] <= player["share"] <= player["interval"][1]
        assert player["wins"] + player["draws"] == player["places"][0]
    assert sum(player["wins"] for player in result["players"]) == 6 - result.get(
        "stalemates", result.get("draws")
    )


@pytest.mark.parametrize("count", [1, 7])
def test_other_numbers_are_refused(count):
    with pytest.raises(InputError, match=f"takes 2 to 6 players, not {count}"):
        command("match", *[BLIND] * count)


@pytest.mark.parametrize("sides", [2, 3])
def test_a_scheme_of_points_orders_the_table_of_the_same_games(tmp_path, sides):
    words = (
        "tournament",
        "halving",
        BLIND,
        BLIND,
        "--sides",
        sides,
        "--games",
        12,
        "--results",
        tmp_path / "r",
    )
    rated = json.loads(command(*words, "--json"))
    result = json.loads(command(*words, "--json", "--resume", "--points", "last"))
    earned = Counter()
    for game in result["games"]:
        earned.update(
            {
                name: 3
                for name, at in zip(game["players"], game["places"], strict=True)
                if at == max(game["places"])
            }
        )
    assert [(player["name"], player["points"]) for player in result["players"]][-1] == (
        "halving",
        earned["halving"],
    )
    assert (
        rated["players"][0]["name"] == "halving"
        and rated["players"][0]["elo"] == result["players"][-1]["elo"]
    )
    last_row = command(*words, "--resume", "--points", "last").splitlines()[4].split()
    assert "halving" in last_row and str(earned["halving"]) in last_row


def test_tuning_meets_a_field_evenly_and_resumes(tmp_path):
    field = [word for care in (0, 0.1, 0.2) for word in ("--against", f"halving:care={care}")]
    sizes = "--points", 2, "--rounds", 1, "--games", 9, "--final-games", 9, "--sides", 3
    words = "tune", "halving", "--param", "care=0.5:1", *field, *sizes, "--results", tmp_path / "r", "--json"
    result = command(*words)
    games = [json.loads(line) for line in (tmp_path / "r").read_text().splitlines()[1:]]
    met = Counter(name for game in games for name in game["players"])
    assert [met[name] for name in field[1::2]] == [18] * 3
    assert command(*words, "--resume") == result
