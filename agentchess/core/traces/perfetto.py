"""A trace as Chrome trace events, which Perfetto shows with a track for each agent."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from agentchess.core.traces.event import Event
from agentchess.core.traces.words import passage

MICROSECONDS = 1_000_000


def as_perfetto(events: Iterable[Event]) -> Iterator[str]:
    yield '{"displayTimeUnit":"ms","traceEvents":[\n'
    yield json.dumps({"ph": "M", "pid": 1, "name": "process_name", "args": {"name": "AgentChess"}})
    for record in _records(events):
        yield ",\n" + json.dumps({"pid": 1} | record)
    yield "\n]}\n"


def _records(events: Iterable[Event]) -> Iterator[dict[str, Any]]:
    """A slice for the work that went into each message, and an arrow to what its receiver did next."""
    tracks: dict[str, int] = {}
    free_from: dict[str, int] = defaultdict(int)
    unanswered: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for event in events:
        for name in (event.sender, event.receiver):
            if name not in tracks:
                track = tracks[name] = len(tracks) + 1
                yield {"ph": "M", "tid": track, "name": "thread_name", "args": {"name": name}}
                yield {"ph": "M", "tid": track, "name": "thread_sort_index", "args": {"sort_index": track}}

        # Rounding must not make the slices of one track overlap.
        began = max(round((event.time - event.worked) * MICROSECONDS), free_from[event.sender])
        sent = free_from[event.sender] = max(round(event.time * MICROSECONDS), began + 1)
        track = tracks[event.sender]
        details = {"order": event.order, "to": event.receiver, "content": event.content}
        if mark := passage(event):
            details["link"] = mark
        place = {"tid": track, "ts": began}
        yield {
            "ph": "X",
            **place,
            "dur": sent - began,
            "name": f"{event.type} ({event.fate})" if event.fate else event.type,
            "cat": event.phase,
            "args": details,
        }

        for start in unanswered.pop(event.sender, ()):
            if start["ts"] <= began:
                yield start
                yield start | place | {"ph": "f", "bp": "e"}
        arrow = {"ph": "s", "id": event.order, "name": event.type, "cat": "message"}
        if not event.fate:
            unanswered[event.receiver].append(arrow | {"tid": track, "ts": sent - 1})
