"""Where a piece would like to go, and by which way."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from agentchess.stratego.board import NEIGHBOURS
from agentchess.stratego.minds.belief.duels import Fighter, duel, fighter
from agentchess.stratego.minds.belief.masks import BESIDE, mask_of, run, squares_of, step
from agentchess.stratego.minds.belief.outlook import Outlook
from agentchess.stratego.pieces import Rank

FADE = 0.87
"""What is left of a goal's worth for each move that it takes to get there."""
CAUGHT = 0.45
"""How much a target that can run away counts for."""


class Prospects(NamedTuple):
    targets: Mapping[int, float]
    """The enemies worth attacking, by square."""
    dangers: int
    """The squares to keep off."""


class Route(NamedTuple):
    goal: int
    worth: float
    """From where the piece stands."""
    rings: list[int]
    """The squares that are 0, 1, 2... moves from the goal. The last has the piece."""

    def progress(self, square: int) -> float:
        """What a move to this square adds to the worth."""
        if self.rings[-2] >> square & 1:
            return self.worth * (1 / FADE - 1)
        return 0.0 if self.rings[-1] >> square & 1 else self.worth * (FADE - 1)


@lru_cache(64)
def prospects(outlook: Outlook, me: Fighter) -> Prospects:
    prices, cells = outlook.prices, outlook.cells
    exposed = fighter(True, me.chances, True, True, 0)
    bearable = 2 + 0.1 * prices.own[me.chances[0][0]]
    targets, dangers = {}, 0
    for square in squares_of(outlook.enemy & step(outlook.empty | outlook.own)):
        enemy = cells[square]
        assert enemy is not None
        gain, wins, _, _ = duel(prices, me, enemy)
        risk = max(duel(prices, enemy, me).gain, 0)
        if gain > risk:
            gain -= wins * peril(outlook, exposed, square)
        if risk > bearable:
            dangers |= BESIDE[square]
        elif gain > risk:
            targets[square] = (gain - risk) * (CAUGHT if enemy.active else 1)
    return Prospects(targets, dangers)


def peril(outlook: Outlook, me: Fighter, square: int) -> float:
    """The most that an enemy would gain by attacking the piece on this square."""
    most = 0.0
    for each in NEIGHBOURS[square]:
        if (enemy := outlook.cells[each]) and not enemy.own:
            most = max(most, duel(outlook.prices, enemy, me).gain)
    return most


def best_route(start: int, rank: Rank, goals: Mapping[int, float], passable: int) -> Route | None:
    """A breadth-first search out to the goal that is worth most from here, and another back."""
    if not goals:
        return None
    wanted, most = mask_of(goals), max(goals.values())
    scout = rank is Rank.SCOUT
    front = seen = 1 << start
    goal, worth, fade = -1, 0.0, 1.0
    while front and most * (fade := fade * FADE) > worth:
        front = (run(front, passable) if scout else step(front)) & ~seen
        seen |= front
        if front & wanted:
            for square in squares_of(front & wanted):
                if goals[square] * fade > worth:
                    goal, worth = square, goals[square] * fade
        front &= passable
    if goal < 0:
        return None
    passable |= 1 << start
    rings = [seen := 1 << goal]
    while not seen >> start & 1:
        rings.append((run(rings[-1], passable) if scout else step(rings[-1])) & passable & ~seen)
        seen |= rings[-1]
    return Route(goal, worth, rings)


def refuges(outlook: Outlook, square: int, me: Fighter) -> dict[int, float]:
    """For a piece that is being chased, the teammates who could beat its pursuer."""
    prices, cells = outlook.prices, outlook.cells
    goals = {}
    for chaser in squares_of(BESIDE[square] & outlook.enemy & outlook.active):
        if (risk := duel(prices, cells[chaser], me).gain) > 0:
            for friend in squares_of(outlook.own & outlook.active & ~(1 << square)):
                if duel(prices, cells[friend], cells[chaser]).gain > 0:
                    goals[friend] = risk / 2
    return goals
