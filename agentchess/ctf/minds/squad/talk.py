"""What a squad says when it may talk: bids for the guard's post, and what each has found."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.ctf.grid import Cell
from agentchess.ctf.minds.squad.chart import Chart
from agentchess.ctf.minds.squad.reckoning import Hypothesis


@dataclass(frozen=True)
class Bid(Message):
    """The lowest bids guard. Every agent hears them all, so there is no auctioneer."""

    bidder: int
    """A number that it drew, which also settles a tie."""
    steps: int | None
    """How far it is from the base. None from one that carries the flag."""


@dataclass(frozen=True)
class Survey(Message):
    """What is new since the sender's last. Cells count from the team's base."""

    sizes: tuple[int, int]
    open: tuple[Cell, ...] = ()
    obstacles: tuple[Cell, ...] = ()
    planted: tuple[Cell, ...] = ()
    cleared: tuple[Cell, ...] = ()

    def content(self) -> dict[str, Any]:
        return {name: value for name, value in super().content().items() if value}


class Radio:
    """One agent's end of the talk."""

    def __init__(self, name: int) -> None:
        self.name = name
        self.bids: dict[int, int | None] = {}
        self._sizes = 0, 0
        self._unplaced: list[Survey] = []
        """It cannot place a survey on its chart before it has found the row of the bases."""
        self._told: set[Cell] = set()
        self._told_mines: set[Cell] = set()

    def hear(self, messages: Iterable[Any], hypothesis: Hypothesis, mines: set[Cell]) -> None:
        for message in messages:
            if isinstance(message, Bid):
                self.bids[message.bidder] = message.steps
            else:
                low, high = message.sizes
                fitting = tuple(each for each in hypothesis.layouts if low <= each.size <= high)
                hypothesis.layouts = fitting or hypothesis.layouts
                self._unplaced.append(message)
        row = hypothesis.layouts[0].base
        if self._unplaced and all(each.base == row for each in hypothesis.layouts):
            for survey in self._unplaced:
                self._place(survey, row, hypothesis.terrain, mines)
            self._unplaced.clear()

    def bid(self, steps: int | None) -> Bid | None:
        """None if its last bid stands."""
        if self.name in self.bids and self.bids[self.name] == steps:
            return None
        self.bids[self.name] = steps
        return Bid(self.name, steps)

    def rank(self) -> int | None:
        """How many bids are lower than its own. None if it has not bid."""
        if (own := self.bids.get(self.name)) is None:
            return None
        return sum((steps, name) < (own, self.name) for name, steps in self.bids.items() if steps is not None)

    def survey(self, chart: Chart, mines: set[Cell]) -> Survey | None:
        """None if it has no news."""
        news = Survey(chart.sizes)
        if chart.knows_base:
            new, row = chart.terrain.keys() - self._told, chart.home[1]
            parts = (
                {cell for cell in new if chart.terrain[cell]},
                {cell for cell in new if not chart.terrain[cell]},
                mines - self._told_mines,
                self._told_mines - mines,
            )
            news = Survey(chart.sizes, *(tuple(sorted(_shifted(part, -row))) for part in parts))
            self._told |= new
            self._told_mines = set(mines)
        before, self._sizes = self._sizes, chart.sizes
        return None if news == Survey(before) else news

    def _place(self, survey: Survey, row: int, terrain: dict[Cell, bool], mines: set[Cell]) -> None:
        for cells, is_open in (survey.open, True), (survey.obstacles, False):
            for cell in _shifted(cells, row):
                terrain.setdefault(cell, is_open)
                self._told.add(cell)
        for known in mines, self._told_mines:
            known.difference_update(_shifted(survey.cleared, row))
            known.update(_shifted(survey.planted, row))


def _shifted(cells: Iterable[Cell], rows: int) -> list[Cell]:
    return [(x, y + rows) for x, y in cells]
