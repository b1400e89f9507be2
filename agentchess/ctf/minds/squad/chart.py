"""The board as one agent takes it to be, and the cheapest way across it."""

import heapq
from collections.abc import Mapping

from agentchess.ctf.grid import Cell, distance, neighbours
from agentchess.ctf.minds.squad.reckoning import Hypothesis

STEP = 10
"""The cost of a step onto a cell that is known to be open."""


class Chart:
    def __init__(self, hypothesis: Hypothesis, forward: int) -> None:
        """`forward` is 1 if the enemy's base is to the east, and otherwise -1."""
        layouts = hypothesis.layouts
        self.place, self.terrain, self.forward = hypothesis.place, hypothesis.terrain, forward
        self.sizes = layouts[0].size, layouts[-1].size
        self.size = self.sizes[0]
        """It plans for the narrowest board that fits."""
        self.knows_base = all(each.base == layouts[0].base for each in layouts)
        self.home: Cell = 0, layouts[0].base
        self.goal: Cell = forward * (self.size - 1), layouts[0].base
        self.rows = range(min(each.top for each in layouts), max(each.top + each.size for each in layouts))
        """Those that the board may have."""

    def ahead_of_home(self, cells: int) -> Cell:
        return self.forward * cells, self.home[1]

    def route(self, target: Cell, tolls: Mapping[Cell, float], unknown: float) -> list[Cell] | None:
        """A* search, in which a cell that it has not seen is taken to be open, at the cost `unknown`.

        A cell whose toll is infinite is shut. The route leaves out the agent's place.
        """
        rows, far, infinite = self.rows, self.sizes[1] - 1, float("inf")
        costs: dict[Cell, float] = {self.place: 0}
        came_from: dict[Cell, Cell] = {}
        frontier: list[tuple[float, float, Cell]] = [(0, 0, self.place)]
        while frontier:
            _, minus_cost, cell = heapq.heappop(frontier)
            if cell == target:
                return self._walked_back(target, came_from)
            if -minus_cost > costs[cell]:
                continue
            for other in neighbours(cell):
                across, is_open = other[0] * self.forward, self.terrain.get(other)
                if is_open is False or other[1] not in rows or not 0 <= across <= far:
                    continue
                cost = (STEP if is_open or across in (0, far) else unknown) + tolls.get(other, 0) - minus_cost
                if cost < costs.get(other, infinite):
                    costs[other], came_from[other] = cost, cell
                    heapq.heappush(frontier, (cost + STEP * distance(other, target), -cost, other))
        return None

    def reached_from_home(self, shut: set[Cell]) -> set[Cell]:
        """The cells from which it knows a way home that avoids these."""
        reached, frontier = {self.home}, [self.home]
        for cell in frontier:
            for other in neighbours(cell):
                in_column = other[0] == 0 and abs(other[1] - self.home[1]) <= (self.size - 1) // 2
                if self.terrain.get(other, in_column) and other not in reached and other not in shut:
                    reached.add(other)
                    frontier.append(other)
        return reached

    def _walked_back(self, cell: Cell, came_from: Mapping[Cell, Cell]) -> list[Cell]:
        route = []
        while cell != self.place:
            route.append(cell)
            cell = came_from[cell]
        return route[::-1]
