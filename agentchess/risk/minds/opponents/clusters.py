"""The opponents that grow one cluster: a chain of countries around their best continent."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from agentchess.risk.actions import Attack, Fortify
from agentchess.risk.minds.opponents.opponent import ALL, Attacks
from agentchess.risk.minds.opponents.tactician import Tactician

FAN_RATIO = 1.2
SWEEP, SWEEP_RATIO = 6, 3
"""The most countries that a sweep plans to take, and by how much it must outnumber them."""


@dataclass
class Cluster(Tactician):
    """Spreads its armies along the front of its best cluster, and pushes that outwards wherever it can."""

    def home(self) -> int:
        """A country of its best continent, or else its greatest stack."""
        if continents := self.continents_of(self.view.seat):
            return max(continents, key=lambda each: each.bonus).countries[0]
        return self.strongest(self.view.mine())

    def front(self, home: int) -> list[int]:
        return self.frontier(self.view.cluster(home))

    def place(self, armies: int) -> Counter[int]:
        if self.continents_of(self.view.seat):
            return self.level(self.front(self.home()), armies)
        return Counter({self.foothold(self.easiest_continent()): armies})

    def attacks(self) -> Iterator[Attack]:
        yield from self.push(self.home())
        yield from self.attack_all_out()

    def push(self, home: int) -> Iterator[Attack]:
        yield from self.tidy(home)
        yield from self.repeat(lambda front: self.fan_out(front, FAN_RATIO), home)

    def tidy(self, home: int) -> Attacks:
        """The attacks that make the front no longer."""
        won = yield from self.repeat(self.expand, home)
        yield from self.fill_in(self.front(home))
        return (yield from self.repeat(self.consolidate, home)) or won

    def creep(self, home: int) -> Iterator[Attack]:
        """One step of that."""
        if not (yield from self.expand(self.front(home))):
            yield from self.fill_in(self.front(home))
        yield from self.repeat(self.consolidate, home)

    def repeat(self, manoeuvre: Callable[[list[int]], Attacks], home: int) -> Attacks:
        won = False
        while (yield from manoeuvre(self.front(home))):
            won = True
        return won

    def move_in(self, source: int, target: int, armies: int) -> int:
        return ALL if self.easiest_prey(target) <= min(self.easiest_prey(source), ALL - 1) else 0

    def fortifications(self) -> Iterator[Fortify]:
        cluster = self.view.cluster(self.home())
        return self.drain(self.frontier(cluster), set(cluster))


@dataclass
class Shaft(Cluster):
    """Like cluster, but slow: it advances only where the front would end up no longer than it was."""

    def push(self, home: int) -> Iterator[Attack]:
        yield from self.creep(home)
        if not self.view.conquered:
            for country in self.front(home):
                for target in self._sweep(country):
                    if friends := self.view.friends(target):
                        source = self.strongest(friends)
                        if self.outnumbers(source, target):
                            yield from self.attack(source, target)

    def _sweep(self, country: int) -> list[int]:
        """The enemies to take so that a single country is the front again. Empty if there is no such way."""
        view = self.view
        taken = view.enemies(country)
        while len(taken) <= SWEEP and SWEEP_RATIO * self.forces_in(taken)[1] < view.armies[country]:
            beyond = [[each for each in view.enemies(held) if each not in taken] for held in taken]
            if sum(map(bool, beyond)) <= 1:
                return taken
            if not (narrows := [exits[0] for exits in beyond if len(exits) == 1]):
                break
            taken.append(narrows[0])
        return []


@dataclass
class Quo(Shaft):
    """Like shaft, but it makes sure of a card in every turn."""

    trades_early = True

    def push(self, home: int) -> Iterator[Attack]:
        yield from super().push(home)
        yield from self.attack_for_card()


@dataclass
class Yakool(Cluster):
    """Like cluster, but more careful, eager for cards, and set against any player that grows too strong."""

    def place(self, armies: int) -> Counter[int]:
        return self.place_against_dominant(armies) or super().place(armies)

    def attacks(self) -> Iterator[Attack]:
        yield from self.attack_dominant()
        yield from super().attacks()

    def push(self, home: int) -> Iterator[Attack]:
        yield from self.tidy_fully(home)
        view = self.view
        others = [
            view.income(seat) for seat, playing in enumerate(view.playing) if playing and seat != view.seat
        ]
        middling = sum(others) / len(view.playing) <= view.income(view.seat) <= max(others)
        if not (middling and self.continents_of(view.seat)):
            yield from self.repeat(lambda front: self.fan_out(front, FAN_RATIO), home)
        yield from self.attack_for_card()

    def tidy_fully(self, home: int) -> Iterator[Attack]:
        while (yield from self.tidy(home)):
            pass


@dataclass
class Boscoe(Yakool):
    """Like yakool, but it never splits a stack to gain ground."""

    trades_early = True

    def push(self, home: int) -> Iterator[Attack]:
        yield from self.tidy_fully(home)
        yield from self.attack_for_card()


@dataclass
class Bort(Boscoe):
    """Like boscoe, but slower still: its front moves one step in a turn."""

    def push(self, home: int) -> Iterator[Attack]:
        yield from self.creep(home)
        yield from self.attack_for_card()


@dataclass
class Nefarious(Yakool):
    """Expands slowly, attacks any player that grows too strong, and moves in towards the most enemies."""

    def push(self, home: int) -> Iterator[Attack]:
        yield from self.expand(self.front(home))
        yield from self.attack_for_card(advance=None)

    def move_in(self, source: int, target: int, armies: int) -> int:
        return 0 if len(self.view.enemies(source)) > len(self.view.enemies(target)) else ALL
