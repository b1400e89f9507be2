"""The opponents that think in continents."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from agentchess.risk.actions import Attack, Fortify
from agentchess.risk.map import Continent
from agentchess.risk.minds.opponents.opponent import ALL
from agentchess.risk.minds.opponents.tactician import Tactician
from agentchess.risk.percept import NOBODY


@dataclass
class Pixie(Tactician):
    """Spends its armies on the continents that it can take or hold, and attacks there when it is ahead."""

    ratio: ClassVar[float] = 1.0
    """By how much it wants to outnumber a defender."""
    garrison: ClassVar[int] = 20
    """The armies that it wants on each border of a continent."""

    def wanted(self, armies: int = 0) -> list[Continent]:
        """Those where its armies, within and next to them, match the enemy's with a share of the new ones."""
        world = self.view.map

        def shortfall(continent: Continent) -> int:
            near = {each for border in continent.borders for each in self.view.friends(border)}
            ours, theirs = self.forces_in(near.union(continent.countries))
            return theirs - ours

        return [
            each
            for each in world.continents
            if each.bonus and shortfall(each) < armies / len(world.continents)
        ]

    def place(self, armies: int) -> Counter[int]:
        if not (wanted := self.wanted(armies)):
            return Counter({self.foothold(self.easiest_continent()): armies})
        view, placed = self.view, Counter[int]()
        posts = [
            self.posts(each) if view.holder(each) == view.seat else [self.foothold(each)] for each in wanted
        ]
        while armies and wanted:
            for continent, countries in list(zip(wanted, posts, strict=True))[:armies]:
                needy = min(countries, key=lambda each: view.armies[each] + placed[each], default=None)
                if needy is None or (
                    view.holder(continent) == view.seat
                    and view.armies[needy] + placed[needy] >= self.garrison
                ):
                    del posts[wanted.index(continent)], wanted[wanted.index(continent)]
                else:
                    placed[needy] += 1
                    armies -= 1
        return placed + self.place_rest(armies)

    def posts(self, continent: Continent) -> list[int]:
        """The borders of a continent of its own, but for those that face only others of its own."""
        view = self.view
        return [
            border
            for border in continent.borders
            if any(
                view.holder(view.map.continent_of[each]) != view.seat for each in view.map.neighbours[border]
            )
        ]

    def place_rest(self, armies: int) -> Counter[int]:
        return Counter(itertools.islice(itertools.cycle(self.frontier()), armies))

    def attacks(self) -> Iterator[Attack]:
        for continent in self.wanted():
            yield from self.attack_in(continent)
        yield from self.attack_for_card(advance=None)
        yield from self.attack_all_out()

    def attack_in(self, continent: Continent) -> Iterator[Attack]:
        for target in continent.countries:
            for source in self.view.friends(target) if self.view.owners[target] != self.view.seat else ():
                if self.outnumbers(source, target, self.ratio):
                    yield from self.attack(source, target)

    def move_in(self, source: int, target: int, armies: int) -> int:
        behind, ahead = len(self.view.enemies(source)), len(self.view.enemies(target))
        return armies // 2 if behind == ahead else ALL if ahead > behind else 0

    def fortifications(self) -> Iterator[Fortify]:
        for continent in self.view.map.continents:
            if self.view.holder(continent) == self.view.seat:
                yield from self.man_borders(continent)
            else:
                for country in continent.countries:
                    spare = self.view.owners[country] == self.view.seat and self.view.movable(country)
                    if spare and (target := self.better_post(country)) != country:
                        yield self.send_all(country, target)

    def man_borders(self, continent: Continent) -> Iterator[Fortify]:
        return self.drain(list(continent.borders), continent.countries)

    def better_post(self, country: int) -> int:
        """For armies outside its continents: wherever the weakest enemy is."""
        return min([country, *self.view.friends(country)], key=self.easiest_prey)


@dataclass
class EvilPixie(Pixie):
    """Like pixie, but it guards its continents better, breaks those of others, and hunts weak players."""

    trades_early = True
    ratio = 1.3
    garrison = 14

    def place(self, armies: int) -> Counter[int]:
        if placed := self.place_against_dominant(armies):
            return placed
        return self.place_rest(armies) if self.has_majority() else super().place(armies)

    def place_rest(self, armies: int) -> Counter[int]:
        """So as to match each enemy from some country next to it."""
        view, placed = self.view, Counter[int]()
        for enemy in view.map.countries:
            if armies and view.owners[enemy] != view.seat and (friends := view.friends(enemy)):
                best = self.strongest(friends)
                lacking = max(0, min(armies, view.armies[enemy] + 1 - view.armies[best] - placed[best]))
                placed[best] += lacking
                armies -= lacking
        return placed + super().place_rest(armies)

    def attacks(self) -> Iterator[Attack]:
        wanted = self.wanted()
        yield from self.attack_dominant()
        for continent in self.view.map.continents:
            if continent in wanted:
                yield from self.attack_in(continent)
            yield from self._break(continent)
        yield from self._hunt()
        yield from self.attack_for_card(ratio=5, advance=None)
        yield from self.attack_all_out()

    def man_borders(self, continent: Continent) -> Iterator[Fortify]:
        yield from super().man_borders(continent)
        for one, other in itertools.permutations(continent.borders, 2):
            if other in self.view.map.neighbours[one]:
                excess = (self.view.armies[one] - self.view.armies[other]) // 2
                yield Fortify(one, other, min(excess, self.view.movable(one)))

    def better_post(self, country: int) -> int:
        view = self.view
        homes = [
            each for each in view.friends(country) if view.holder(view.map.continent_of[each]) == view.seat
        ]
        return homes[0] if homes else super().better_post(country)

    def _break(self, continent: Continent) -> Iterator[Attack]:
        for border in continent.borders:
            if self.view.holder(continent) not in (self.view.seat, NOBODY):
                for source in self.view.friends(border):
                    if self.outnumbers(source, border):
                        yield from self.attack(source, border)

    def _hunt(self) -> Iterator[Attack]:
        """Attacks a player that has less than a fifth of its own armies."""
        strengths = self.view.strengths()
        for seat, strength in enumerate(strengths):
            if 0 < 5 * strength < strengths[self.view.seat]:
                for target in self.view.countries_of(seat):
                    for source in self.view.friends(target):
                        yield from self.attack(source, target)
