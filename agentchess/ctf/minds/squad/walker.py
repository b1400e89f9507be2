"""Follows a route for as long as it stays good."""

import random
from collections.abc import Callable, Mapping

from agentchess.ctf.grid import STEPS, WAIT, Cell, distance, step
from agentchess.ctf.minds.squad.chart import STEP, Chart

REPLAN = 6
"""The most turns for which a route is kept, as tolls change with time."""
FADING = 0.93
"""What is left of a jam's toll after a turn."""


class Walker:
    def __init__(self) -> None:
        self.plan: list[Cell] = []
        self.jams: dict[Cell, float] = {}
        """Tolls on the cells where a teammate has stood in its way."""
        self._age = 0

    def blocked(self, chart: Chart, dice: random.Random) -> bool:
        """Makes the next cell dearer. Returns whether to give way, as it seems to have no way round."""
        cell, most = self.plan[0] if self.plan else chart.place, 10 * STEP * chart.size
        self.jams[cell] = min((self.jams.get(cell, 0) + STEP) * dice.uniform(1, 3), most)
        return self.jams[cell] == most and dice.random() < 0.5

    def toward(
        self,
        target: Cell,
        chart: Chart,
        tolls: Callable[[], Mapping[Cell, float]],
        unknown: float,
        *,
        alert: bool,
    ) -> str | None:
        """The first move of the way there, or None if there is none. An alert walker always plans afresh."""
        if self.plan and self.plan[0] == chart.place:
            del self.plan[0]
        self._age += 1
        self.jams = {cell: toll * FADING for cell, toll in self.jams.items() if toll > 1}
        if alert or not self._holds(target, chart):
            route = chart.route(target, tolls(), unknown)
            self.plan, self._age = route or [], REPLAN if alert else 0
            if route is None:
                return None
        return direction_to(chart.place, self.plan[0]) if self.plan else WAIT

    def _holds(self, target: Cell, chart: Chart) -> bool:
        plan = self.plan
        leads_there = plan[-1:] == [target] and distance(plan[0], chart.place) == 1
        return leads_there and self._age < REPLAN and all(chart.terrain.get(cell, True) for cell in plan)


def direction_to(place: Cell, neighbour: Cell) -> str:
    return next(direction for direction in STEPS if step(place, direction) == neighbour)
