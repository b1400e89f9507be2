"""Picks the messages of some agents, of some types, or with some words in them."""

import re
import warnings
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import lru_cache

from agentchess.core.support.errors import InputWarning
from agentchess.core.traces.event import Event
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.words import one_line


class Filter:
    """Give one to `fold`. It keeps a message that passes all three tests; an empty one passes any."""

    def __init__(self, agents: Sequence[str] = (), types: Sequence[str] = (), search: str = "") -> None:
        self._agents, self._types, self._search = agents, types, search.strip()
        self._agents_seen: set[str] = set()
        self._types_seen: set[str] = set()
        self._found = False

    def __bool__(self) -> bool:
        return bool(self._agents or self._types or self._search)

    def __call__(self, event: Event, decision: FoldedDecision) -> bool:
        self._types_seen.add(event.type)
        if self._agents:
            names = event.sender, event.receiver, decision.name(event.sender), decision.name(event.receiver)
            self._agents_seen.update(names)
            if not _wanted(self._agents, *names):
                return False
        kept = _wanted(self._types, event.type) and self._has_words(event, decision)
        self._found |= kept
        return kept

    def warn_of_misses(self) -> None:
        """Call it when the whole trace has been through."""
        misses = [
            f"no {what} matches {pattern!r}; the trace has {', '.join(sorted(listed)) or 'none'}"
            for patterns, seen, listed, what in (
                (self._agents, self._agents_seen, [n for n in self._agents_seen if " " not in n], "agent"),
                (self._types, self._types_seen, self._types_seen, "message type"),
            )
            for pattern in patterns
            if not _wanted([pattern], *seen)
        ]
        if self and not self._found and not misses:
            misses.append("no message matches")
        for words in misses:
            warnings.warn(words, InputWarning, 2)

    def _has_words(self, event: Event, decision: FoldedDecision) -> bool:
        """They are sought in what is shown, and then in the content as the file has it."""
        if not self._search:
            return True
        words = self._search.casefold()
        head = decision.name(event.sender), decision.name(event.receiver), event.type
        return words in " ".join([*head, decision.summary(event), one_line(event.content)]).casefold()


def _wanted(patterns: Sequence[str], *names: str) -> bool:
    return not patterns or any(_matches(pattern, name) for pattern in patterns for name in names)


@lru_cache(10_000)
def _matches(pattern: str, name: str) -> bool:
    """A name such as `red.scout-2` answers to any run of its words, and to wildcards."""
    words = re.sub(r"[.\-\s]+", " ", f" {name.lower()} ")
    return fnmatchcase(words, "*" + re.sub(r"[.\-\s]+", " ", f" {pattern.lower()} ") + "*")
