"""The result of a search for a mind's best options."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from agentchess.core.referee.reports.contests import GamesResult
from agentchess.core.referee.statistics import Elo, Score, share_interval
from agentchess.core.referee.tuning import heatmap
from agentchess.core.referee.tuning.search import Tuning
from agentchess.core.support.errors import InputError
from agentchess.core.support.report import Block
from agentchess.core.support.table import Row, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class TuningResult(GamesResult):
    """The figures are the winner's, on fresh games."""

    tables = "trials", "games", "moves"

    def __init__(self, tuning: Tuning) -> None:
        order = {key: place for place, key in enumerate(tuning.order)}
        records = sorted(tuning.records, key=lambda record: order.get(record.key, len(order)))
        super().__init__(tuning.schedule.game, records, tuning.caveats(), tuning.complete)
        self._tuning, self._shows_plot = tuning, bool(tuning.surveys)
        last = tuning.surveys[-1] if tuning.surveys else None
        self.winner: str | None = last and tuning.winner.target
        """The mind with its best options, ready to play. None before the first round is over."""
        self.options: dict[str, float] = last.grid.named(last.best) if last else {}
        self.score: float | None = tuning.score.share if tuning.score.games else None
        self.interval = share_interval(tuning.score)
        self.elo: Elo | None = tuning.score.elo() if len(self._game.sides) == 2 else None

    @cached_property
    def trials(self) -> Table:
        """A row for each cell of each round, and one for the final."""
        rows = [
            _trial(f"round {survey.number}", survey.grid.named(cell), score, cell == survey.best)
            for survey in self._tuning.surveys
            for cell, score in survey.scores.items()
        ]
        final = [_trial("final", self.options, self._tuning.score, True)] if self.complete else []
        return Table(["stage"], rows + final)

    def to_dict(self) -> dict[str, Any]:
        self._need_a_round()
        return self._tuning.to_dict()

    def _blocks(self) -> Iterator[Block]:
        tuning = self._tuning
        if not self.complete:
            leader = f"; {tuning.winner.name} leads" if tuning.surveys else ""
            yield f"Unfinished, after {len(tuning.surveys)} of up to {tuning.rounds} rounds{leader}"
        else:
            yield f"Winner: {tuning.winner.name}"
            yield f"On {tuning.score.games} fresh games: {_score_text(tuning.score)}"
            if self.elo is not None:
                yield f"Elo against {tuning.against}: {self.elo}"
        yield from self._notes()

    def _figure(self) -> "Figure":
        self._need_a_round()
        tuning = self._tuning
        title = f"{tuning.winner.name} against {tuning.against}\nOn fresh games: {_score_text(tuning.score)}"
        return heatmap.draw(tuning.surveys, title)

    def _need_a_round(self) -> None:
        if not self._tuning.surveys:
            raise InputError("the first round of this search is not over")


def _trial(stage: str, options: dict[str, float], score: Score, best: bool) -> Row:
    low, high = (round(end, 4) for end in share_interval(score))
    figures = {"games": score.games, **score.to_dict(), "low": low, "high": high, "best": best}
    taken = {"stage", *figures}
    return {"stage": stage} | {f"option_{k}" if k in taken else k: v for k, v in options.items()} | figures


def _score_text(score: Score) -> str:
    if not score.games:
        return "no score"
    low, high = share_interval(score)
    return f"{score.share:.1%} (95%: {low:.1%} to {high:.1%}), +{score.wins} ={score.draws} -{score.losses}"
