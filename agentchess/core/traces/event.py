"""One message between actors, as a trace holds it."""

import enum
import functools
import math
import numbers
from collections import deque
from collections.abc import Mapping, Set
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from typing import Any, Literal

LISTENER = "listener"
"""The name of the program outside the actor system, which sends requests into it."""
BOARD = "board"
"""Where the listener plays what was decided."""

Kind = Literal["question", "reply", "letter"]

LOST, OUT_OF_RANGE, OVER_BUDGET, TOO_LATE = "lost", "out of range", "over budget", "too late"
UNDELIVERABLE = "undeliverable"
"""No living member has that address."""


@dataclass(frozen=True)
class Event:
    order: int
    """Counts from 1."""
    time: float
    """When it was sent, in seconds since the engine started."""
    sender: str
    receiver: str
    type: str
    phase: str
    content: dict[str, Any]
    worked: float = 0.0
    """Seconds that the sender had been busy with it."""
    game: int | None = None
    """Counts from 1."""
    ply: int | None = None
    """How many moves the game had seen, by all sides, when the decision was asked for."""
    decision: int | None = None
    """Counts from 1, through the whole trace."""
    answers: int | None = None
    """The `order` of the message to which this is a reply."""
    custom: bool = False
    """Whether its type is a user's own, whatever it is called."""
    fate: str = ""
    """Empty if it arrived. Otherwise `lost`, `out of range`, `over budget`, `too late` or `undeliverable`."""
    late: int = 0
    """By how many rounds the link delayed it."""
    tries: int = 1
    """How often it was sent. The supervisor repeats a question that gets no reply."""

    @property
    def concludes(self) -> bool:
        """Whether its decision is now made, or given up."""
        return self.receiver in (LISTENER, BOARD) and (self.phase == "choice" or self.type == "GaveUp")


def is_member(agent: str) -> bool:
    return agent not in (BOARD, LISTENER) and not agent.endswith(".supervisor")


def team_of(agent: str) -> str:
    """Such as `red`, for `red.scout-2`. The listener and the board have none."""
    return agent.rpartition(".")[0]


def kind_of(event: Event) -> Kind:
    """A letter goes from one member to another, whether it tells, asks or replies."""
    if event.answers is not None:
        return "letter" if is_member(event.receiver) else "reply"
    return "letter" if is_member(event.sender) else "question"


def look_of(event: Event) -> str:
    """What gives it its colour in every view: its kind, or `lost` if it did not arrive."""
    return LOST if event.fate else kind_of(event)


@functools.singledispatch
def plain(value: Any) -> Any:
    """A message's content as JSON values, whatever a mind put in it. Each game registers its own types."""
    match value:
        case None | bool():
            return value
        case str():
            return str.__str__(value)  # Of a subclass, such as a `StrEnum`, only the text.
        case enum.Enum():
            return value.name.lower()
        case int() | numbers.Integral():
            return int(value)
        case float() | numbers.Real() | Decimal():
            return float(value) if math.isfinite(value) else str(value)
        case Mapping():
            return {str(_quickly(key)): _quickly(item) for key, item in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return plain(value._asdict())
        case list() | tuple() | deque():
            return [_quickly(item) for item in value]
        case Set():  # Its own order may differ from run to run.
            items = [_quickly(item) for item in value]
            return sorted(items, key=None if all(type(item) is int for item in items) else str)
        case type():
            return value.__name__
    if hasattr(type(value), "tolist"):  # NumPy's arrays and its bool, without importing it.
        return plain(value.tolist())
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    return str(value)


def plain_content(content: dict[str, Any]) -> dict[str, Any]:
    """A field that cannot be written, such as a tree whose nodes know their parents, costs only itself."""
    written = {}
    for name, value in content.items():
        try:
            written[str(name)] = _quickly(value)
        except RecursionError:
            written[str(name)] = "omitted: it contains itself"
        except Exception as error:  # A user's own `__str__` may raise anything.
            written[str(name)] = f"omitted: {type(error).__name__}"
    return written


def _quickly(value: Any) -> Any:
    """Most values are plain already, and dispatching on each would be most of the cost of tracing."""
    kind = type(value)
    is_plain = kind is str or kind is int or (kind is float and math.isfinite(value))
    return value if is_plain else plain(value)
