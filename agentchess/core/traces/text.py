"""A trace as a sequence that a student can follow, phase by phase."""

from collections.abc import Iterable, Iterator
from typing import Any

from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event

PHASES = {
    "muster": "each piece gets an agent, and learns where it stands",
    "update": "every agent hears the move, and says where it stands or that it is captured",
    "request": "the listener asks the supervisor for a ranking",
    "moves": "each piece lists its own moves",
    "opinions": "each piece gives its opinion of the position after each move",
    "news": "each piece reports what all should know",
    "desires": "each piece perceives its surroundings, and its rules fire",
    "calls": "targets announce their worth, and pieces in danger call for help",
    "bids": "each piece makes a sealed bid",
    "award": "the highest bidder wins the turn",
    "worth": "each piece says what it is worth where it stands",
    "price": "the holder searches its move, and names the price",
    "bidding": "the other pieces search their own moves, and try to outbid",
    "supervision": "an agent has failed, and a new actor takes its place",
    "progress": "the supervisor shows the ranking so far",
    "choice": "the supervisor hands over the ranking, and the first legal move is played",
}

NAME_WIDTH = len("white.supervisor")


def as_text(events: Iterable[Event]) -> Iterator[str]:
    """A line for each message, under a heading for each phase."""
    last = None
    for event in events:
        if last is None or event.phase != last.phase:
            yield f"{'' if last is None else chr(10)}{heading(event.phase)}\n"
        echo = last is not None and event.content and _said(event) == _said(last)
        who = f"{event.sender:>{NAME_WIDTH}} → {event.receiver:<{NAME_WIDTH}}"
        words = "(the same)" if echo else summary(event)
        line = f"{event.order:>5} {event.time * 1000:>10.2f} ms  {who}  {event.type:<11} {words}"
        yield printable(line).rstrip() + "\n"
        last = event


def heading(phase: str) -> str:
    title = printable(phase).upper() or "MESSAGES"
    return f"{title}: {PHASES[phase]}" if phase in PHASES else title


def summary(event: Event) -> str:
    """A message's content on one line."""
    content = event.content
    if event.type == "Decision":
        # The rest repeats what the agents have just said.
        content = {name: content[name] for name in ("move", "mind", "fen") if name in content}
    return printable("; ".join(f"{name}: {_words(value)}" for name, value in content.items()))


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
    """Most pieces think nothing of most moves, so many zeros are counted rather than listed."""
    zeros = {name for name, value in mapping.items() if type(value) in (int, float) and value == 0}
    if len(zeros) < 4:
        zeros.clear()
    pairs = [f"{name} {_words(value, nested=True)}" for name, value in mapping.items() if name not in zeros]
    if zeros:
        pairs.append(f"0 for {'the other' if pairs else 'all'} {len(zeros)}")
    return ", ".join(pairs) or "none"
