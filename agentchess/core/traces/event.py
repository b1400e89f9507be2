"""One message between actors, as a trace holds it."""

import enum
import functools
import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any

LISTENER = "listener"
"""The name of the program outside the actor system, which sends requests into it."""
BOARD = "board"
"""Where the listener plays what was decided."""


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

    @property
    def concludes(self) -> bool:
        """Whether its decision is now made, or given up."""
        return self.receiver in (LISTENER, BOARD) and (self.phase == "choice" or self.type == "GaveUp")


@functools.singledispatch
def plain(value: Any) -> Any:
    """A message's content as JSON values, whatever a mind put in it. Each game registers its own types."""
    match value:
        case None | bool() | str():
            return value
        case enum.Enum():
            return value.name.lower()
        case int():
            return value
        case numbers.Integral():
            return int(value)
        case float() | numbers.Real():
            return float(value) if math.isfinite(value) else str(value)
        case Mapping():
            return {str(_quickly(key)): _quickly(item) for key, item in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return plain(value._asdict())
        case list() | tuple() | set() | frozenset():
            return [_quickly(item) for item in value]
    if hasattr(type(value), "tolist"):  # NumPy's arrays and its bool, without importing it.
        return plain(value.tolist())
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    return str(value)


def _quickly(value: Any) -> Any:
    """Most values are plain already, and dispatching on each would be most of the cost of tracing."""
    kind = type(value)
    is_plain = kind is str or kind is int or (kind is float and math.isfinite(value))
    return value if is_plain else plain(value)
