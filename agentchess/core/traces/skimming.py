"""Goes through a long trace quickly, and leaves each decision's contents to be read when they are wanted."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, make_dataclass
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, TypedDict

from agentchess.core.support.jsonl import Reader
from agentchess.core.traces.event import BOARD, Event
from agentchess.core.traces.file import events_of, open_trace
from agentchess.core.traces.upgrade import upgraded

PLACE = "game", "ply", "decision", "answers"


@dataclass(frozen=True, eq=False)
class SkimmedDecision:
    game: int | None
    played: dict[str, Any]
    """Some fields of what the listener played, if it did."""
    _lines: list[tuple[int, str]]
    _reader: Reader
    _places: list[tuple[int | None, ...]]
    """What version 1 leaves out of its lines. To keep whole events would keep the garbage collector busy."""

    @cached_property
    def events(self) -> list[Event]:
        """As `read_trace` gives them."""
        events = list(events_of(self._reader.over(self._lines)))
        for event, place in zip(events, self._places, strict=True):
            vars(event).update(zip(PLACE, place, strict=True))
        return events


def skim_trace(path: str | Path, game: str, fields: Sequence[str]) -> Iterator[SkimmedDecision]:
    """`fields` are those of `played`. Version 1 needs `fen` and `move`."""
    content = TypedDict("content", dict.fromkeys(fields, Any), total=False)  # type: ignore[misc]
    outline: type[Event] = make_dataclass("Outline", [("content", content)], bases=(Event,), frozen=True)
    reader, lines = open_trace(path, game), []

    def outlines() -> Iterator[Event]:
        for event in reader.lines(outline):
            lines.append((reader.number, reader.line))
            yield event

    events = upgraded(outlines()) if reader.header["version"] == 1 else outlines()
    for _, group in itertools.groupby(events, attrgetter("game", "decision")):
        run = list(group)
        played = next((event.content for event in run if event.receiver == BOARD), {})
        yield SkimmedDecision(
            run[0].game, played, lines[: len(run)], reader, list(map(attrgetter(*PLACE), run))
        )
        del lines[: len(run)]
