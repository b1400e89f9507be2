"""One message between actors, as a trace holds it."""

import enum
import functools
import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any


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
            return {str(plain(key)): plain(item) for key, item in value.items()}
        case tuple() if hasattr(value, "_asdict"):
            return plain(value._asdict())
        case list() | tuple() | set() | frozenset():
            return [plain(item) for item in value]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    return str(value)
