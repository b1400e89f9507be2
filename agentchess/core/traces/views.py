"""The forms in which a trace is shown or saved, and the endings of their files."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import is_stream, replacing
from agentchess.core.support.text import file_name
from agentchess.core.traces.event import Event
from agentchess.core.traces.figures.endings import KINDS
from agentchess.core.traces.figures.saving import FIGURES, as_figure
from agentchess.core.traces.file import as_jsonl
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.mermaid import as_mermaid
from agentchess.core.traces.page.handout import as_page
from agentchess.core.traces.perfetto import as_perfetto
from agentchess.core.traces.table import as_csv
from agentchess.core.traces.text import as_text


class Showing(NamedTuple):
    """What a view is to show."""

    decisions: Iterable[FoldedDecision]
    level: str = "phases"
    """How far they are opened: one of `text.LEVELS`."""
    figure: str = FIGURES[0]
    """What a picture shows of the first of them."""
    game: str | None = None
    """For the header of a trace file."""

    @property
    def events(self) -> Iterator[Event]:
        return (event for decision in self.decisions for event in decision.events)


class View(NamedTuple):
    suffixes: tuple[str, ...]
    render: Callable[[Showing], Iterable[str] | bytes]
    """Gives pieces of text, or the bytes of a picture or a page."""


def _picture(kind: str, showing: Showing) -> bytes:
    if (decision := next(iter(showing.decisions), None)) is None:
        raise InputError("there is no message to draw")
    return as_figure(decision, showing.figure, kind)


VIEWS = {
    "text": View((".txt",), lambda showing: as_text(showing.decisions, showing.level)),
    "jsonl": View((".jsonl",), lambda showing: as_jsonl(showing.events, showing.game)),
    "csv": View((".csv",), lambda showing: as_csv(showing.decisions)),
    "mermaid": View((".mmd",), lambda showing: as_mermaid(showing.decisions, showing.level != "messages")),
    "perfetto": View((".json",), lambda showing: as_perfetto(showing.events)),
    "html": View((".html", ".htm"), lambda showing: as_page(showing.decisions)),
    **{kind: View((f".{kind}",), partial(_picture, kind)) for kind in KINDS},
}


def view_for(path: Path | None, view: str | None = None) -> str:
    """With no `view`, the file's ending chooses it. Ask before the work starts."""
    if view is not None or path is None:
        return view or "text"
    for name, each in VIEWS.items():
        if path.suffix.lower() in each.suffixes:
            return name
    if is_stream(path):
        return "text"
    known = ", ".join(dict.fromkeys(suffix for each in VIEWS.values() for suffix in each.suffixes))
    raise InputError(f"the ending of {file_name(path)} names no format: use one of {known}, or give --format")


def save_view(path: Path, showing: Showing, view: str | None = None) -> None:
    rendered = VIEWS[view_for(path, view)].render(showing)
    with replacing(path) as draft:
        if isinstance(rendered, bytes):
            draft.write_bytes(rendered)
        else:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(rendered)
