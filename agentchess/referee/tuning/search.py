"""Plays the grids, and then measures the winner again."""

import hashlib
import itertools
import json
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import chess

from agentchess.errors import InputError
from agentchess.formats.text import file_name
from agentchess.minds.catalogue import with_options
from agentchess.referee import schedule
from agentchess.referee.arena import Arena
from agentchess.referee.entrant import Entrant
from agentchess.referee.job import Job, Opening, Rules
from agentchess.referee.record import Record
from agentchess.referee.results import Results
from agentchess.referee.statistics import Score, score_of
from agentchess.referee.tuning.grid import Axis, Cell, Grid, number_text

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
        starts = json.dumps([opening[:3] for opening in openings]).encode()
        return {"event": "tune"} | vars(self) | {"openings": hashlib.sha256(starts).hexdigest()[:16]}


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
    own_faults: tuple[str, ...]
    other_faults: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> "Outcome":
        color = chess.WHITE if record.number % 2 else chess.BLACK
        own = tuple(fault.kind for fault in record.faults if fault.color == color)
        other = tuple(fault.kind for fault in record.faults if fault.color != color)
        return cls(record.first_points, own, other)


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
        self._outcomes = {record.key: Outcome.of(record) for record in results.records()} if results else {}
        self.games = 0
        self.own_faults: Counter[str] = Counter()
        self.other_faults: Counter[str] = Counter()

    def surveys(self) -> Iterator[Survey]:
        study = self._study
        grid, pairs = Grid(study.axes, study.points), study.games // 2
        for number in range(1, study.rounds + 1):
            # All cells meet the same openings, so that what differs between them is the options.
            openings = self._openings[(number - 1) * pairs : number * pairs]
            survey = Survey(number, grid, self._play(f"round {number}", grid, grid.cells, openings))
            yield survey
            grid = grid.zoomed(survey.shares, study.axes)
            if grid.cells == survey.grid.cells:
                return

    def confirm(self, survey: Survey) -> Score:
        """The best cell's score on openings and seeds that had no part in choosing it."""
        openings = self._openings[-(self._study.final_games // 2) :]
        return self._play("final", survey.grid, [survey.best], openings)[survey.best]

    def _play(
        self, stage: str, grid: Grid, cells: list[Cell], openings: Sequence[Opening]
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
        return {cell: self._add_up(series) for cell, series in jobs.items()}

    def _add_up(self, series: list[Job]) -> Score:
        score = Score()
        for job in series:
            outcome = self._outcomes[job.key]
            score.add(job.number, outcome.points)
            self.own_faults.update(outcome.own_faults)
            self.other_faults.update(outcome.other_faults)
        self.games += len(series)
        return score


def share_interval(score: Score) -> tuple[float, float]:
    """The 95% interval of the share of the points."""
    elo = score.elo()
    return 0.0 if elo.low is None else score_of(elo.low), 1.0 if elo.high is None else score_of(elo.high)
