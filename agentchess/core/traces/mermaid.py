"""A trace as a Mermaid sequence diagram."""

import re
import warnings
from collections.abc import Iterable, Iterator

from agentchess.core.support.errors import InputWarning
from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.text import summary

LABEL_LENGTH = 60
MOST_CHARACTERS = 50_000
"""Mermaid's default `maxTextSize`."""

_SYNTAX = re.compile(r"[^\w .,+=/()-]")


def as_mermaid(events: Iterable[Event], legend: Legend) -> Iterator[str]:
    size = 0
    for line in _lines(events, legend):
        size += len(line) + 1
        yield line + "\n"
    if size > MOST_CHARACTERS:
        advice = "narrow it with --agent or --type"
        warnings.warn(f"Mermaid draws at most {MOST_CHARACTERS:,} characters: {advice}", InputWarning, 2)


def _lines(events: Iterable[Event], legend: Legend) -> Iterator[str]:
    yield "sequenceDiagram"
    aliases: dict[str, str] = {}
    phase = None
    for event in events:
        for name in (event.sender, event.receiver):
            if name not in aliases:
                aliases[name] = f"a{len(aliases)}"
                yield f"    participant {aliases[name]} as {_label(name)}"
        sender, receiver = aliases[event.sender], aliases[event.receiver]
        if event.phase != phase:
            phase = event.phase
            yield f"    Note over {sender}: {_label(phase or 'messages')}"
        words = f"{event.order}. {event.type} {summary(event, legend)}"
        yield f"    {sender}->>{receiver}: {_label(words)}"


def _label(text: str) -> str:
    """Whatever Mermaid could take for syntax or markup is written as a numbered entity."""
    text = printable(text).strip() or "?"
    if len(text) > LABEL_LENGTH:
        text = text[: LABEL_LENGTH - 3] + "..."
    return _SYNTAX.sub(lambda match: f"#{ord(match[0])};", text)
