"""Plays the grids, and then measures the winner again."""

import itertools
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import chess

from agentchess.core.plugins.specs import with_options
from agentchess.core.referee import schedule
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.job import Job, Opening, Rules
from agentchess.core.referee.record import Record
from agentchess.core.referee.results import Results
from agentchess.core.referee.statistics import Score, score_of
from agentchess.core.referee.tuning.grid import Axis, Cell, Grid, number_text
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import file_name

Progress = Callable[[Sequence[Job], str], Iterable[Job]]
"""Passes the games of one stage through, given the stage's name."""


@dataclass(frozen=True)
class Study:
    """All that decides the games."""

    mind: Entrant
    opponent: Entrant
    axes: tuple[Axis, ...]
    points: int
    rounds: int
    games: int
    """For each cell."""
    final_games: int
    rules: Rules
    seed: int

    def player(self, grid: Grid, cell: Cell) -> Entrant:
        values = {name: number_text(value) for name, value in grid.named(cell).items()}
        target = with_options(self.mind.target, **values)
        return replace(self.mind, target=target, name=self.mind.name.replace(self.mind.target, target, 1))

    def openings(self, path: Path | None) -> list[Opening]:
        """Enough for no two stages to share one."""
        wanted = (self.rounds * self.games + self.final_games) // 2
        if path is None:
            return list(itertools.islice(schedule.builtin_openings(self.seed), wanted))
        # A match would warn of too few openings and repeat them. Here that is an error, and said once.
        with warnings.catch_warnings(record=True) as repairs:
            drawn = schedule.read_openings(path, wanted, shuffle=self.seed)
        if len(drawn) < wanted:
            raise InputError(f"{file_name(path)} has {len(drawn)} openings, and these games need {wanted}")
        for repair in repairs:
            warnings.warn(repair.message, stacklevel=1)
        return drawn

    def settings(self, openings: Sequence[Opening]) -> dict[str, Any]:
        """For the first line of the results file."""
        return {"event": "tune"} | vars(self) | {"openings": schedule.digest(openings)}

    def includes(self, record: Record, openings: Sequence[Opening]) -> bool:
        """Whether a game has the opponent and the opening that its stage and number call for."""
        if not (stage := re.match(r"final: |round ([1-9][0-9]?): ", record.series)):
            return False
        starts = self.stage_openings(openings, int(stage[1]) if stage[1] else None)[
            (record.number - 1) // 2 :
        ]
        opponent = record.black if record.number % 2 else record.white
        return opponent == self.opponent.name and bool(starts) and starts[0][:3] == record.opening[:3]

    def stage_openings(self, openings: Sequence[Opening], number: int | None) -> Sequence[Opening]:
        """Those of a round or, for None, of the final."""
        if number is None:
            return openings[-(self.final_games // 2) :]
        return openings[(number - 1) * self.games // 2 : number * self.games // 2]


class Survey(NamedTuple):
    """One round: a grid, and the score of each cell."""

    number: int
    grid: Grid
    scores: dict[Cell, Score]

    @property
    def shares(self) -> dict[Cell, float]:
        return {cell: score.share for cell, score in self.scores.items()}

    @property
    def best(self) -> Cell:
        return self.grid.best_cell(self.shares)


class Outcome(NamedTuple):
    """What is kept of a game."""

    points: float
    course: int
    own_faults: tuple[str, ...]
    other_faults: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> "Outcome":
        color = chess.WHITE if record.number % 2 else chess.BLACK
        own = tuple(fault.kind for fault in record.faults if fault.color == color)
        other = tuple(fault.kind for fault in record.faults if fault.color != color)
        return cls(record.first_points, record.course, own, other)


class Tuner:
    """Every grid follows from the games before it, so a resumed search finds its own way back."""

    def __init__(
        self,
        study: Study,
        openings: Sequence[Opening],
        arena: Arena,
        results: Results | None,
        progress: Progress,
    ) -> None:
        self._study, self._openings = study, openings
        self._arena, self._results, self._progress = arena, results, progress
        self._outcomes = {record.key: Outcome.of(record) for record in results or ()}
        self._courses: set[int] = set()
        self.games = self.distinct_games = self.counted_games = 0
        self.own_faults: Counter[str] = Counter()
        self.other_faults: Counter[str] = Counter()

    def surveys(self) -> Iterator[Survey]:
        study = self._study
        grid = Grid(study.axes, study.points)
        for number in range(1, study.rounds + 1):
            # All cells meet the same openings, so that what differs between them is the options.
            openings = study.stage_openings(self._openings, number)
            survey = Survey(number, grid, self._play(f"round {number}", grid, grid.cells, openings))
            yield survey
            grid = grid.zoomed(survey.shares, study.axes)
            if grid.cells == survey.grid.cells:
                return

    def confirm(self, survey: Survey) -> Score:
        """The best cell's score on openings and seeds that had no part in choosing it."""
        openings = self._study.stage_openings(self._openings, None)
        # A file may hold an opening twice, and a game that a round has had is not fresh.
        return self._play("final", survey.grid, [survey.best], openings, set(self._courses))[survey.best]

    def _play(
        self,
        stage: str,
        grid: Grid,
        cells: list[Cell],
        openings: Sequence[Opening],
        known: Iterable[int] = (),
    ) -> dict[Cell, Score]:
        study = self._study
        players = {cell: study.player(grid, cell) for cell in cells}
        self._arena.admit(players.values(), study.rules.limits)

        # The stage is part of a series' name, and the name is part of each game's seed.
        games, rules, seed = 2 * len(openings), study.rules, study.seed
        jobs = {
            cell: list(
                schedule.series(
                    player, study.opponent, games, openings, rules, seed, f"{stage}: {grid.label(cell)}"
                )
            )
            for cell, player in players.items()
        }
        unplayed = [job for series in jobs.values() for job in series if job.key not in self._outcomes]
        for record in self._arena.play(self._progress(unplayed, stage)):
            if self._results is not None:
                self._results.add(record)
            self._outcomes[record.key] = Outcome.of(record)
        return {cell: self._add_up(series, known) for cell, series in jobs.items()}

    def _add_up(self, series: list[Job], known: Iterable[int]) -> Score:
        evidence = Evidence(known)
        for job in series:
            outcome = self._outcomes[job.key]
            evidence.add(job.number, outcome.points, outcome.course)
            self._courses.add(outcome.course)
            self.own_faults.update(outcome.own_faults)
            self.other_faults.update(outcome.other_faults)
        self.games += len(series)
        self.distinct_games += len(series) - evidence.repeats
        self.counted_games += evidence.score.games
        return evidence.score


def share_interval(score: Score) -> tuple[float, float]:
    """The 95% interval of the share of the points."""
    elo = score.elo()
    return 0.0 if elo.low is None else score_of(elo.low), 1.0 if elo.high is None else score_of(elo.high)
