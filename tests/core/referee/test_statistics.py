import itertools
import math
import random
from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.core.referee.ratings import rate
from agentchess.core.referee.statistics import Score, Sprt, elo_of, score_of

PAIRS = [(0, 0), (0, 0.5), (0.5, 0.5), (0.5, 1), (1, 1)]


def scored(points):
    score = Score()
    for number, each in enumerate(points, 1):
        score.add(number, each)
    return score


def paired(counts):
    return scored(each for pair, count in zip(PAIRS, counts, strict=True) for each in pair * count)


def simulated_pair(dice, mean, draws):
    """Two games on an opening that favours one colour."""
    room = min(mean, 1 - mean)
    bias = dice.uniform(-room, room) * (1 - draws)
    drawn = 2 * room * draws
    chances = [(each - drawn / 2, drawn, 1 - each - drawn / 2) for each in (mean + bias, mean - bias)]
    return [dice.choices([1, 0.5, 0], weights)[0] for weights in chances]


def test_a_long_match_agrees_with_the_normal_interval():
    # 1000 pairs with a mean of 0.53.
    counts = [40, 200, 420, 280, 60]
    variance = sum(count * (index / 4 - 0.53) ** 2 for index, count in enumerate(counts)) / 1000
    margin = 1.96 * math.sqrt(variance / 1000)
    elo = paired(counts).elo()
    assert elo.value == pytest.approx(20.87, abs=0.01)
    assert (elo.low, elo.high) == pytest.approx((elo_of(0.53 - margin), elo_of(0.53 + margin)), abs=0.1)


def test_a_clean_sweep_has_only_a_lower_bound():
    # Ten pairs in a row are as unlikely as the interval allows when p ** 10 = exp(-1.96 ** 2 / 2).
    elo = paired([0, 0, 0, 0, 10]).elo()
    assert elo == (None, pytest.approx(elo_of(math.exp(-1.92073 / 10)), abs=0.01), None)
    assert str(elo) == "above +270 (95%; these games set no upper bound)"


def test_two_draws_say_little():
    assert str(scored([0.5, 0.5]).elo()) == "0 (95%: -441 to +441)"


@given(st.lists(st.sampled_from([0, 0.5, 1]), min_size=1, max_size=40))
def test_every_interval_is_finite_wide_and_symmetric(points):
    value, low, high = elo = scored(points).elo()
    known = [each for each in (low, value, high) if each is not None]
    assert all(map(math.isfinite, known))
    assert all(after - before > 10 for before, after in itertools.pairwise(known))
    assert "nan" not in str(elo)
    mirrored = [each and pytest.approx(-each, abs=1e-3) for each in (value, high, low)]
    assert list(scored([1 - each for each in points]).elo()) == mirrored


def test_games_pair_up_in_any_order():
    score = Score()
    for number, points in [(3, 1), (2, 0), (5, 0.5), (4, 1), (1, 0.5)]:
        score.add(number, points)
    assert (score.pairs, score.games, score.share) == ([0, 1, 0, 0, 1], 5, 0.6)


@pytest.mark.parametrize(("pairs", "elo", "draws"), [(50, 40, 0.7), (25, 300, 0.3), (5, 100, 0.3)])
def test_the_interval_covers_the_truth_in_about_95_percent(pairs, elo, draws):
    dice, covered, matches = random.Random(1), 0, 500
    for _ in range(matches):
        games = (each for _ in range(pairs) for each in simulated_pair(dice, score_of(elo), draws))
        _, low, high = scored(games).elo()
        covered += (low is None or low <= elo) and (high is None or elo <= high)
    assert 0.925 <= covered / matches <= (0.975 if pairs > 5 else 0.995)


def test_sprt_on_decisive_pairs_is_walds_binomial_test():
    p0, p1 = score_of(0), score_of(50)
    expected = 60 * math.log(p1 / p0) + 40 * math.log((1 - p1) / (1 - p0))
    assert Sprt(0, 50).llr(paired([40, 0, 0, 0, 60])) == pytest.approx(expected)
    assert Sprt(0, 50).bound == pytest.approx(2.944, abs=0.001)


@pytest.mark.parametrize(
    ("pairs", "elo0", "elo1", "llr"),
    [([223, 9863, 21279, 10037, 246], 0.5, 2.5, -3.07), ([871, 26175, 55983, 26678, 821], 0, 2, -4.98)],
)
def test_sprt_agrees_with_the_worked_cases_of_fastchess(pairs, elo0, elo1, llr):
    score = Score()
    score.pairs = pairs
    assert Sprt(elo0, elo1).llr(score) == pytest.approx(llr, abs=0.01)
    assert Sprt(elo0, elo1).accepted(score) == "H0"


@pytest.mark.parametrize(("truth", "right"), [(0, "H0"), (100, "H1")])
def test_sprt_errs_about_once_in_twenty(truth, right):
    dice, test, wrong = random.Random(2), Sprt(0, 100), 0
    for _ in range(100):
        score = Score()
        while not test.accepted(score):
            for points in simulated_pair(dice, score_of(truth), 0.3):
                score.add(score.games + 1, points)
        wrong += test.accepted(score) != right
    assert 1 <= wrong <= 9


def table(results):
    scores = defaultdict(Score)
    for (one, other), points in results.items():
        scores[one, other], scores[other, one] = scored(points), scored(1 - each for each in points)
    return scores


def test_ratings_fit_scores_that_agree_with_each_other():
    # Odds of 3 to 1, twice over, are 9 to 1.
    three_to_one = [1, 1, 1, 0] * 5
    results = {("b", "a"): three_to_one, ("c", "b"): three_to_one, ("c", "a"): [1] * 18 + [0] * 2}
    anchor, ratings = rate("abc", table(results))
    assert (anchor, list(ratings)) == ("a", ["c", "b", "a"])
    assert [elo.value for elo in ratings.values()] == pytest.approx([381.7, 190.85, 0], abs=0.05)


def test_known_ratings_stay_and_place_the_others():
    three_to_one, even = [1, 1, 1, 0] * 5, [1, 0] * 10
    results = {("b", "a"): even, ("b", "c"): even, ("d", "c"): three_to_one, ("e", "d"): three_to_one}
    _, ratings = rate("abcde", table(results), {"a": 1800, "c": 2600})
    values = {name: elo.value for name, elo in ratings.items()}
    assert values == pytest.approx({"a": 1800, "b": 2200, "c": 2600, "d": 2790.85, "e": 2981.7}, abs=0.5)
    assert ratings["e"].low < ratings["e"].value < ratings["e"].high


def test_a_swept_player_is_bounded_on_one_side_and_is_not_the_anchor():
    results = {("a", "b"): [0] * 10, ("a", "c"): [0] * 10, ("b", "c"): [1, 0.5, 0, 1]}
    anchor, ratings = rate("abcd", table(results))
    assert anchor == "b"
    assert ratings["a"][:2] == (None, None)
    assert -600 < ratings["a"].high < -200
    assert ratings["c"].value == pytest.approx(elo_of(1.5 / 4), abs=0.1)
    assert ratings["d"] == (None, None, None)


def test_rating_intervals_cover_the_truth_in_about_95_percent():
    dice, truth, covered = random.Random(3), {"a": 0, "b": 80, "c": 250}, []
    for _ in range(50):
        results = {
            (one, other): [
                each
                for _ in range(20)
                for each in simulated_pair(dice, score_of(truth[one] - truth[other]), 0.4)
            ]
            for one, other in itertools.combinations(truth, 2)
        }
        _, ratings = rate("abc", table(results))
        covered += [ratings[name].low <= truth[name] <= ratings[name].high for name in "bc"]
    assert 0.9 <= sum(covered) / len(covered) <= 0.99
