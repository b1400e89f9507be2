"""Figures as files. This module is quick to import: Matplotlib is loaded only to draw."""

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.core.traces.event import Event, team_of
from agentchess.core.traces.folding import FoldedDecision

FIGURES = ("sequence", "timeline", "graph")


def as_figure(decision: FoldedDecision, figure: str, image_format: str) -> bytes:
    from agentchess.core.traces.figures import graph, sequence, timeline

    drawings = {
        "sequence": sequence.draw_sequence,
        "timeline": timeline.draw_timeline,
        "graph": graph.draw_graph,
    }
    if figure not in drawings:
        raise InputError(f"there is no figure {quoted(figure)}: choose from {', '.join(FIGURES)}")
    return drawings[figure](_without_bystanders(decision)).render(image_format)


def _without_bystanders(decision: FoldedDecision) -> FoldedDecision:
    """A referee musters every team before the first decision, which only one of them makes."""

    def team(event: Event) -> str:
        return team_of(event.sender) or team_of(event.receiver)

    deciding = {team(event) for event in decision.events if event.type == "Decide"}
    kept = {id(each) for each in decision.events if each.phase != "muster" or team(each) in deciding}
    if not deciding or len(kept) == decision.count:
        return decision
    return decision.narrowed(lambda event, _: id(event) in kept)
