"""What the pieces say to the supervisor and to one another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.stratego.board import Move, coordinates
from agentchess.stratego.minds.belief.beliefs import Chances, Sign
from agentchess.stratego.percept import Percept


@dataclass(frozen=True)
class Watch(Message):
    """To a revealed piece with a hidden enemy close by: this is what the enemy did."""

    phase = "signs"

    percept: Percept
    move: Move

    def content(self) -> dict[str, Any]:
        return {"move": self.move}


@dataclass(frozen=True)
class Sighting(Message):
    """What that piece had not known. It is the answer, and a letter to each teammate."""

    signs: tuple[Sign, ...]

    def content(self) -> dict[str, Any]:
        said = (
            f"the enemy from {coordinates(sign.origin)} {sign.conduct} the {sign.rank}" for sign in self.signs
        )
        return {"signs": list(said)}


@dataclass(frozen=True)
class MakeWay(Message):
    """To a teammate that stands on the sender's route."""

    square: int
    route: int
    """The squares to keep clear, as a mask."""
    amount: float
    """What it may add to its bid for a move that clears the way."""
    ply: int

    def content(self) -> dict[str, Any]:
        return {"square": coordinates(self.square), "amount": round(self.amount, 2)}


@dataclass(frozen=True)
class Auction(Message):
    phase = "auction"

    percept: Percept
    last: Move | None
    """The side's last move."""
    quiet: int
    """How many turns have passed without a fight."""
    seed: int
    explain: bool

    def content(self) -> dict[str, Any]:
        return {"quiet": self.quiet}


@dataclass(frozen=True)
class Tender(Message):
    """A piece's best move, and how many points better that is than to stay. None if it cannot move."""

    move: Move | None
    amount: float
    reasons: tuple[str, ...] = ()
    beliefs: Mapping[int, Chances] | None = None

    def content(self) -> dict[str, Any]:
        said = {"move": self.move, "amount": round(self.amount, 2)}
        return said | ({"reasons": self.reasons} if self.reasons else {})
