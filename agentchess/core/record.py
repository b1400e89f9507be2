"""What happened in one game, in terms that fit any game."""

import json
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

import msgspec

from agentchess.core.traces.event import Event

Seat = int
"""A seat acts. Seats and sides count from 0."""
Side = int
"""A side wins or loses. It has one seat or several, and one player."""

LARGEST = 10**15
"""No true time, score or count comes near it, and sums of greater ones overflow."""
Seconds = Annotated[float, msgspec.Meta(ge=0, lt=LARGEST)]
Count = Annotated[int, msgspec.Meta(ge=0, lt=LARGEST)]


class Reason(StrEnum):
    """Why a seat is penalized, or a game cut off. Each game has further reasons to end."""

    ILLEGAL = "illegal move"
    CRASH = "crash"
    HANG = "hang"
    TIME = "time"
    RESIGNATION = "resignation"
    LEFT = "left the game"
    MOVE_LIMIT = "move limit"
    ADJUDICATION = "adjudication"


FAULTS = Reason.ILLEGAL, Reason.CRASH, Reason.HANG, Reason.TIME


class Outcome(NamedTuple):
    places: tuple[Count, ...]
    """For each side, from 1. Sides that tie share the better place."""
    reason: str
    cut_off: bool = False
    """Whether the referee ended the game, and not its rules."""

    def points(self, side: Side) -> float:
        """1 for the first place alone. A draw earns a half only of two sides: among more, it would pay."""
        if self.places == (1, 1):
            return 0.5
        return float(self.places[side] == 1 and self.places.count(1) == 1)


class Step(NamedTuple):
    seat: Count
    action: str
    seconds: Seconds = 0.0
    clock: Seconds | None = None
    """What its side had left afterwards."""
    messages: Count | None = None
    report: dict[str, Any] | None = None
    """What the player said of the action, as JSON values."""


class Fault(NamedTuple):
    side: Count
    kind: Reason
    detail: str
    after: Count | None = None
    """How many steps had been played, if the game's records keep that."""
    seat: Count | None = None
    """Whose turn it was."""


class Penalty(NamedTuple):
    """A fault that was not forgiven, or a resignation. The game says what it costs."""

    after: Count
    """How many steps had been played."""
    seat: Count
    reason: Reason


class Log(NamedTuple):
    """What a user's file has to tell its author."""

    printed: str = ""
    tracebacks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Record:
    """With its game's options, enough to play the game again. A game may subclass it, for its own form."""

    series: str
    number: Annotated[int, msgspec.Meta(gt=0, lt=LARGEST)]
    players: tuple[str, ...]
    """By side."""
    opening: Any
    seed: int
    steps: tuple[Step, ...]
    penalties: tuple[Penalty, ...]
    faults: tuple[Fault, ...]
    position: str
    """The last one, as its state prints. A `prefix` has none."""
    outcome: Outcome | None
    """None while the game goes on."""
    time_controls: tuple[str, ...]
    date: str
    moved: tuple[bool | None, ...] = field(default=(), kw_only=True)
    """By side, whether it made a move of its own, or None if it never had the turn. Empty if all did."""
    trace: tuple[tuple[Side, Event], ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """What each side's agents said, if that was wanted, timed from the game's start. It is not stored."""
    memories: tuple[bytes | None, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """By side, what a player that learns has learned by the end. It is not stored."""
    logs: tuple[Log, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    """By side, if they were wanted. They are not stored."""

    @property
    def key(self) -> tuple[str, int, tuple[str, ...]]:
        """The series alone can stand for two pairings, as `a - b - c` does."""
        return self.series, self.number, self.players

    @property
    def start(self) -> object:
        """Equal for games that begin alike."""
        return self.opening, self.seed

    @cached_property
    def course(self) -> int:
        """The same for two games if the same players did the same from the same start."""
        return hash((self.players, self.start, self.places, *(step.action for step in self.steps)))

    @property
    def places(self) -> tuple[int, ...]:
        return self.outcome.places if self.outcome else ()

    @property
    def reason(self) -> str:
        return str(self.outcome.reason) if self.outcome else ""

    @property
    def detail(self) -> str:
        """More about the fault that ended the game, if one did."""
        last = self.penalties[-1] if self.penalties else None
        ended_it = last and last.after == len(self.steps) and last.reason in FAULTS
        details = [fault.detail for fault in self.faults if last and ended_it and fault.kind == last.reason]
        return details[-1] if details else ""

    def prefix(self, steps: int) -> Self:
        """The game as it stood just after so many steps."""
        return replace(
            self,
            steps=self.steps[:steps],
            penalties=tuple(each for each in self.penalties if each.after < steps),
            faults=tuple(each for each in self.faults if each.after is not None and each.after < steps),
            position="",
            outcome=None,
            moved=(),
        )

    def points(self, side: Side) -> float:
        assert self.outcome is not None
        return self.outcome.points(side)

    def has_moved(self, side: Side) -> bool | None:
        return self.moved[side] if side < len(self.moved) else True

    def headline(self) -> str:
        """How it ended, for a line of the terminal."""
        noun = "action" if len(self.steps) == 1 else "actions"
        return f"places {'-'.join(map(str, self.places))}  {self.cause()}, {len(self.steps)} {noun}"

    def cause(self) -> str:
        return self.reason + (f" ({self.detail})" if self.detail else "")

    def summary(self) -> dict[str, Any]:
        """For `--json`."""
        outcome = {"places": self.places, "reason": self.reason, "detail": self.detail}
        return {"number": self.number, "players": self.players} | outcome | {"actions": len(self.steps)}

    def text(self) -> str:
        """The whole game, for when no file can take it."""
        return json.dumps(self.to_json())

    def to_json(self) -> dict[str, Any]:
        """Its line of a results file."""
        fields: dict[str, Any] = msgspec.to_builtins(replace(self, trace=(), memories=(), logs=()))
        del fields["trace"], fields["memories"], fields["logs"]
        if not self.moved:
            del fields["moved"]
        return fields

    @classmethod
    def from_json(cls, fields: object) -> Self:
        """Raises `msgspec.ValidationError` for what is not such a line."""
        record = msgspec.convert(fields, cls)
        return replace(record, opening=_with_tuples(record.opening), memories=(), logs=())


def _with_tuples(value: Any) -> Any:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
