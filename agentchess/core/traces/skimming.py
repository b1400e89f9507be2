"""Goes through a long trace quickly, and leaves each decision's contents to be read when they are wanted."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, make_dataclass, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any, TypedDict

from agentchess.core.support.jsonl import Reader
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import FORMAT, events_of
from agentchess.core.traces.upgrade import upgraded


@dataclass(frozen=True, eq=False)
class SkimmedDecision:
    outlines: list[Event]
    """Its events, with only the fields of their contents that were asked for."""
    _lines: list[tuple[int, str]]
    _reader: Reader

    @property
    def game(self) -> int | None:
        return self.outlines[-1].game

    @cached_property
    def events(self) -> list[Event]:
        """As `read_trace` gives them."""
        whole = events_of(self._reader.over(self._lines))
        return [replace(each, **_place(outline)) for each, outline in zip(whole, self.outlines, strict=True)]


def skim_trace(path: str | Path, fields: Sequence[str]) -> Iterator[SkimmedDecision]:
    """`fields` are those of a content that are needed at once. Version 1 needs `fen` and `move`."""
    content = TypedDict("content", dict.fromkeys(fields, Any), total=False)  # type: ignore[misc]
    outline: type[Event] = make_dataclass("Outline", [("content", content)], bases=(Event,), frozen=True)
    reader, lines = Reader(path, FORMAT), []

    def outlines() -> Iterator[Event]:
        for event in reader.lines(outline):
            lines.append((reader.number, reader.line))
            yield event

    events = upgraded(outlines()) if reader.header["version"] == 1 else outlines()
    for _, group in itertools.groupby(events, attrgetter("game", "decision")):
        run = list(group)
        yield SkimmedDecision(run, lines[: len(run)], reader)
        del lines[: len(run)]


def _place(event: Event) -> dict[str, Any]:
    return {"game": event.game, "ply": event.ply, "decision": event.decision, "answers": event.answers}
