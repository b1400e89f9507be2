"""Setups: the presets, and those drawn at random."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from agentchess.stratego.board import SIZE
from agentchess.stratego.pieces import ARMY, BY_SYMBOL, RED, SYMBOLS, Rank

if TYPE_CHECKING:
    from random import Random

ROWS = 4
LANES = 0, 1, 4, 5, 8, 9
"""The places of the front row that face no lake."""


class Setup(NamedTuple):
    """As its owner sees it, so that it serves either side."""

    ranks: tuple[Rank, ...]
    """Forty: the front row first, each from the left."""

    @classmethod
    def read(cls, text: str) -> Self:
        """The reverse of `str`. Raises `ValueError` unless it is a whole army."""
        rows = text.split("/")
        if [len(row) for row in rows] != [SIZE] * ROWS or not set("".join(rows)) <= set(SYMBOLS):
            raise ValueError(f"a setup is {ROWS} rows of {SIZE} pieces")
        setup = cls(tuple(BY_SYMBOL[symbol] for row in rows for symbol in row))
        setup.check()
        return setup

    @classmethod
    def from_board(cls, side: int, rows: Sequence[str]) -> Self:
        """From the side's rows of the board, top first, as the manager has them."""
        text = "/".join(rows)
        return cls.read(text[::-1] if side == RED else text)

    def on_board(self, side: int) -> tuple[Rank, ...]:
        """From the top left of the side's rows."""
        return self.ranks[::-1] if side == RED else self.ranks

    def rows(self, side: int | None = None) -> list[str]:
        """The front row first, or as they lie on the board for this side."""
        text = "".join(rank.symbol for rank in (self.ranks if side is None else self.on_board(side)))
        return [text[start : start + SIZE] for start in range(0, len(text), SIZE)]

    def mirrored(self) -> Self:
        return self.read("/".join(row[::-1] for row in self.rows()))

    def check(self) -> None:
        counts = Counter(self.ranks)
        wrong = [
            f"{counts[rank]} of {rank.symbol} ({rank}), not {count}"
            for rank, count in ARMY.items()
            if counts[rank] != count
        ]
        if wrong:
            raise ValueError(f"the setup has {'; '.join(wrong)}")

    def __str__(self) -> str:
        return "/".join(self.rows())


PRESETS = {
    "default": Setup.read("967B669999/6724898974/BB31555583/FB8sB479B8"),
    "corner": Setup.read("9569419659/4927659374/B7s3958B68/FB8B89B7B8"),
    "centre": Setup.read("6995299469/5417s93548/9B36B85B69/877BFB87B8"),
    "rush": Setup.read("3994219939/5465s56459/8697B896B7/B7B8878BFB"),
    "wall": Setup.read("BB96959149/7745293965/8B63s48596/BFB7889B78"),
}
"""`default` is what the manager offers to people."""


def random_setup(dice: "Random") -> Setup:
    """The flag is in the back row behind bombs, and no bomb closes a lane. All else is chance."""
    column = dice.randrange(SIZE)
    flag = (ROWS - 1) * SIZE + column
    guards = [flag - SIZE, *(flag + step for step in (-1, 1) if 0 <= column + step < SIZE)]
    free = [place for place in range(ROWS * SIZE) if place not in (flag, *guards, *LANES)]
    bombs = [*guards, *dice.sample(free, ARMY[Rank.BOMB] - len(guards))]
    fixed = {flag: Rank.FLAG} | dict.fromkeys(bombs, Rank.BOMB)
    rest = list((Counter(ARMY) - Counter(fixed.values())).elements())
    dice.shuffle(rest)
    return Setup(tuple(fixed[place] if place in fixed else rest.pop() for place in range(ROWS * SIZE)))


def shuffled_setup(dice: "Random") -> Setup:
    """Any setup that has a first move, all equally likely."""
    ranks = list(Counter(ARMY).elements())
    while True:
        dice.shuffle(ranks)
        if any(ranks[lane].worth for lane in LANES):
            return Setup(tuple(ranks))
