"""Tells the author of an agent what a tournament would hold against it."""

import contextlib
import itertools
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from agentchess.core.plugins.specs import Given
from agentchess.core.record import Log, Record, Side
from agentchess.core.referee.classroom.folder import agent_file, name_of
from agentchess.core.referee.classroom.logs import faults_of, indented, result_of
from agentchess.core.referee.classroom.roll import file_entrant
from agentchess.core.referee.entrant import Entrant, read_entrant, with_own_names
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.pool import PlayerPool
from agentchess.core.referee.schedule import Schedule, side_of_first
from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.progress import Progress
from agentchess.core.support.report import Block, Report
from agentchess.core.support.status import say
from agentchess.core.support.text import file_name
from agentchess.core.traces.words import counted

PRINTED_LINES = 10


class CheckResult(Report):
    """It is true if the agent passed."""

    tables = ()
    _shows_plot = False

    def __init__(self, name: str) -> None:
        self.name = name
        self.problems: list[str] = []
        """A line each, with the file and the line where those are known."""
        self.tracebacks: list[str] = []
        self.printed = ""
        self._games: list[str] = []
        self._slowest = 0.0
        self._caps = ""

    @property
    def passed(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.passed

    def to_dict(self) -> dict[str, Any]:
        verdict = {"name": self.name, "passed": self.passed, "problems": self.problems}
        told = {"tracebacks": self.tracebacks, "printed": self.printed}
        return verdict | told | {"games": len(self._games), "slowest_seconds": self._slowest}

    def _keep(self, log: Log) -> None:
        self.tracebacks += log.tracebacks
        self.printed = log.printed or self.printed

    def _blocks(self) -> Iterable[Block]:
        yield from self._games
        if self._games:
            yield f"The slowest move took {self._slowest:.3f} s. {self._caps}"
        if lines := indented(self.printed, "  | ").splitlines():
            yield from ["It printed:", *lines[:PRINTED_LINES], *["  | …"] * (len(lines) > PRINTED_LINES)]
        for each in self.tracebacks:
            yield from each.splitlines()
        yield (
            f"{self.name} passed."
            if self
            else f"{self.name} failed, with {counted(len(self.problems), 'problem')}:"
        )
        yield from (f"  {each}" for each in self.problems)

    def _figure(self) -> Any:
        raise InputError("a check has nothing to plot")


def check(
    schedule: Schedule, player: str, opponent: str, games: int, openings: Sequence[Any], *, quiet: bool
) -> CheckResult:
    """Loads it, and plays until the first game with a fault. `InputError` is for a path that is not there."""
    game, conditions = schedule.game, schedule.conditions
    if not isinstance(player, Given) and os.path.lexists(path := at_home(player)):
        result = CheckResult(file_name(player))
        try:
            entrant = file_entrant(agent_file(path), name_of(path))
        except InputError as error:
            result.problems.append(str(error))
            return result
    else:
        entrant = read_entrant(game, player)
        result = CheckResult(entrant.name)
        if entrant.attended or (not entrant.is_engine and not isinstance(player, Given)):
            raise InputError(f"there is no file or folder {file_name(player)}")
    allowed = f"{conditions.timeout:g} s a move" if conditions.timeout else "its clock"
    result._caps = f"It may use {allowed}" + (
        f" and {conditions.caps.memory:,} MB." if conditions.caps.memory else "."
    )

    rivals = [replace(read_entrant(game, opponent), name=opponent)] * (len(game.sides) - 1)
    pairing = tuple(with_own_names([entrant, *rivals]))
    drawn = itertools.cycle(openings) if openings else game.openings(schedule.seed)
    with contextlib.closing(PlayerPool()) as pool, Progress("Games", games, quiet=quiet) as progress:
        if not _loads(pool, schedule, pairing[0], result):
            return result
        moved = False
        for fixture in schedule.series(pairing, games, drawn):
            side = side_of_first(record := pool.play(fixture))
            _note(result, fixture, record, side)
            moved = moved or bool(record.has_moved(side))
            if faults := faults_of(record, side):
                result.problems += _with_exact_lines(pool, fixture, side, faults)
                return result
            progress.advance()
    if not moved:
        result.problems.append("it never made a move of its own, so it would earn no points")
    return result


def _loads(pool: PlayerPool, schedule: Schedule, entrant: Entrant, result: CheckResult) -> bool:
    if entrant.is_file:
        refusal, *_, log = pool.vet(schedule.game, entrant, schedule.conditions.caps, say)
        result._keep(log)
        result.problems += filter(None, [refusal])
    else:
        try:
            pool.admit(schedule.game, entrant, schedule.conditions.limits, say)
        except InputError as error:
            result.problems.append(str(error))
    return result.passed


def _note(result: CheckResult, fixture: Fixture, record: Record, side: Side) -> None:
    seats, others = fixture.game.seats, fixture.entrants[side - 1].target
    result._games.append(f"Game {record.number} against {others}: {result_of(record, side)}")
    seconds = [step.seconds for step in record.steps if seats[step.seat] == side]
    result._slowest = max([result._slowest, *seconds])
    result._keep(record.logs[side])


def _with_exact_lines(pool: PlayerPool, fixture: Fixture, side: Side, faults: list[str]) -> list[str]:
    """A wrong answer is known only once its method has returned. Played again, the game shows from where."""
    if not fixture.entrants[side].is_file or not any(" returned " in each for each in faults):
        return faults
    was = fixture.conditions
    slower = replace(was, caps=replace(was.caps, exact_lines=True), timeout=was.timeout and 5 * was.timeout)
    again = faults_of(pool.play(replace(fixture, conditions=slower)), side)
    exact = [each for each in again if " returned " in each]
    return [*exact, *(each for each in faults if " returned " not in each)] if exact else faults
