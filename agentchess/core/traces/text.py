"""A trace as a sequence that a student can follow, phase by phase."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event


@dataclass(frozen=True)
class Legend:
    """What a game tells the readers of its traces."""

    captions: Mapping[str, str] = field(default_factory=dict)
    """What happens in each phase."""
    essentials: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """For a type of message that mostly repeats others, the fields that are worth showing."""
    name_width: int = 16


def as_text(events: Iterable[Event], legend: Legend) -> Iterator[str]:
    """A line for each message, under a heading for each phase."""
    last = None
    for event in events:
        if last is None or event.phase != last.phase:
            yield ("\n" if last else "") + _heading(event.phase, legend) + "\n"
        echo = last is not None and event.content and _said(event) == _said(last)
        who = f"{event.sender:>{legend.name_width}} → {event.receiver:<{legend.name_width}}"
        words = "(the same)" if echo else summary(event, legend)
        line = f"{event.order:>5} {event.time * 1000:>10.2f} ms  {who}  {event.type:<11} {words}"
        yield printable(line).rstrip() + "\n"
        last = event


def summary(event: Event, legend: Legend) -> str:
    """A message's content on one line."""
    names = [name for name in legend.essentials.get(event.type, event.content) if name in event.content]
    return printable("; ".join(f"{name}: {_words(event.content[name])}" for name in names))


def _heading(phase: str, legend: Legend) -> str:
    title = printable(phase).upper() or "MESSAGES"
    return f"{title}: {legend.captions[phase]}" if phase in legend.captions else title


def _said(event: Event) -> tuple[object, ...]:
    return event.sender, event.type, event.content


def _words(value: Any, nested: bool = False) -> str:
    match value:
        case None | [] | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{round(value, 3) + 0:.10g}"
        case list():
            phrases = any(isinstance(item, str) and " " in item for item in value)
            text = (", " if phrases else " ").join(_words(item, nested=True) for item in value)
        case dict():
            text = _pairs(value)
        case _:
            return str(value)
    return f"({text})" if nested else text


def _pairs(mapping: dict[str, Any]) -> str:
    """Most agents think nothing of most actions, so many zeros are counted rather than listed."""
    zeros = {name for name, value in mapping.items() if type(value) in (int, float) and value == 0}
    if len(zeros) < 4:
        zeros.clear()
    pairs = [f"{name} {_words(value, nested=True)}" for name, value in mapping.items() if name not in zeros]
    if zeros:
        pairs.append(f"0 for {'the other' if pairs else 'all'} {len(zeros)}")
    return ", ".join(pairs) or "none"
