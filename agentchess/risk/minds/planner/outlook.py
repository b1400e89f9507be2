"""What a position is worth: a sum of terms for our countries and for the continents.

A plan changes few of the terms, so it is judged by those alone, however large the map.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from agentchess.risk.map import Map
from agentchess.risk.minds.planner.rivals import Rivals, pressures
from agentchess.risk.minds.planner.weights import Weights
from agentchess.risk.percept import Percept


class Position(NamedTuple):
    """The board as a plan expects it. Both lists are by country."""

    pressure: list[float]
    """The armies that could attack from an enemy's country, above 0. It is 0 in ours, and in a last item."""
    armies: list[float]

    def moved(self, source: int, target: int, armies: float) -> "Position":
        after = self.armies.copy()
        after[source] -= armies
        after[target] += armies
        return Position(self.pressure, after)


class Geography(NamedTuple):
    around: list[Callable[[Sequence[float]], tuple[float, ...]]]
    """By country, what picks its neighbours' pressures from the list."""
    concerns: list[set[int]]
    """By country, the continents that it is in or next to."""
    approaches: list[list[int]]
    """By continent, the countries next to it."""
    outside: list[list[int]]
    """By country, its neighbours in other continents."""


@lru_cache(16)
def geography(world: Map) -> Geography:
    numbers = [number for number, each in enumerate(world.continents) for _ in each.countries]
    outside = [[n for n in near if numbers[n] != numbers[c]] for c, near in enumerate(world.neighbours)]
    return Geography(
        [itemgetter(*near, -1) for near in world.neighbours],
        [{numbers[each] for each in (country, *outside[country])} for country in world.countries],
        [sorted({n for border in each.borders for n in outside[border]}) for each in world.continents],
        outside,
    )


class Outlook:
    """The board at one moment, with the terms that all of a round's plans are compared with."""

    def __init__(self, view: Percept, weights: Weights) -> None:
        self.view, self.weights, self.geography = view, weights, geography(view.map)
        self.mine = view.mine()
        self.rivals = Rivals(view, weights)
        self.now = Position(pressures(view, self.rivals.incomes, weights), list(view.armies))
        self.front = [each for each in self.mine if any(self.geography.around[each](self.now.pressure))]
        self.depths = self._depths()
        """For each country of ours, the steps to the front."""
        self._threats = [0.0] * len(view.owners)
        self._countries = [0.0] * len(view.owners)
        for country in self.mine:
            self._countries[country] = self._country(country, self.now, self._threats)
        self._continents = [
            self._continent(number, self.now, self._threats) for number in range(len(view.map.continents))
        ]

    def gain(self, position: Position, changed: Iterable[int]) -> float:
        """By how much it is better than now. `changed` has each of ours whose armies or enemies differ."""
        threats, total, concerns = self._threats.copy(), 0.0, self.geography.concerns
        continents: set[int] = set()
        for country in changed:
            total += self._country(country, position, threats) - self._countries[country]
            continents |= concerns[country]
        for number in continents:
            total += self._continent(number, position, threats) - self._continents[number]
        return total

    def value(self, country: int) -> float:
        """What it adds to its continent when it is ours, with one army."""
        number = self.view.map.continents.index(self.view.map.continent_of[country])
        terms = []
        for pressure in 0.0, 1.0:
            position = Position(self.now.pressure.copy(), self.now.armies.copy())
            position.pressure[country] = pressure
            if not pressure and country not in self.depths:
                position.armies[country] = 1
            terms.append(self._continent(number, position, self._threats))
        return terms[0] - terms[1]

    def safety(self, country: int, armies: float) -> float:
        """The chance that a country of ours would hold until the next turn with so many."""
        return 1 - self._risk(self._threats[country], armies)

    def _depths(self) -> dict[int, int]:
        depths, neighbours, pressure = (
            dict.fromkeys(self.front, 0),
            self.view.map.neighbours,
            self.now.pressure,
        )
        for nearer in (queue := self.front.copy()):
            for country in neighbours[nearer]:
                if not pressure[country] and country not in depths:
                    depths[country] = depths[nearer] + 1
                    queue.append(country)
        return depths

    def _risk(self, threat: float, armies: float) -> float:
        odds: float = (self.weights.caution * threat / armies) ** self.weights.steep
        return odds / (1 + odds)

    def _country(self, country: int, position: Position, threats: list[float]) -> float:
        """Also notes the threat to it."""
        weights, armies = self.weights, position.armies[country]
        near = self.geography.around[country](position.pressure)
        if not (greatest := max(near)):
            threats[country] = 0.0
            return -weights.idle * (armies - 1) * (self.depths.get(country) or 1)
        threats[country] = threat = greatest + weights.others * (sum(near) - greatest)
        return -weights.front - self._risk(threat, armies) * (
            weights.country_risk + weights.army_risk * armies
        )

    def _continent(self, number: int, position: Position, threats: list[float]) -> float:
        weights, (pressure, armies) = self.weights, position
        _, bonus, countries, borders = self.view.map.continents[number]
        ours = theirs = 0.0
        for country in countries:
            if pressure[country]:
                theirs += armies[country] + weights.occupied + 1e-9
            else:
                ours += armies[country]
        taken = weights.progress * bonus / (1 + weights.gates * len(borders))
        if not theirs:
            return taken + weights.held * bonus * self._safety_of(borders, position, threats)
        for country in self.geography.approaches[number]:
            if not pressure[country]:
                ours += weights.near * (armies[country] - 1)
        if ours <= 0:
            return 0.0
        ours += weights.momentum * self.rivals.own_income
        share: float = (ours / (ours + weights.resist * theirs)) ** weights.convex
        return taken * share

    def _safety_of(self, borders: Sequence[int], position: Position, threats: list[float]) -> float:
        """A border is also threatened by what would be left after taking a country of ours in front of it."""
        safety, armies = 1.0, position.armies
        for border in borders:
            threat = threats[border]
            for country in self.geography.outside[border]:
                threat = max(threat, threats[country] - armies[country] - 1)
            safety *= 1 - self.weights.gate_risk * self._risk(threat, armies[border])
        return safety
