import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.chess.minds.auction import Auction
from agentchess.core.plugins.options import options_of
from agentchess.core.referee.statistics import Score
from agentchess.core.referee.tuning.grid import Axis, Grid, number_text, read_axes
from agentchess.core.referee.tuning.heatmap import heat_maps, lines
from agentchess.core.referee.tuning.search import Survey


def axes(*texts):
    return read_axes(texts, options_of(Auction))


@pytest.mark.parametrize(
    ("text", "points", "values"),
    [
        ("offence=0:2", 5, "0 0.5 1 1.5 2"),
        (" threshold = 0.1 : 0.7 ", 4, "0.1 0.3 0.5 0.7"),
        ("offence=0:1", 4, "0 0.333 0.667 1"),
        ("goal_length=1:7", 3, "1 4 7"),
        ("goal_length=1:3", 5, "1 2 3"),
    ],
)
def test_values_are_even_and_tidy(text, points, values):
    assert " ".join(map(number_text, axes(text)[0].values(points))) == values


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (["offence"], "NAME=LOW:HIGH"),
        (["offence=1:2:3"], "NAME=LOW:HIGH"),
        (["ofence=0:1"], "did you mean 'offence'"),
        (["help=0:1"], "help is not a number"),
        (["offence=2:1"], "from low to high"),
        (["offence=0:nan"], "must be a number"),
        (["offence=0,5:1"], "must be a number"),
        (["goal_length=1:2.5"], "whole number"),
        (["threshold=0:2"], "at most 1"),
        (["offence=0:1", "offence=1:2"], "twice"),
    ],
)
def test_a_bad_parameter_is_refused(texts, cause):
    with pytest.raises(InputError, match=cause):
        axes(*texts)


def test_too_large_a_grid_is_refused():
    with pytest.raises(InputError, match="15625 cells"):
        Grid([Axis(name, 0.0, 1.0, False) for name in "abc"], 25)


@given(st.floats(-3, 5), st.integers(0, 40))
def test_zooming_closes_in_on_a_peak_and_keeps_within_the_limits(x, n):
    limits = [Axis("x", -3.0, 5.0, False), Axis("n", 0, 40, True)]
    grid = Grid(limits, 5)
    for _ in range(7):
        assert all(-3 <= a <= 5 and 0 <= b <= 40 and type(b) is int for a, b in grid.cells)
        scores = {(a, b): -(((a - x) / 8) ** 2) - ((b - n) / 40) ** 2 for a, b in grid.cells}
        best, grid = grid.best_cell(scores), grid.zoomed(scores, limits)
    assert best[0] == pytest.approx(x, abs=0.1)
    assert abs(best[1] - n) <= 1


def test_one_lucky_cell_does_not_draw_the_zoom_from_a_good_area():
    limits = [Axis("x", 0, 8, True)]
    grid = Grid(limits, 9)
    scores = dict(zip(grid.cells, [0.3, 0.8, 0.3, 0.3, 0.5, 0.7, 0.75, 0.7, 0.5], strict=True))
    assert grid.best_cell(scores) == (1,)
    assert grid.zoomed(scores, limits).values == [(4, 5, 6, 7, 8)]


def survey(count, points_of):
    grid = Grid([Axis(name, 0, 1, True) for name in "abc"[:count]], 2)
    scores = {cell: Score() for cell in grid.cells}
    for cell, score in scores.items():
        score.add(1, points_of(*cell))
    return Survey(1, grid, scores)


def test_a_map_has_the_first_axis_down_and_the_second_across():
    (heat,) = heat_maps(survey(2, lambda a, b: {(0, 1): 1, (1, 1): 0.5}.get((a, b), 0)))
    assert [line.plain for line in lines(heat)] == [
        "a \\ b      0      1",
        "    0    0.0  100.0*",
        "    1    0.0   50.0 ",
    ]
    assert len({span.style for line in lines(heat) for span in line.spans}) == 3


def test_with_three_axes_each_map_is_a_mean_over_the_other():
    maps = heat_maps(survey(3, lambda a, b, c: float(a and c)))
    assert [(heat.down, heat.across, heat.shares) for heat in maps] == [
        ("a", "b", [[0, 0], [0.5, 0.5]]),
        ("a", "c", [[0, 0], [0, 1]]),
        ("b", "c", [[0, 0.5], [0, 0.5]]),
    ]
