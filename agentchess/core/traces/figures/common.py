"""What the figures of a trace have in common."""

from agentchess.core.traces.figures.slide import BLUE, GREEN, ORANGE, Slide
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.words import counted, passages

COLORS = {"question": BLUE, "reply": ORANGE, "letter": GREEN, "lost": "#c4203f"}


def slide_for(decision: FoldedDecision, *facts: str) -> Slide:
    """Its heading says which decision is drawn, and whether only in part."""
    which = f"Decision {decision.number or 1}" + (
        f", game {decision.game}" if (decision.game or 1) > 1 else ""
    )
    size = counted(len(decision.whole), "message")
    if decision.count < len(decision.whole):
        size = f"{decision.count:,} of {size}"
    if marks := passages(decision.events):
        size += f" ({marks})"
    slide = Slide()
    slide.heading(
        decision.caption, " · ".join([*([which] if which != decision.caption else []), size, *facts])
    )
    return slide
