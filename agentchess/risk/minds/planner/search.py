"""A country's search for its best plan: a beam over chains of conquests, each judged by where it leads."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from agentchess.risk.actions import Attack
from agentchess.risk.dice import ATTACK_DICE
from agentchess.risk.minds.planner.battles import expected
from agentchess.risk.minds.planner.outlook import Outlook, Position
from agentchess.risk.percept import COUNTRIES_PER_ARMY, LEAST_INCOME

LEAST_CHANCE = 0.2
"""No plan with worse odds is looked at."""


class Plan(NamedTuple):
    attacks: tuple[Attack, ...]
    """None, if the armies are to stay and defend."""
    chance: float
    """That all succeed."""
    gain: float
    """Its mean over success and each way of failing."""

    @property
    def goal(self) -> tuple[int, ...]:
        return tuple([attack.target for attack in self.attacks])


class Line(NamedTuple):
    """A plan while it grows, with what holds if it has succeeded so far."""

    plan: Plan
    position: Position
    changed: frozenset[int]
    stack: int
    """The country in which the armies stand."""
    worth: float
    spoils: float = 0.0
    """The part of its worth that the position does not show: armies killed and lost, cards and prizes."""
    failures: float = 0.0
    """The worth of each way of failing, times its chance."""
    promise: float = 0.0
    """Its gain if all the armies go on, which is what matters to a longer plan."""


def begin(outlook: Outlook, country: int, more: int = 0) -> Line:
    """With so many new armies in that country."""
    if not more:
        return Line(Plan((), 1.0, 0.0), outlook.now, frozenset(), country, 0.0)
    position = Position(outlook.now.pressure, outlook.now.armies.copy())
    position.armies[country] += more
    return begin_at(outlook, position, country)


def begin_at(outlook: Outlook, position: Position, *changed: int) -> Line:
    """In a position where these countries have other armies than now. The stack is in the first."""
    worth = outlook.gain(position, changed)
    return Line(Plan((), 1.0, worth), position, frozenset(changed), changed[0], worth)


def search(outlook: Outlook, start: Line) -> Plan:
    weights, neighbours = outlook.weights, outlook.view.map.neighbours
    best, lines = start.plan, [start]
    for _ in range(weights.depth):
        longer = [
            extended
            for line in lines
            for target in neighbours[line.stack]
            if line.position.pressure[target] and (extended := _extend(outlook, line, line.stack, target))
        ]
        if not longer:
            break
        best = max(best, *[line.plan for line in longer], key=attrgetter("gain"))
        longer.sort(key=attrgetter("promise"), reverse=True)
        lines = [line for line in longer[: weights.width] if line.promise > best.gain - weights.margin]
    return best


def follow(outlook: Outlook, line: Line, attacks: Sequence[Attack]) -> Plan:
    """The best first part of these attacks."""
    best = line.plan
    for attack in attacks:
        if not (extended := _extend(outlook, line, attack.source, attack.target)):
            break
        line = extended
        if line.plan.gain > best.gain:
            best = line.plan
    return best


def _extend(outlook: Outlook, line: Line, source: int, target: int) -> Line | None:
    """With one more conquest, unless that is hopeless."""
    pressure, armies = line.position
    attackers, defenders, before = armies[source] - 1, armies[target], line.plan
    if attackers < 0.75:
        return None
    odds, survivors, unbeaten = expected(attackers, defenders)
    if (chance := before.chance * odds) < LEAST_CHANCE:
        return None
    view, around = outlook.view, outlook.geography.around
    killed = outlook.rivals.enmity[view.owners[target]] * (defenders - unbeaten)
    beaten = line.worth + killed - attackers * (1 + outlook.weights.failure)
    failures = line.failures + (before.chance - chance) * beaten
    spoils = line.spoils + _spoils(outlook, line, target) - (attackers - survivors) - outlook.weights.effort

    pressure, armies = position = Position(pressure.copy(), armies.copy())
    pressure[target] = 0.0
    changed = line.changed.union(
        [each for each in view.map.neighbours[target] if not pressure[each]], [target]
    )
    ahead, behind = any(around[target](pressure)), any(around[source](pressure))
    stays = behind and not ahead  # From a dead end, the plan goes on where it was.
    armies[target] = min(ATTACK_DICE, survivors) if stays else survivors
    armies[source] = 1 + survivors - armies[target]
    worth = best = spoils + outlook.gain(position, changed)
    if ahead and behind and survivors >= 2 and not before.attacks:
        # A single conquest, such as one for the card, need not leave its country open.
        for kept in survivors - 1, (survivors - 1) / 2:
            best = max(best, spoils + outlook.gain(position.moved(target, source, kept), changed))
    plan = Plan((*before.attacks, Attack(source, target)), chance, failures + chance * best)
    stack = source if stays else target
    return Line(plan, position, changed, stack, worth, spoils, failures, failures + chance * worth)


def _spoils(outlook: Outlook, line: Line, target: int) -> float:
    """What the owner loses with that country, and what comes to us with it."""
    view, weights, rivals = outlook.view, outlook.weights, outlook.rivals
    owner, continent, taken = view.owners[target], view.map.continent_of[target], line.plan.goal
    loss = view.armies[target] + weights.their_country
    if continent.name in rivals.whole and not any(each in continent.countries for each in taken):
        loss += weights.spoil * continent.bonus
    spoils = rivals.enmity[owner] * loss + rivals.bounties[owner] + (0.0 if taken else rivals.card)
    if len(outlook.mine) + len(taken) >= LEAST_INCOME * COUNTRIES_PER_ARMY:
        spoils += weights.country
    if (others := rivals.countries[owner] - 1) <= len(taken) and others == sum(
        view.owners[each] == owner for each in taken
    ):
        spoils += rivals.prizes[owner]
    return spoils
