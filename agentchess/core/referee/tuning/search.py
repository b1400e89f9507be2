"""Plays the grids, and then measures the winner again."""

import contextlib
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, NamedTuple, Self

from agentchess.core.plugins.options import Option, options_of
from agentchess.core.plugins.specs import with_options
from agentchess.core.record import Record
from agentchess.core.referee import caveats
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.fixture import Fixture, Key
from agentchess.core.referee.pool import PlayerPool, Verdict
from agentchess.core.referee.referee import Referee, Venue
from agentchess.core.referee.schedule import Schedule, seated, side_of_first
from agentchess.core.referee.statistics import Score, share_interval
from agentchess.core.referee.tally import faults_text
from agentchess.core.referee.tuning.grid import Axis, Cell, Grid, number_text, read_axes
from agentchess.core.support.errors import InputError
from agentchess.core.support.status import say

MOST_GAMES = 1_000_000
"""In one round: its games are all planned before the first is played."""

Progress = Callable[[Sequence[Fixture], str], Iterable[Fixture]]
"""Passes the games of one stage through, given the stage's name."""
Play = Callable[[str, Iterable[Entrant], list[Fixture]], None]
"""Takes a stage's name, its players, and its games that are still to be played."""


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

    def to_dict(self) -> dict[str, Any]:
        cells = [{"options": self.grid.named(cell)} | score.to_dict() for cell, score in self.scores.items()]
        return {"best": self.grid.named(self.best), "cells": cells}


class Played(NamedTuple):
    """What is kept of a game."""

    points: float
    course: int
    own_faults: tuple[str, ...]
    other_faults: tuple[str, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        side = side_of_first(record)
        own = tuple(str(fault.kind) for fault in record.faults if fault.side == side)
        other = tuple(str(fault.kind) for fault in record.faults if fault.side != side)
        return cls(record.points(side), record.course, own, other)


@dataclass
class Tuning:
    """Every grid follows from the games before it, so a resumed search finds its own way back."""

    schedule: Schedule
    mind: Entrant
    field: Sequence[Entrant]
    """The opponents. They fill the other sides, and if there are more of them, take turns."""
    params: Sequence[str] | Sequence[Axis]
    """Each is `NAME=LOW:HIGH`, or has been read already."""
    _: KW_ONLY
    points: int = 5
    rounds: int = 3
    games: int = 40
    """For each cell."""
    final_games: int = 400
    openings: Sequence[Any] = ()
    """`openings_needed` of them. With none, the game's own are played."""
    venue: Venue = Venue()  # noqa: RUF009
    keep_records: bool = False

    def __post_init__(self) -> None:
        game = self.schedule.game
        self._sides = len(game.sides)
        for opponent in (each for each in self.field if each.attended):
            raise InputError(f"tuning takes many games, so {opponent.kind} cannot be the opponent")
        if self.mind.kind != MIND:
            raise InputError(f"only a mind can be tuned, and {self.mind.name} is not one")
        for games in filter(lambda games: games % self._sides, (self.games, self.final_games)):
            uneven = "odd" if self._sides == 2 else f"no multiple of {self._sides}"
            raise InputError(f"{games} is {uneven}, and each opening is played from every side")
        self.axes = tuple(each for each in self.params if isinstance(each, Axis))
        if texts := [each for each in self.params if isinstance(each, str)]:
            self.axes = read_axes(texts, self._options())
        self.cells = len(Grid(self.axes, self.points).cells)
        if (planned := self.cells * self.games) > MOST_GAMES:
            raise InputError(f"a round of {planned} games is over the limit of {MOST_GAMES}")

        self.surveys: list[Survey] = []
        self.score = Score()
        """The winner's, on fresh games."""
        self.complete = False
        self.records: list[Record] = []
        self.order: list[Key] = []
        """The games that count, as they were planned."""
        self._doubts: list[str] = []
        self._played: dict[Key, Played] = {}
        self._courses: set[int] = set()
        self._counts = Counter(games=0, distinct_games=0, counted_games=0)
        self._own_faults, self._other_faults = Counter[str](), Counter[str]()

    @property
    def openings_needed(self) -> int:
        """Enough for no two stages to share one."""
        return (self.rounds * self.games + self.final_games) // self._sides

    @property
    def against(self) -> str:
        return ", ".join(opponent.name for opponent in self.field)

    @property
    def winner(self) -> Entrant:
        return self._player(self.surveys[-1].grid, self.surveys[-1].best)

    def run(
        self,
        progress: Progress = lambda fixtures, stage: fixtures,
        on_start: Callable[[int], None] = lambda played: None,
        on_survey: Callable[[Survey], None] = lambda survey: None,
    ) -> None:
        own = self.schedule.game.openings(self.schedule.seed)
        self.openings = self.openings or list(itertools.islice(own, self.openings_needed))
        names = "mind", "axes", "points", "rounds", "games", "final_games"
        settings = {name: getattr(self, name) for name in names}
        settings["opponent"] = self.field[0] if len(self.field) == 1 else list(self.field)
        settings |= {"event": "tune", "openings": self.schedule.digest(self.openings)}
        with Referee(
            self.schedule, [self.mind, *self.field], self.venue, settings, self._includes
        ) as referee:
            self.field, self._doubts = referee.entrants[1:], referee.caveats
            for record in referee.earlier():
                self._count(record)
            on_start(len(self._played))
            self._search(partial(self._play, referee, progress), on_survey)

    def recount(self, records: Iterable[Record]) -> None:
        """Follows the search as far as these games go, and plays none."""
        self.openings, self.keep_records = [None] * self.openings_needed, True
        self._doubts = list(caveats.of_limits([self.mind, *self.field], self.schedule.conditions.limits, 1))
        for record in records:
            self._count(record)
        self._search(lambda stage, players, unplayed: None, lambda survey: None)

    def caveats(self) -> list[str]:
        found = [*self._doubts, *caveats.of_repeats(*self._counts.values())]
        for name, faults in (self.mind.name, self._own_faults), (self.against, self._other_faults):
            if faults:
                found.append(f"faults of {name} count in these scores: {faults_text(faults)}")
        return found

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        last = self.surveys[-1]
        return {
            "mind": self.mind.target,
            "against": self.against,
            "winner": {
                "mind": self.winner.target,
                "options": last.grid.named(last.best),
                **self.score.to_dict(),
                "interval": [round(end, 4) for end in share_interval(self.score)],
                "elo": self.score.elo().to_dict() if self._sides == 2 else None,
            },
            "rounds": [survey.to_dict() for survey in self.surveys],
            **self._counts,
            "faults": {"mind": dict(self._own_faults), "against": dict(self._other_faults)},
            "caveats": self.caveats(),
        }

    def _options(self) -> dict[str, Option]:
        """The mind's. A user's file is never run in this process."""
        game = self.schedule.game
        if not self.mind.is_file:
            return options_of(type(game.minds.make(self.mind.target)))
        with contextlib.closing(PlayerPool()) as pool:
            verdict = pool.vet(game, self.mind, self.schedule.conditions.caps, say)
        if verdict.refusal:
            raise InputError(verdict.refusal)
        self.venue = replace(self.venue, vetted={self.mind: verdict})
        return {option.name: option for option in verdict.options}

    def _player(self, grid: Grid, cell: Cell) -> Entrant:
        values = {name: number_text(value) for name, value in grid.named(cell).items()}
        target = with_options(self.mind.target, **values)
        return replace(self.mind, target=target, name=self.mind.name.replace(self.mind.target, target, 1))

    def _stage_openings(self, number: int | None) -> Sequence[Any]:
        """Those of a round or, for None, of the final."""
        if number is None:
            return self.openings[-(self.final_games // self._sides) :]
        return self.openings[(number - 1) * self.games // self._sides : number * self.games // self._sides]

    def _includes(self, record: Record) -> bool:
        """Whether a stored game has the opponent and the opening that its stage and number call for."""
        if not (stage := re.match(r"final: |round ([1-9][0-9]?): ", record.series)):
            return False
        opponents = {name for side, name in enumerate(record.players) if side != side_of_first(record)}
        openings = self._stage_openings(int(stage[1]) if stage[1] else None)
        wanted = {opponent.name for opponent in self._opponents(record.number)}
        return opponents == wanted and self.schedule.has_opening(record, openings)

    def _opponents(self, number: int) -> list[Entrant]:
        """Those of a game of any series. They stay while an opening is played from every side."""
        first = (number - 1) // self._sides * (self._sides - 1)
        return [self.field[(first + place) % len(self.field)] for place in range(self._sides - 1)]

    def _series(self, player: Entrant, openings: Sequence[Any], name: str) -> list[Fixture]:
        fixtures = self.schedule.series((player,) * self._sides, self._sides * len(openings), openings, name)
        return [
            replace(each, entrants=seated((player, *self._opponents(each.number)), each.number))
            for each in fixtures
        ]

    def _search(self, play: Play, on_survey: Callable[[Survey], None]) -> None:
        grid = Grid(self.axes, self.points)
        for number in range(1, self.rounds + 1):
            if (scores := self._stage(play, number, grid, grid.cells)) is None:
                return
            self.surveys.append(survey := Survey(number, grid, scores))
            on_survey(survey)
            if (grid := grid.zoomed(survey.shares, self.axes)).cells == survey.grid.cells:
                break
        # A file may hold an opening twice, and a game that a round has had is not fresh.
        if final := self._stage(play, None, survey.grid, [survey.best], set(self._courses)):
            self.score, self.complete = final[survey.best], True

    def _stage(
        self, play: Play, number: int | None, grid: Grid, cells: list[Cell], known: Iterable[int] = ()
    ) -> dict[Cell, Score] | None:
        """All cells meet the same openings and luck, so that what differs between them is the options."""
        stage, openings = "final" if number is None else f"round {number}", self._stage_openings(number)
        players = {cell: self._player(grid, cell) for cell in cells}
        series = {
            cell: self._series(player, openings, f"{stage}: {grid.label(cell)}")
            for cell, player in players.items()
        }
        planned = [fixture for each in series.values() for fixture in each]
        self.order += (fixture.key for fixture in planned)
        play(stage, players.values(), [fixture for fixture in planned if fixture.key not in self._played])
        if any(fixture.key not in self._played for fixture in planned):
            return None
        return {cell: self._add_up(fixtures, known) for cell, fixtures in series.items()}

    def _play(
        self,
        referee: Referee,
        progress: Progress,
        stage: str,
        players: Iterable[Entrant],
        games: list[Fixture],
    ) -> None:
        arena, schedule = referee.arena, self.schedule
        players, conditions = list(players), schedule.conditions
        # The file has been vetted, and a process for each set of options would be slow.
        vetted = {each: Verdict(learns=self.mind in arena.memories) for each in players if each.is_file}
        arena.admit(schedule.game, players, conditions.limits, conditions.caps, vetted)
        arena.memories = dict.fromkeys(arena.memories, b"")  # Or a cell that comes again would know more.
        for record in referee.play(progress(games, stage), stage=stage):
            referee.keep(record)
            self._count(record)

    def _count(self, record: Record) -> None:
        self._played[record.key] = Played.of(record)
        if self.keep_records:
            self.records.append(record)

    def _add_up(self, series: list[Fixture], known: Iterable[int]) -> Score:
        evidence = Evidence(known)
        for fixture in series:
            played = self._played[fixture.key]
            evidence.add(fixture.number, played.points, played.course)
            self._courses.add(played.course)
            self._own_faults.update(played.own_faults)
            self._other_faults.update(played.other_faults)
        distinct = len(series) - evidence.repeats
        self._counts.update(games=len(series), distinct_games=distinct, counted_games=evidence.score.games)
        return evidence.score
