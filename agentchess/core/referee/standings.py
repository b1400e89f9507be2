"""The table of a tournament."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from agentchess.core.referee.ratings import rate
from agentchess.core.referee.statistics import Elo, Score, signed
from agentchess.core.referee.tally import Tally
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import replacing
from agentchess.core.support.text import file_name

PLOT_KINDS = (".png", ".svg", ".pdf")


class Standing(NamedTuple):
    name: str
    elo: Elo
    against: dict[str, Score]
    conduct: dict[str, Any]

    @property
    def games(self) -> int:
        return sum(score.games for score in self.against.values())

    @property
    def points(self) -> float:
        return sum(score.points for score in self.against.values())

    @property
    def rating(self) -> str:
        """As short as it can honestly be."""
        value, low, high = self.elo
        if value is not None:
            return signed(value)
        return f"> {signed(low)}" if low is not None else f"< {signed(high)}" if high is not None else "?"

    def to_dict(self) -> dict[str, Any]:
        against = {
            name: {"wins": score.wins, "draws": score.draws, "losses": score.losses, "pairs": score.pairs}
            for name, score in self.against.items()
        }
        totals = {"name": self.name, "elo": self.elo.to_dict(), "games": self.games, "points": self.points}
        return totals | self.conduct | {"against": against}


def standings(names: Sequence[str], tally: Tally) -> tuple[str, list[Standing]]:
    """The player whose rating is 0, and all the players, best first."""
    anchor, ratings = rate(names, tally.counted)
    table = []
    for name, elo in ratings.items():
        against = {other: score for other in ratings if (score := tally.scores.get((name, other)))}
        table.append(Standing(name, elo, against, tally.conduct[name].to_dict()))
    return anchor, table


def check_plot(path: Path) -> None:
    if path.suffix.lower() not in PLOT_KINDS:
        raise InputError(f"cannot draw {file_name(path)}: the name must end in {', '.join(PLOT_KINDS)}")


def plot(path: Path, anchor: str, table: Sequence[Standing], games: int) -> None:
    """The ratings with their intervals. An interval without an end runs off the edge as an arrow."""
    import matplotlib
    from matplotlib.figure import Figure

    ends = [end for standing in table for end in standing.elo if end is not None]
    margin = max(0.2 * (max(ends) - min(ends)), 20)
    left, right = min(ends) - margin, max(ends) + margin
    ink = "#2a5d8f"

    with matplotlib.rc_context({"text.parse_math": False}):  # A name may hold dollar signs.
        figure = Figure(figsize=(8, 1.2 + 0.5 * len(table)), dpi=120, layout="constrained")
        axes = figure.subplots()
        axes.axvline(0, color="#999999", linewidth=0.8)
        for row, standing in enumerate(table):
            value, low, high = standing.elo
            span = [left if low is None else low, right if high is None else high]
            axes.plot(span, [row, row], color=ink, linestyle=":" if value is None else "-")
            for end, bound, arrow in zip(span, (low, high), "<>", strict=True):
                axes.plot(end, row, marker=arrow if bound is None else "|", color=ink, clip_on=False)
            if value is not None:
                axes.plot(value, row, "o", color=ink)
            place = next((each for each in standing.elo if each is not None), 0)
            axes.annotate(standing.rating, (place, row), (0, 7), textcoords="offset points", ha="center")
        axes.set_yticks(range(len(table)), [_short(standing.name) for standing in table])
        axes.set(xlim=(left, right), ylim=(len(table) - 0.5, -0.8))
        axes.set_xlabel(f"Elo beside {_short(anchor)}, with 95% intervals ({games} games)")
        axes.spines[["top", "right", "left"]].set_visible(False)
        axes.tick_params(axis="y", length=0, pad=8)
        with replacing(path) as draft:
            figure.savefig(draft, format=path.suffix[1:].lower())


def _short(name: str) -> str:
    return name if len(name) <= 40 else name[:39] + "…"
