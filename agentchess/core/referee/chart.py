"""The ratings of a tournament as a picture."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from agentchess.core.referee.statistics import Elo

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def draw(anchor: str, table: Mapping[str, Elo], games: int) -> "Figure":
    """The ratings with their intervals. An interval without an end runs off the edge as an arrow."""
    import matplotlib
    from matplotlib.figure import Figure

    ends = [end for elo in table.values() for end in elo if end is not None] or [0]
    margin = max(0.2 * (max(ends) - min(ends)), 20)
    left, right = min(*ends, 0) - margin, max(*ends, 0) + margin
    ink = "#2a5d8f"

    with matplotlib.rc_context({"text.parse_math": False}):  # A name may hold dollar signs.
        figure = Figure(figsize=(8, 1.2 + 0.5 * len(table)), dpi=120, layout="constrained")
        axes = figure.subplots()
        axes.axvline(0, color="#999999", linewidth=0.8)
        for row, elo in enumerate(table.values()):
            value, low, high = elo
            span = [left if low is None else low, right if high is None else high]
            axes.plot(span, [row, row], color=ink, linestyle=":" if value is None else "-")
            for end, bound, arrow in zip(span, (low, high), "<>", strict=True):
                axes.plot(end, row, marker=arrow if bound is None else "|", color=ink, clip_on=False)
            if value is not None:
                axes.plot(value, row, "o", color=ink)
            place = next((each for each in elo if each is not None), 0)
            axes.annotate(elo.short(), (place, row), (0, 7), textcoords="offset points", ha="center")
        axes.set_yticks(range(len(table)), list(map(_short, table)))
        axes.set(xlim=(left, right), ylim=(len(table) - 0.5, -0.8))
        axes.set_xlabel(f"Elo beside {_short(anchor)}, with 95% intervals ({games} games)")
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0, pad=8)
    return figure


def _short(name: str) -> str:
    return name if len(name) <= 40 else name[:39] + "…"
