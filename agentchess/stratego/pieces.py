"""The two sides, the ranks, and who wins a fight."""

from enum import Enum, IntEnum
from typing import NamedTuple

RED, BLUE = 0, 1
"""Red has the top four rows, and moves first."""
SIDES = "red", "blue"

SYMBOLS = "Fs987654321B"
"""By rank, as the manager writes them: 1 is the marshal."""


class Rank(IntEnum):
    """Of two mobile pieces, the greater wins."""

    FLAG = 0
    SPY = 1
    SCOUT = 2
    MINER = 3
    SERGEANT = 4
    LIEUTENANT = 5
    CAPTAIN = 6
    MAJOR = 7
    COLONEL = 8
    GENERAL = 9
    MARSHAL = 10
    BOMB = 11

    def __str__(self) -> str:
        return self.name.lower()

    @property
    def symbol(self) -> str:
        return SYMBOLS[self]

    @property
    def worth(self) -> int:
        """As the result line counts it. A whole army has 148."""
        return int(self) if self in MOBILE else 0


MOBILE = frozenset(Rank) - {Rank.FLAG, Rank.BOMB}
BY_SYMBOL = dict(zip(SYMBOLS, Rank, strict=True))
ARMY = dict(zip(Rank, (1, 1, 8, 5, 4, 4, 4, 3, 2, 1, 1, 6), strict=True))
"""How many a side has of each rank."""


class Piece(NamedTuple):
    side: int
    rank: Rank | None
    """None for an enemy whose rank is still a secret."""
    origin: int
    """The square on which it was set up, which tells it from all others."""
    moved: bool = False
    revealed: bool = False
    """Whether both sides know its rank: it has fought, or has run as only a scout can."""


class Result(Enum):
    """What became of the piece that moved, in the manager's words."""

    OK = "OK"
    KILLS = "KILLS"
    DIES = "DIES"
    BOTHDIE = "BOTHDIE"


def fight(attacker: Rank, defender: Rank) -> Result:
    if attacker == defender:
        return Result.BOTHDIE
    if (attacker, defender) in ((Rank.SPY, Rank.MARSHAL), (Rank.MINER, Rank.BOMB)):
        return Result.KILLS
    return Result.KILLS if attacker > defender else Result.DIES
