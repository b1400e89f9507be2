"""The three easy opponents."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from agentchess.risk.actions import Attack, Fortify
from agentchess.risk.minds.opponents.opponent import ALL, Opponent


@dataclass
class Brawler(Opponent):
    def attack_weakest(self, ratio: float) -> Iterator[Attack]:
        """Each country attacks its weakest enemy, for as long as any has the numbers."""
        attacked = True
        while attacked:
            attacked = False
            for country in self.view.mine():
                if self.view.armies[country] > 1 and (enemies := self.view.enemies(country)):
                    target = self.weakest(enemies)
                    if self.outnumbers(country, target, ratio):
                        attacked = True
                        yield from self.attack(country, target)


@dataclass
class Angry(Brawler):
    """Masses where it has the most enemies, and attacks whatever is weaker."""

    def place(self, armies: int) -> Counter[int]:
        return Counter({max(self.view.mine(), key=self._enemies): armies})

    def attacks(self) -> Iterator[Attack]:
        return self.attack_weakest(1.0)

    def move_in(self, source: int, target: int, armies: int) -> int:
        return 0 if self._enemies(source) > self._enemies(target) else ALL

    def fortifications(self) -> Iterator[Fortify]:
        for country in self.view.mine():
            if self.view.movable(country):
                busiest = max([country, *self.view.friends(country)], key=self._enemies)
                if busiest != country:
                    yield self.send_all(country, busiest)

    def _enemies(self, country: int) -> int:
        return len(self.view.enemies(country))


@dataclass
class Communist(Brawler):
    """Keeps all its countries equally strong, and attacks the weakest enemy on the board."""

    def place(self, armies: int) -> Counter[int]:
        return self.level(self.view.mine(), armies)

    def attacks(self) -> Iterator[Attack]:
        while True:
            view = self.view
            chances = [
                (view.armies[target], -view.armies[source], source, target)
                for source in view.mine()
                if view.armies[source] > 1
                for target in view.enemies(source)
                if self.outnumbers(source, target)
            ]
            if not chances:
                return
            yield from self.attack(*min(chances)[2:])

    def move_in(self, source: int, target: int, armies: int) -> int:
        return armies // 2

    def fortifications(self) -> Iterator[Fortify]:
        for country in self.view.mine():
            if self.view.movable(country) and (friends := self.view.friends(country)):
                poorest = self.weakest(friends)
                share = (self.view.armies[country] - self.view.armies[poorest]) // 2
                yield Fortify(country, poorest, min(share, self.view.movable(country)))


@dataclass
class Stinky(Brawler):
    """Places at random, attacks with half as many again as the defender, and never fortifies."""

    def place(self, armies: int) -> Counter[int]:
        return Counter({self.luck.choice(self.frontier()): armies})

    def attacks(self) -> Iterator[Attack]:
        return self.attack_weakest(1.5)

    def move_in(self, source: int, target: int, armies: int) -> int:
        return 0 if self.easiest_prey(source) < self.easiest_prey(target) else ALL
