"""A country's bids for armies: the thesis's equations 3.3 and 3.4."""

from collections.abc import Callable, Sequence, Set

import numpy as np

from agentchess.risk.minds.mars.messages import Bid, Goal
from agentchess.risk.minds.mars.parameters import Parameters
from agentchess.risk.tables import path_odds, win_chance, win_chances


def reach(attackers: int) -> int:
    """A goal that costs more is hopeless, and is not worth a message."""
    return 3 * attackers // 2 + 2


def hold_chance(armies: int, threat: int) -> float:
    return 1 - win_chance(threat, armies)


def defensive_bid(
    value: float,
    armies: int,
    threat: int,
    offered: int,
    weights: Parameters,
    cost: Callable[[int], float] = float,
) -> Bid | None:
    """The best `value × chance of holding / cost` for 1 to `offered` more armies."""
    best, price, chance = None, -np.inf, hold_chance(armies, threat)
    for more in range(1, offered + 1):
        if chance >= weights.win_percentage_overkill or abs(value) / cost(more) <= price:
            break
        chance = hold_chance(armies + more, threat)
        if value * chance / cost(more) > price:
            best, price = (more, chance), value * chance / cost(more)
    return best and Bid(weights.place_defense_bonus * price, best[0], "defence", (), best[1])


class Prospects:
    """What each goal of a country promises, with each number of the armies on offer."""

    def __init__(self, goals: Sequence[Goal], attackers: int, offered: int, weights: Parameters) -> None:
        self._goals, self._weights = goals, weights
        rows: dict[tuple[int, ...], int] = {}
        index = [rows.setdefault(goal.defenders, len(rows)) for goal in goals]
        chance, left = (table[index] for table in path_odds(list(rows), attackers, attackers + offered))
        worth, threat = np.array([(goal.worth, goal.threat) for goal in goals]).T[:, :, None]
        self._chance = chance
        self._scores = chance * worth * (1 - win_chances(threat, left))
        self._scores[chance < weights.win_percentage_first] = 0
        self._countries = frozenset[int]().union(*(goal.path for goal in goals))
        self._barred: Set[int] | None = None

    def avoid(self, barred: Set[int]) -> None:
        """Leaves out the goals that lead through these countries."""
        barred = barred & self._countries  # On a large map, most claims are far away.
        if barred != self._barred:
            self._barred, scores = barred, self._scores
            if barred:
                scores = scores * np.array([barred.isdisjoint(goal.path) for goal in self._goals])[:, None]
            self._best = scores.argmax(0).tolist()
            self._top = scores.max(0).tolist()

    def bid(self, won: int, offered: int, *, has_goal: bool) -> Bid | None:
        """The best `chance × worth × chance of holding / armies`, when it has `won` some already."""
        best, price, highest = None, 0.0, max(self._top)
        for more in range(has_goal, offered + 1):
            if highest / max(more, 1) <= price:
                break
            total = won + more
            if self._top[total] / max(more, 1) > price and not (more and self._is_overkill(total)):
                best, price = more, self._top[total] / max(more, 1)
        return None if best is None else self._bid(won + best, best, "offence")

    def surplus(self, won: int, offered: int) -> Bid | None:
        return self._bid(won + offered, offered, "surplus") if self._top[won + offered] > 0 else None

    def _is_overkill(self, total: int) -> bool:
        """Whether its best goal with so many armies would be safe enough with one fewer."""
        return bool(self._chance[self._best[total], total - 1] >= self._weights.win_percentage_overkill)

    def _bid(self, total: int, more: int, kind: str) -> Bid:
        row, price = self._best[total], self._weights.place_offensive_bonus * self._top[total] / max(more, 1)
        return Bid(price, more, kind, self._goals[row].path, float(self._chance[row, total]))
