"""The course of an opponent's turn. Each says how it places, attacks, moves in and fortifies."""

import random
from collections import Counter
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from agentchess.core.actors.mind import TeamMind
from agentchess.core.support.errors import InputError
from agentchess.risk.actions import Action, Attack, EndTurn, Fortify, MoveIn, Pick, Place, Trade
from agentchess.risk.cards import best_set
from agentchess.risk.legality import objection
from agentchess.risk.percept import NOBODY, Percept, Phase

ALL = 10**9

Attacks = Generator[Attack, None, bool]
"""Yields attacks, and sees each result in `view`. It returns whether it took a country."""


@dataclass
class Opponent(TeamMind):
    """One program with no agents, as a yardstick for those that have them."""

    trades_early: ClassVar[bool] = False
    """Otherwise it keeps its cards until it must trade."""

    def __post_init__(self) -> None:
        self.luck = random.Random(0)
        self._turn: tuple[int, int] | None = None
        self._placings: list[Place] = []
        self._script: Iterator[Action] = iter(())
        self._advance: int | None = None

    def check_game(self, game: object) -> None:
        if not replace(self, link_on="all").make_link(0).is_perfect:
            raise InputError(f"{type(self).__name__.lower()} is one program and no team, so it has no link")

    def begin(self, seed: int) -> None:
        self.luck.seed(seed)

    def place(self, armies: int) -> Counter[int]:
        """How many go to each country."""
        raise NotImplementedError

    def attacks(self) -> Iterator[Attack]:
        raise NotImplementedError

    def move_in(self, source: int, target: int, armies: int) -> int:
        """How many of these, which stand in the two countries, are to be in the conquered one."""
        raise NotImplementedError

    def fortifications(self) -> Iterable[Fortify]:
        return ()

    def pick(self) -> int:
        """In the continent that is nearest to being its own, next to what it has."""
        view = self.view

        def appeal(country: int) -> tuple[float, int, float]:
            continent = view.map.continent_of[country]
            owners = [view.owners[each] for each in continent.countries]
            rivals = len(owners) - owners.count(view.seat) - owners.count(NOBODY)
            return -(owners.count(NOBODY) + 3 * rivals), len(view.friends(country)), self.luck.random()

        return max(view.countries_of(NOBODY), key=appeal)

    def choose(self, view: Percept) -> Action:
        self.view = view
        if self._turn != (view.round, view.step):  # A new turn, or another has acted in its place.
            self._placings, self._script, self._advance = [], self._rest_of_turn(), None
        self._turn = view.round, view.step + 1
        if view.phase is Phase.PICK:
            return Pick(self.pick())
        if view.phase in (Phase.SETUP, Phase.PLACE):
            return self._trade() or self._place()
        if view.conquest is not None:
            source, target, least, most = view.conquest
            wanted = self.move_in(source, target, most + 1) if self._advance is None else self._advance
            return MoveIn(max(least, min(most, wanted)))
        return next((action for action in self._script if not objection(view, action)), EndTurn())

    def attack(self, source: int, target: int, advance: int | None = None) -> Attacks:
        """Until done, if it is possible at all. `advance` overrules `move_in`."""
        owners, seat = self.view.owners, self.view.seat
        if owners[source] != seat or owners[target] == seat or self.view.armies[source] < 2:
            return False
        self._advance = advance
        yield Attack(source, target)
        return self.view.owners[target] == seat

    def outnumbers(self, source: int, target: int, ratio: float = 1.0) -> bool:
        return self.view.armies[source] > ratio * self.view.armies[target]

    def weakest(self, countries: Iterable[int]) -> int:
        return min(countries, key=self.view.armies.__getitem__)

    def strongest(self, countries: Iterable[int]) -> int:
        return max(countries, key=self.view.armies.__getitem__)

    def easiest_prey(self, country: int) -> int:
        """The armies of its weakest enemy."""
        return min([self.view.armies[each] for each in self.view.enemies(country)], default=ALL)

    def frontier(self, countries: Iterable[int] | None = None) -> list[int]:
        """Those that have an enemy, of these or of all its own."""
        return [
            each for each in (self.view.mine() if countries is None else countries) if self.view.enemies(each)
        ]

    def level(self, countries: list[int], armies: int) -> Counter[int]:
        """Each army in turn to the weakest of these."""
        placed: Counter[int] = Counter()
        standing = {each: self.view.armies[each] for each in countries}
        for _ in range(armies):
            standing[weakest := min(standing, key=standing.__getitem__)] += 1
            placed[weakest] += 1
        return placed

    def send_all(self, source: int, target: int) -> Fortify:
        return Fortify(source, target, self.view.movable(source))

    def _trade(self) -> Trade | None:
        view = self.view
        if view.must_trade or (self.trades_early and len(view.cards) > 2 and not self._placings):
            cards = best_set(view.cards, view.mine())
            return Trade(cards) if cards else None
        return None

    def _place(self) -> Place:
        if not self._placings or objection(self.view, self._placings[-1]):
            self._placings = [Place(*each) for each in self.place(self.view.to_place).items() if each[1]]
        return self._placings.pop()

    def _rest_of_turn(self) -> Iterator[Action]:
        if self.view.phase is Phase.ATTACK:
            yield from self.attacks()
        moves = (move for move in self.fortifications() if move.armies > 0)
        yield from sorted(moves, key=lambda move: -move.armies) if self.view.fortifying == "single" else moves
