"""Figures as files. This module is quick to import: Matplotlib is loaded only to draw."""

from pathlib import Path

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.text import AnyPath, quoted
from agentchess.core.traces.figures.endings import kind_of
from agentchess.core.traces.folding import FoldedDecision

FIGURES = ("sequence", "timeline", "graph")


def save_figure(path: AnyPath, decision: FoldedDecision, figure: str = "sequence") -> None:
    """Draws one of `FIGURES` in the format that the file's ending names."""
    write_atomically(path, as_figure(decision, figure, kind_of(Path(path))))


def as_figure(decision: FoldedDecision, figure: str, image_format: str) -> bytes:
    from agentchess.core.traces.figures import graph, sequence, timeline

    drawings = {
        "sequence": sequence.draw_sequence,
        "timeline": timeline.draw_timeline,
        "graph": graph.draw_graph,
    }
    if figure not in drawings:
        raise InputError(f"there is no figure {quoted(figure)}: choose from {', '.join(FIGURES)}")
    if not decision.events:
        raise InputError("there is no message to draw")
    return drawings[figure](decision).render(image_format)
