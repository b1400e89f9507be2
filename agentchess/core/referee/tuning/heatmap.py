"""A round's scores as heat maps, in the terminal and as a picture."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from rich.text import Text

from agentchess.core.referee.tuning.grid import Cell, number_text
from agentchess.core.referee.tuning.search import Survey

if TYPE_CHECKING:
    from matplotlib.figure import Figure

COLD, HOT = (38, 52, 110), (250, 224, 90)
LEAST_SPAN = 0.1
"""Scores that lie closer together than this do not use the whole range of colours."""


class HeatMap(NamedTuple):
    """The scores along one or two axes. With more axes, each is the mean over the others."""

    across: str
    columns: list[str]
    down: str
    rows: list[str]
    shares: list[list[float]]
    best: tuple[int, int]
    """The row and column of the best cell."""


def heat_maps(survey: Survey) -> list[HeatMap]:
    """One for each pair of axes."""
    count = len(survey.grid.axes)
    if count == 1:
        return [_project(survey, None, 0)]
    return [_project(survey, down, across) for down, across in itertools.combinations(range(count), 2)]


def _project(survey: Survey, down: int | None, across: int) -> HeatMap:
    grid = survey.grid

    def place(cell: Cell) -> tuple[int, int]:
        row = 0 if down is None else grid.values[down].index(cell[down])
        return row, grid.values[across].index(cell[across])

    groups = defaultdict(list)
    for cell, share in survey.shares.items():
        groups[place(cell)].append(share)
    columns = [number_text(value) for value in grid.values[across]]
    rows = [""] if down is None else [number_text(value) for value in grid.values[down]]
    shares = [[fmean(groups[row, column]) for column in range(len(columns))] for row in range(len(rows))]
    down_name = "" if down is None else grid.axes[down].name
    return HeatMap(grid.axes[across].name, columns, down_name, rows, shares, place(survey.best))


def lines(heat: HeatMap) -> list[Text]:
    """For the terminal. A star marks the best cell."""
    low, high = _scale([heat])
    corner = f"{heat.down} \\ {heat.across}" if heat.down else heat.across
    labels = [label or "score" for label in heat.rows]
    margin, width = max(map(len, [corner, *labels])), max(5, *map(len, heat.columns))
    shown = [Text(f"{corner:>{margin}} " + " ".join(f" {column:>{width}}" for column in heat.columns))]
    for row, label in enumerate(labels):
        line = Text(f"{label:>{margin}} ")
        for column, share in enumerate(heat.shares[row]):
            warmth = (share - low) / (high - low)
            rgb = (round(cold + warmth * (hot - cold)) for cold, hot in zip(COLD, HOT, strict=True))
            star = "*" if (row, column) == heat.best else " "
            line.append(f" {_percent(share):>{width}}{star}", f"{_ink(warmth)} on #{bytes(rgb).hex()}")
        shown.append(line)
    return shown


def draw(surveys: Sequence[Survey], title: str) -> "Figure":
    """A column for each round and a row for each pair of axes, all on one scale."""
    # Matplotlib takes most of a second to load.
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    rounds = [heat_maps(survey) for survey in surveys]
    every = [heat for maps in rounds for heat in maps]
    low, high = _scale(every)
    colours = LinearSegmentedColormap.from_list("", [[part / 255 for part in end] for end in (COLD, HOT)])
    width = 1.2 + 0.6 * max(len(heat.columns) for heat in every)
    height = 1.1 + 0.5 * max(len(heat.rows) for heat in every)
    size = max(7, width * len(rounds) + 1), height * len(rounds[0]) + 0.7
    figure = Figure(size, dpi=min(120, 6000 / max(size)), layout="constrained")
    figure.suptitle(title, parse_math=False, wrap=True)
    panels = figure.subplots(len(rounds[0]), len(rounds), squeeze=False)
    for survey, maps, stack in zip(surveys, rounds, panels.T, strict=True):
        stack[0].set_title(f"Round {survey.number}")
        for heat, panel in zip(maps, stack, strict=True):
            percents = [[100 * share for share in row] for row in heat.shares]
            image = panel.imshow(percents, cmap=colours, vmin=100 * low, vmax=100 * high, aspect="auto")
            panel.set(xlabel=heat.across, ylabel=heat.down)
            panel.set_xticks(range(len(heat.columns)), heat.columns, fontsize="small")
            panel.set_yticks(range(len(heat.rows)), heat.rows, fontsize="small")
            for row, column in itertools.product(range(len(heat.rows)), range(len(heat.columns))):
                share = heat.shares[row][column]
                ink = _ink((share - low) / (high - low))
                panel.text(
                    column, row, _percent(share), ha="center", va="center", color=ink, fontsize="small"
                )
            corner = heat.best[1] - 0.5, heat.best[0] - 0.5
            panel.add_patch(
                Rectangle(corner, 1, 1, fill=False, edgecolor="crimson", linewidth=2, clip_on=False)
            )
    figure.colorbar(image, ax=panels, label="score (%)")
    return figure


def _scale(maps: Sequence[HeatMap]) -> tuple[float, float]:
    shares = [share for heat in maps for row in heat.shares for share in row]
    span = max(max(shares) - min(shares), LEAST_SPAN)
    low = min(min(shares), 1 - span)
    return low, low + span


def _ink(warmth: float) -> str:
    return "#000000" if warmth > 0.45 else "#ffffff"


def _percent(share: float) -> str:
    return f"{100 * share:.1f}"
