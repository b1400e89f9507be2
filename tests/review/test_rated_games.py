"""The player's rating."""

import datetime
import random
import sqlite3
from pathlib import Path

import pytest

from agentchess.review.glicko import Rating
from agentchess.review.rated_games import count, history, rating_after, rating_at

NOON = datetime.datetime(2026, 3, 14, 12)


def test_it_gives_the_figures_of_glickmans_example():
    games = (Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)
    assert Rating(1500, 200).after(*games) == pytest.approx((1464, 151.4), abs=0.2)


@pytest.mark.parametrize("strength", [700, 1500, 2200])
def test_it_finds_a_players_strength_and_ceases_to_be_provisional(strength):
    rng, rating = random.Random(strength), Rating()
    for number in range(60):
        assert rating.provisional if number < 8 else number < 20 or not rating.provisional
        opponent = round(rating.value)
        rating = rating_after(rating, opponent, rng.random() < 1 / (1 + 10 ** ((opponent - strength) / 400)))
    assert abs(rating.value - strength) < 3 * rating.deviation < 200


def test_a_game_counts_once_and_a_rating_grows_less_sure_with_time(tmp_path):
    assert history(tmp_path) == [] and str(rating_at([], NOON)) == "1500?"
    first = count(tmp_path, "one", NOON, 1500, 0)
    assert count(tmp_path, "one", NOON, 1500, 1) == first == history(tmp_path)
    games = count(tmp_path, "two", NOON, 1300, 1)
    assert [str(game.rating) for game in games] == ["1325?", "1434?"]
    earlier, now, later = (rating_at(games, NOON + datetime.timedelta(days)) for days in (-9, 0, 9999))
    assert earlier == now == games[-1].rating and later == Rating(now.value, 350)


def test_version_1_of_the_tables_is_read(tmp_path):
    database = sqlite3.connect(tmp_path / "progress.sqlite")
    database.executescript(Path(__file__).with_name("rated-games-1.sql").read_text())
    database.close()
    assert [(game.opponent, game.score, str(game.rating)) for game in history(tmp_path)] == [
        (1500, 0, "1325?")
    ]
