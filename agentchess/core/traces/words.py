"""Contents, counts and times in words."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{1 if seconds >= 0.001 else 2}f} ms"


def passage(event: Event) -> str:
    """What the link did to a message, such as `lost` or `2 rounds late`. Mostly nothing."""
    if not event.fate and not event.late and event.tries == 1:
        return ""
    late = f"{counted(event.late, 'round')} late" if event.late else ""
    repeated = f"sent {event.tries} times" if event.tries != 1 else ""
    return ", ".join(filter(None, [printable(event.fate) or late, repeated]))


def passages(events: Iterable[Event]) -> str:
    """The same of many, such as `3 lost, 1 late`."""
    marks = (each.fate or ("late" if each.late else "repeated" if each.tries != 1 else "") for each in events)
    return ", ".join(
        f"{count:,} {printable(mark)}" for mark, count in Counter(filter(None, marks)).most_common()
    )


def one_line(content: dict[str, Any]) -> str:
    return printable("; ".join(f"{name}: {_words(value)}" for name, value in content.items()))


def _words(value: Any, nested: bool = False) -> str:
    match value:
        case None | [] | "":
            return "none"
        case bool():
            return "yes" if value else "no"
        case float() if 1e-9 < abs(value) < 0.001:  # Anything smaller is taken for an error of rounding.
            return f"{value:.2g}"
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
