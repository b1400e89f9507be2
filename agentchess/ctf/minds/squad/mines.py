"""A squad's mines. By a custom that all its agents know, the guard lays one just in front of the base."""

from agentchess.ctf.grid import Cell
from agentchess.ctf.minds.squad.chart import Chart

LEAST_SIZE = 5
"""On a narrower board the enemy comes too soon."""


def site(chart: Chart) -> Cell | None:
    cell = chart.ahead_of_home(1)
    return cell if chart.size >= LEAST_SIZE and chart.terrain.get(cell, True) else None


class Minefield:
    def __init__(self) -> None:
        self.cells: set[Cell] = set()
        """Where it knows of a mine, unless an enemy has set it off unseen."""
        self.due = True
        """Whether the site is worth a visit."""

    def update(self, place: Cell, near: list[Cell], sent_back_from: Cell | None, *, planted: bool) -> None:
        """Whoever walks onto a mine removes it. `planted` tells of its own last action."""
        gone = {*near} if planted else {*near, place, *filter(None, [sent_back_from])}
        self.due |= not self.cells.isdisjoint(gone)
        self.cells -= gone

    def cuts_a_way_home(self, cell: Cell, chart: Chart) -> bool:
        """Whether a mine here might leave the team's own carrier without one."""
        others = self.cells - {cell}
        return chart.reached_from_home(others) - {cell} != chart.reached_from_home(others | {cell})
