"""What the pieces and the decision maker say to one another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.core.rules.reasoner import STAY, Preference
from agentchess.stratego.board import Move
from agentchess.stratego.minds.rules.facts import place
from agentchess.stratego.pieces import Piece, Rank


@dataclass(frozen=True)
class Battle(Message):
    """To a piece that has won a fight: this is whom you beat."""

    phase = "news"

    rank: Rank
    count: int
    """How many of that rank the enemy has now lost."""

    def content(self) -> dict[str, Any]:
        return {"beaten": self.rank}


@dataclass(frozen=True)
class Captured(Message):
    """From that piece to all the others."""

    rank: Rank
    count: int


@dataclass(frozen=True)
class Look(Message):
    """A piece's diamond of the board, which is all that it gets of it."""

    phase = "desires"

    me: Piece
    square: int
    seen: tuple[tuple[int, Piece], ...]
    steps: tuple[Move, ...]
    """Its legal moves of one square."""
    missed: Mapping[Rank, int]
    """The captures that no piece lived to tell it of."""
    seed: int

    def content(self) -> dict[str, Any]:
        enemies = {
            place(self.me.side, self.square, other): "unknown" if piece.rank is None else piece.rank
            for other, piece in self.seen
            if piece.side != self.me.side
        }
        return {"enemies": enemies} | ({"missed": self.missed} if self.missed else {})


@dataclass(frozen=True)
class Desire(Message):
    scores: Mapping[str, float]
    """For staying, and for each of the four ways, open or not."""
    move: Move | None
    """Its best among those that are open."""
    score: float
    plan: tuple[Move, ...]
    """The one or two steps by which it means to take an enemy, if it saw that from afar."""
    heard: Mapping[Rank, int]
    fired: tuple[str, ...]
    preferences: tuple[Preference, ...]

    @property
    def willing(self) -> bool:
        return self.move is not None and self.score >= self.scores[STAY]

    def content(self) -> dict[str, Any]:
        said = {"move": self.move if self.willing else STAY, "scores": self.scores, "fired": self.fired}
        return said | ({"plan": self.plan} if self.plan else {})
