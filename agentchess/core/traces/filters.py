"""Picks the messages of some agents, or of some types."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache

from agentchess.core.support.errors import InputWarning
from agentchess.core.traces.event import Event


def filtered(events: Iterable[Event], agents: Sequence[str], types: Sequence[str]) -> Iterator[Event]:
    """The events that one of `agents` sent or received, and that are of one of `types`. None means any."""
    agents_seen: set[str] = set()
    types_seen: set[str] = set()
    for event in events:
        agents_seen |= {event.sender, event.receiver}
        types_seen.add(event.type)
        if _wanted(agents, event.sender, event.receiver) and _wanted(types, event.type):
            yield event
    for patterns, seen, what in (agents, agents_seen, "agent"), (types, types_seen, "message type"):
        for pattern in patterns:
            if not _wanted([pattern], *seen):
                names = ", ".join(sorted(seen)) or "none"
                warnings.warn(f"no {what} matches {pattern!r}; the trace has {names}", InputWarning, 2)


def _wanted(patterns: Sequence[str], *names: str) -> bool:
    return not patterns or any(_matches(pattern, name) for pattern in patterns for name in names)


@cache
def _matches(pattern: str, name: str) -> bool:
    """A name such as `red.scout-2` answers to any run of its words, and to wildcards."""
    words = re.sub(r"[.\-\s]+", " ", f" {name.lower()} ")
    return fnmatchcase(words, "*" + re.sub(r"[.\-\s]+", " ", f" {pattern.lower()} ") + "*")
