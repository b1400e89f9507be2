"""A setup that is being made. A place is an index into `Setup.ranks`."""

import random
from collections import Counter

from agentchess.stratego.board import HOMES, SIZE
from agentchess.stratego.pieces import ARMY, MOBILE, RED, Rank
from agentchess.stratego.setups import LANES, ROWS, Setup

PLACES = ROWS * SIZE


def place_at(side: int, square: int | None) -> int | None:
    if square is None or square not in HOMES[side]:
        return None
    return PLACES - 1 - square if side == RED else square - HOMES[side].start


class Draft:
    def __init__(self, setup: Setup) -> None:
        self.ranks: list[Rank | None] = list(setup.ranks)
        self._earlier: list[list[Rank | None]] = []

    @property
    def spare(self) -> Counter[Rank]:
        """The pieces that are not on the board."""
        return Counter(ARMY) - Counter(rank for rank in self.ranks if rank is not None)

    @property
    def setup(self) -> Setup:
        return Setup(tuple(rank for rank in self.ranks if rank is not None))

    @property
    def objection(self) -> str:
        if left := self.spare.total():
            return f"Place all your pieces first: {left} left."
        if not any(self.ranks[lane] in MOBILE for lane in LANES):
            return "No piece could move: open a way past the lakes."
        return ""

    def take(self, setup: Setup) -> None:
        self._become(list(setup.ranks))

    def swap(self, first: int, second: int) -> None:
        ranks = self.ranks.copy()
        ranks[first], ranks[second] = ranks[second], ranks[first]
        self._become(ranks)

    def put(self, place: int, rank: Rank | None) -> None:
        if rank is None or self.spare[rank]:
            self._become([*self.ranks[:place], rank, *self.ranks[place + 1 :]])

    def clear(self) -> None:
        self._become([None] * PLACES)

    def mirror(self) -> None:
        self._become([self.ranks[place + SIZE - 1 - 2 * (place % SIZE)] for place in range(PLACES)])

    def fill(self) -> None:
        spare = list(self.spare.elements())
        random.shuffle(spare)
        self._become([spare.pop() if rank is None else rank for rank in self.ranks])

    def undo(self) -> None:
        if self._earlier:
            self.ranks = self._earlier.pop()

    def _become(self, ranks: list[Rank | None]) -> None:
        if ranks != self.ranks:
            self._earlier.append(self.ranks)
            self.ranks = ranks
