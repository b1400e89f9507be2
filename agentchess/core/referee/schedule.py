"""Who plays whom, on which side, and from which opening."""

import functools
import hashlib
import itertools
import json
import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from agentchess.core.game import Game
from agentchess.core.record import Record, Side
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.fixture import Conditions, Fixture

T = TypeVar("T")

Pairing = tuple[Entrant, ...]
"""As many entrants as the game has sides."""
MOST_ORDERS = 720
MOST_TABLES = 5000
"""Past this many combinations of more than two players, only some are played."""


@dataclass(frozen=True)
class Schedule:
    game: Game
    conditions: Conditions = Conditions()  # noqa: RUF009
    seed: int = 0

    def series(
        self, pairing: Pairing, games: int, openings: Iterable[Any], name: str = ""
    ) -> Iterator[Fixture]:
        """Each opening once for each side, with the players moving round."""
        name = name or series_name(pairing)
        repeated = (opening for opening in openings for _ in pairing)
        for number, opening in zip(range(1, games + 1), repeated, strict=False):
            yield Fixture(
                self.game, name, number, seated(pairing, number), opening, self.conditions, self.seed
            )

    def rounds(self, pairings: Sequence[Pairing], games: int, openings: Iterable[Any]) -> Iterator[Fixture]:
        """Every pairing plays an opening before any goes on to the next, so a table is fair at any time."""
        copies, sides = itertools.tee(openings, len(pairings)), len(self.game.sides)
        each = [self.series(pairing, games, copy) for pairing, copy in zip(pairings, copies, strict=True)]
        for _ in range(0, games, sides):
            for fixtures in each:
                yield from itertools.islice(fixtures, sides)

    def has_opening(self, record: Record, openings: Sequence[Any]) -> bool:
        """Whether a stored game began as its number calls for."""
        key, index = self.game.opening_key, (record.number - 1) // len(self.game.sides)
        return index < len(openings) and key(openings[index]) == key(record.opening)

    def digest(self, openings: Iterable[Any]) -> str:
        keys = [self.game.opening_key(opening) for opening in openings]
        return hashlib.sha256(json.dumps(keys).encode()).hexdigest()[:16]


def series_name(pairing: Pairing) -> str:
    return " - ".join(entrant.name for entrant in pairing)


def seated(players: tuple[T, ...], number: int) -> tuple[T, ...]:
    """The players of a series by side, in one of its games."""
    orders = _orders(len(players))
    opening, turn = divmod(number - 1, len(players))
    order = orders[opening % len(orders)]
    return tuple(players[index] for index in order[turn:] + order[:turn])


@functools.cache
def _orders(count: int) -> list[tuple[int, ...]]:
    """The ways to sit round a table, shuffled. Each opening has the next, so that neighbours change."""
    given, *others = itertools.islice(itertools.permutations(range(1, count)), MOST_ORDERS)
    random.Random(count).shuffle(others)
    return [(0, *order) for order in (given, *others)]


def unseated(record: Record) -> tuple[str, ...]:
    """The players of a game, in the order of their series."""
    indexes = seated(tuple(range(len(record.players))), record.number)
    return tuple(name for _, name in sorted(zip(indexes, record.players, strict=True)))


def side_of_first(record: Record) -> Side:
    """Where the first player of its series sat."""
    return (1 - record.number) % len(record.players)


@functools.cache
def _groups(players: int, sides: int, gauntlet: bool) -> list[tuple[int, ...]]:
    fixed = (0,) * gauntlet
    others, size = range(len(fixed), players), sides - len(fixed)
    is_few = sides == 2 or math.comb(len(others), size) <= MOST_TABLES
    return [(*fixed, *group) for group in (itertools.combinations if is_few else _dealt)(others, size)]


def _dealt(players: Sequence[int], size: int) -> Iterator[tuple[int, ...]]:
    """Groups in which all play equally often, and meet each other about once."""
    each = math.ceil((len(players) - 1) / (size - 1))
    while each * len(players) % size:
        each += 1
    dice, played, met, seen = random.Random(0), Counter[int](), Counter[tuple[int, int]](), set()
    for _ in range(each * len(players) // size):
        group: list[int] = []
        while len(group) < size:
            free = [one for one in players if one not in group]
            costs = [
                (
                    frozenset([*group, one]) in seen,
                    played[one],
                    sum(met[one, to] for to in group),
                    dice.random(),
                )
                for one in free
            ]
            group.append(free[costs.index(min(costs))])
        seen.add(frozenset(group))
        played.update(group)
        met.update(itertools.permutations(group, 2))
        yield tuple(sorted(group))


def pairings(entrants: Sequence[Entrant], sides: int, games: int, *, gauntlet: bool = False) -> list[Pairing]:
    """If the games do not go round evenly, the players take turns to begin on the first side."""
    found = []
    for count, group in enumerate(_groups(len(entrants), sides, gauntlet)):
        first, *others = (entrants[index] for index in group)
        random.Random(count).shuffle(
            others
        )  # Or the order of the command line would decide who follows whom.
        turn = (sum(group) - 1 if sides == 2 else count) % sides if games % sides else 0
        pairing = first, *others
        found.append(pairing[turn:] + pairing[:turn])
    return found
