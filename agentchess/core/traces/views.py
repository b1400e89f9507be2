"""The forms in which a trace is shown or saved."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from agentchess.core.support.files import replacing
from agentchess.core.traces.event import Event
from agentchess.core.traces.file import as_jsonl
from agentchess.core.traces.mermaid import as_mermaid
from agentchess.core.traces.perfetto import as_perfetto
from agentchess.core.traces.text import Legend, as_text

VIEWS: dict[str, Callable[[Iterable[Event], Legend], Iterator[str]]] = {
    "text": as_text,
    "jsonl": lambda events, legend: as_jsonl(events),
    "mermaid": as_mermaid,
    "perfetto": lambda events, legend: as_perfetto(events),
}
SUFFIXES = {".jsonl": "jsonl", ".mmd": "mermaid", ".json": "perfetto"}


def save_view(path: Path, events: Iterable[Event], legend: Legend, view: str | None = None) -> None:
    """With no `view`, the file's suffix chooses it."""
    render = VIEWS[view or SUFFIXES.get(path.suffix.lower(), "text")]
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.writelines(render(events, legend))
