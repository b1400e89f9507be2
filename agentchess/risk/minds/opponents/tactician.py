"""The judgements and manoeuvres from which the nine stronger opponents are put together."""

import heapq
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from agentchess.risk.actions import Attack, Fortify
from agentchess.risk.map import Continent
from agentchess.risk.minds.opponents.opponent import ALL, Attacks, Opponent

RESTLESS = 36
"""With this many armies for each country of the map, it attacks everywhere to break a deadlock."""


@dataclass
class Tactician(Opponent):
    # Judgements

    def continents_of(self, seat: int) -> list[Continent]:
        return [each for each in self.view.map.continents if each.bonus and self.view.holder(each) == seat]

    def forces_in(self, countries: Iterable[int]) -> tuple[int, int]:
        """Its own armies, and all others."""
        view, forces = self.view, [0, 0]
        for each in countries:
            forces[view.owners[each] != view.seat] += view.armies[each]
        return forces[0], forces[1]

    def easiest_continent(self) -> Continent:
        def ease(continent: Continent) -> tuple[bool, float]:
            ours, theirs = self.forces_in(continent.countries)
            return continent.bonus > 0, ours / max(theirs, 0.5)

        return max(self.view.map.continents, key=ease)

    def has_majority(self) -> bool:
        return 2 * self.view.strengths()[self.view.seat] > sum(self.view.armies)

    def dominant_player(self) -> int | None:
        """An enemy that has half of all the armies, the income or the countries."""
        view = self.view
        seats = [seat for seat, playing in enumerate(view.playing) if playing]
        strengths = view.strengths()
        for measure in strengths.__getitem__, view.income, view.owners.count:
            amounts = {seat: measure(seat) for seat in seats}
            for seat, amount in amounts.items():
                if seat != view.seat and 2 * amount >= sum(amounts.values()):
                    return seat
        return None

    def route(self, sources: Iterable[int], goal: Container[int]) -> tuple[int, tuple[int, ...]]:
        """The way through the fewest enemy armies, and their number. It is empty if there is none."""
        view, seen = self.view, set()
        queue: list[tuple[int, int, tuple[int, ...]]] = sorted(
            (0, -view.armies[each], (each,)) for each in sources
        )
        while queue:
            cost, rank, path = heapq.heappop(queue)
            if len(path) > 1 and path[-1] in goal:
                return cost, path
            for each in view.enemies(path[-1]):
                if each not in seen:
                    seen.add(each)
                    heapq.heappush(queue, (cost + view.armies[each], rank, (*path, each)))
        return ALL, ()

    # Placing

    def foothold(self, continent: Continent) -> int:
        """The country from which to go for a continent."""
        view, inside = self.view, continent.countries
        targets = {
            each: sum(enemy in inside for enemy in view.enemies(each))
            for each in inside
            if view.owners[each] == view.seat
        }
        if any(targets.values()):
            return max(targets, key=targets.__getitem__)
        path = self.route(self.frontier(), inside)[1]
        return path[0] if path else self.strongest(self.frontier())

    def place_against_dominant(self, armies: int) -> Counter[int] | None:
        """Where one of that player's continents is cheapest to break."""
        if (seat := self.dominant_player()) is None:
            return None
        held = {country for continent in self.continents_of(seat) for country in continent.countries}
        path = self.route(self.frontier(), held)[1] if held else ()
        return Counter({path[0]: armies}) if path else None

    # Attacking

    def attack_dominant(self) -> Iterator[Attack]:
        """Breaks that player's continents, the richest first, wherever a stack can pay for the way."""
        if (seat := self.dominant_player()) is None:
            return
        for continent in sorted(self.continents_of(seat), key=lambda each: -each.bonus):
            for source in self.frontier():
                if self.view.armies[source] > 1 and self.view.holder(continent) == seat:
                    cost, path = self.route([source], continent.countries)
                    if cost < self.view.armies[source]:
                        yield from self.march(path)

    def march(self, path: tuple[int, ...]) -> Attacks:
        for step in range(1, len(path)):
            if not (yield from self.attack(path[step - 1], path[step], ALL)):
                return False
        return True

    def attack_for_card(self, ratio: float = 1.0, advance: int | None = 0) -> Iterator[Attack]:
        """The most one-sided attack, if the turn has had no conquest. By default, the least move in."""
        view = self.view
        pairs = (
            [] if view.conquered else [(each, enemy) for each in view.mine() for enemy in view.enemies(each)]
        )
        if pairs:
            source, target = max(pairs, key=lambda pair: view.armies[pair[0]] / view.armies[pair[1]])
            if self.outnumbers(source, target, ratio):
                yield from self.attack(source, target, advance)

    def expand(self, front: list[int]) -> Attacks:
        """A country with a single, weaker enemy moves its whole stack there, so the front grows no longer."""
        won = False
        for country in front:
            enemies = self.view.enemies(country)
            if len(enemies) == 1 and self.outnumbers(country, enemies[0]):
                won |= yield from self.attack(country, enemies[0], ALL)
        return won

    def fill_in(self, front: list[int]) -> Attacks:
        """Takes the enemies that it surrounds."""
        won = False
        for country in front:
            for enemy in self.view.enemies(country):
                if self.outnumbers(country, enemy) and not self.view.enemies(enemy):
                    won |= yield from self.attack(country, enemy, 0)
        return won

    def consolidate(self, front: list[int]) -> Attacks:
        """Countries whose only enemy is the same one attack it together, which shortens the front."""
        facing: dict[int, list[int]] = {}
        for country in front:
            if len(enemies := self.view.enemies(country)) == 1:
                facing.setdefault(enemies[0], []).append(country)
        won = False
        for enemy, allies in facing.items():
            if len(self.view.friends(enemy)) > 1 and self.forces_in(allies)[0] > self.view.armies[enemy]:
                for ally in allies:
                    won |= yield from self.attack(ally, enemy, ALL)
        return won

    def fan_out(self, front: list[int], ratio: float) -> Attacks:
        """A stack that outnumbers all its enemies together splits up among them."""
        won = False
        for country in front:
            enemies, armies = self.view.enemies(country), self.view.armies[country]
            if armies > 1 and armies > ratio * self.forces_in(enemies)[1]:
                for enemy in enemies:
                    won |= yield from self.attack(country, enemy, armies // len(enemies))
        return won

    def attack_all_out(self) -> Iterator[Attack]:
        """With most of the board's armies, it attacks until it has no more to attack with."""
        view = self.view
        won = self.has_majority() or view.strengths()[view.seat] > RESTLESS * len(view.owners)
        while won:
            won = yield from self.expand(self.frontier())
            won |= yield from self.fill_in(self.frontier())
            won |= yield from self.consolidate(self.frontier())
            won = won or (yield from self.fan_out(self.frontier(), 0))

    # Fortifying

    def drain(self, outlets: list[int], region: Container[int]) -> Iterator[Fortify]:
        """The armies of a region move towards the nearest of its outlets."""
        ends, found = {each: each for each in outlets}, list(outlets)
        for nearer in found:
            for country in self.view.friends(nearer):
                if country in region and country not in ends:
                    ends[country] = ends[nearer]
                    found.append(country)
                    if self.view.armies[country] > 1:
                        yield self.send_all(
                            country, ends[country] if self.view.fortifying == "chain" else nearer
                        )
