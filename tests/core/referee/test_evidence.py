from hypothesis import given
from hypothesis import strategies as st

from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.statistics import Score


@given(st.lists(st.integers(0, 8), max_size=16), st.randoms())
def test_only_pairs_without_a_repeat_count_in_whatever_order_they_end(courses, dice):
    games = [(number, course % 3 / 2, course) for number, course in enumerate(courses, 1)]
    expected = Score()
    for start in range(0, len(games), 2):
        pair = games[start : start + 2]
        if all(courses.index(course) + 1 == number for number, _, course in pair):
            for number, points, _ in pair:
                expected.add(number, points)

    evidence = Evidence()
    for game in dice.sample(games, len(games)):
        evidence.add(*game)
    assert vars(evidence.score) == vars(expected)
    assert evidence.repeats == len(courses) - len(set(courses))
