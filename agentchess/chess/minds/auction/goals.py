"""Goals, and what a piece may bid for them."""

from enum import StrEnum
from typing import Any, NamedTuple

import chess


class Aim(StrEnum):
    MATE = "mate"
    CAPTURE = "capture"
    PROMOTE = "promote"
    BESIEGE = "besiege"
    CONFINE = "confine"
    MARCH = "march"
    SHELTER = "shelter"
    DEFEND = "defend"


class Goal(NamedTuple):
    aim: Aim
    move: chess.Move
    """The first move of the route."""
    route: tuple[chess.Square, ...]
    """The square on which the piece stands, then one for each move."""
    targets: tuple[chess.Square, ...]
    """The piece to take, the square to reach, or the pieces to defend."""
    worth: float
    chance: float
    """Of reaching the final square. For a defence, of holding what it protects."""
    hold: float = 1.0
    """How well the final square could be held: the share of the worth that the enemy cannot win back."""

    @property
    def moves(self) -> int:
        return len(self.route) - 1

    @property
    def value(self) -> float:
        return self.chance * self.worth * self.hold / self.moves

    def continues(self, earlier: "Goal") -> bool:
        """Whether this is the same goal, at least a move nearer."""
        return self.aim == earlier.aim and self.targets == earlier.targets and self.moves < earlier.moves

    def content(self) -> dict[str, Any]:
        return {
            "aim": self.aim.value,
            "targets": [chess.square_name(square) for square in self.targets],
            "route": [chess.square_name(square) for square in self.route],
            "worth": round(self.worth, 4),
            "chance": round(self.chance, 4),
            "hold": round(self.hold, 4),
        }


class Bid(NamedTuple):
    goal: Goal
    multiplier: float
    kept: bool = False
    """Whether the piece has won an auction for this goal before."""

    @property
    def amount(self) -> float:
        return self.multiplier * self.goal.value


def kept_share(worth: float, loss: float) -> float:
    """The share of a prize that is left after a loss."""
    return max(0.0, 1 - loss / worth) if worth > 0 else 0.0
