"""The supervisor only calls the steps. All that bears on the move is in the letters between the pieces."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import chess

from agentchess.chess.army.post import Post
from agentchess.core.actors.messages import Message


class Stake(NamedTuple):
    """What one move means to one piece, in pawns."""

    danger: float
    """What it would stand to lose to the enemy's reply."""
    gain: float
    """How much better it would stand, or worse."""


class Motion(NamedTuple):
    """A move as its mover puts it to the vote."""

    move: chess.Move
    score: float
    lot: float
    """Settles a tie in the same way for everyone who hears it."""
    mover: Post
    prize: float
    """What the move wins at once."""
    stakes: Mapping[Post, Stake]
    """Those that the mover has heard, with its own."""
    ending: str = ""
    """`checkmate`, `stalemate` or `a repetition`, if the move brings that about."""

    @property
    def rank(self) -> tuple[float, float]:
        return self.score, self.lot


# From the supervisor, and back


@dataclass(frozen=True)
class Open(Message):
    phase = "hearing"

    sitting: int
    """Counts the decisions. A letter that comes too late for its own is ignored."""
    board: chess.Board
    moves: tuple[chess.Move, ...]
    pieces: tuple[str, ...]
    """The addresses of all."""
    seed: int

    def content(self) -> dict[str, Any]:
        return {"fen": self.board.fen()}


@dataclass(frozen=True)
class Listen(Message):
    """Read your letters, and answer those that ask."""

    phase = "hearing"


@dataclass(frozen=True)
class Recall(Message):
    """If a teammate has not replied, ask it again."""

    phase = "hearing"

    again: bool = field(repr=False)


@dataclass(frozen=True)
class Speak(Message):
    """Tell everyone of the motion that you back."""

    phase = "ballot"

    ballot: int


@dataclass(frozen=True)
class CastVote(Message):
    phase = "ballot"

    ballot: int


@dataclass(frozen=True)
class Count(Message):
    phase = "ballot"

    ballot: int


@dataclass(frozen=True)
class Ready(Message):
    pass


@dataclass(frozen=True)
class Waiting(Message):
    pass


@dataclass(frozen=True)
class Claim(Message):
    """From a piece that knows of no better motion than its own."""

    motions: tuple[Motion, ...]
    """All that it has heard, the best first."""
    votes: int
    size: int

    def content(self) -> dict[str, Any]:
        return {"move": self.motions[0].move, "votes": f"{self.votes} of {self.size}"}


class Carried(Claim):
    """A majority has voted for it. Each piece has one vote in a ballot, so no other can say this."""


class Undecided(Claim):
    """It has no majority, as far as it has heard."""


# Between the pieces


@dataclass(frozen=True)
class Note(Message):
    sitting: int = field(repr=False)


@dataclass(frozen=True)
class WhatIf(Note):
    """What would each of my moves mean to you?"""

    futures: Mapping[chess.Move, chess.Board]

    def content(self) -> dict[str, Any]:
        return {"moves": list(self.futures)}


@dataclass(frozen=True)
class Stakes(Note):
    piece: Post
    stakes: Mapping[chess.Move, Stake]

    def content(self) -> dict[str, Any]:
        said = {
            "danger": {move: stake.danger for move, stake in self.stakes.items() if stake.danger},
            "gain": {move: stake.gain for move, stake in self.stakes.items() if stake.gain},
        }
        return {name: values for name, values in said.items() if values}


@dataclass(frozen=True)
class Backing(Note):
    motion: Motion

    def content(self) -> dict[str, Any]:
        return {"move": self.motion.move, "score": self.motion.score}


@dataclass(frozen=True)
class Vote(Note):
    move: chess.Move
    ballot: int
