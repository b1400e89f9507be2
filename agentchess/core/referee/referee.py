"""What every contest needs around its games: checked files and players, workers, and a results file."""

import contextlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Protocol, Self

from agentchess.core.game import Game
from agentchess.core.record import Record
from agentchess.core.referee import caveats
from agentchess.core.referee.arbiter import Observer
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.referee.fingerprints import MindFiles, fingerprints, player_files
from agentchess.core.referee.fixture import Fixture
from agentchess.core.referee.pool import Verdict
from agentchess.core.referee.results import Results, check_unused, read_header
from agentchess.core.referee.schedule import Schedule
from agentchess.core.referee.transcript import Transcript
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.files import is_stream
from agentchess.core.support.outputs import Output, check_outputs
from agentchess.core.support.text import file_name
from agentchess.core.traces.file import read_trace


class Archive(Protocol):
    """A file of games in the game's own format, such as PGN."""

    @property
    def output(self) -> Output: ...

    def add(self, record: Any) -> None: ...

    def catch_up(self, records: Iterable[Any]) -> None:
        """Adds those that the file lacks."""


@dataclass(frozen=True)
class Venue:
    """Where games are played and kept. None of it changes an untimed game."""

    concurrency: int = 1
    cluster: str | None = None
    results: Path | None = None
    resume: bool = False
    force: bool = False
    archive: Archive | None = None
    inputs: tuple[Path, ...] = ()
    """Files beside the players' own that no output may be."""
    outputs: tuple[Output, ...] = ()
    """Files that the caller will write afterwards."""
    trace: Path | None = None
    reports: bool = False
    """Whether the players give their reasons in full."""
    vetted: Mapping[Entrant, Verdict] = field(default_factory=dict)
    """The files that have been loaded already."""


class Referee:
    """`settings` is all that decides the games. `belongs` says whether a stored game is one of them."""

    def __init__(
        self,
        schedule: Schedule,
        entrants: Sequence[Entrant],
        venue: Venue,
        settings: Mapping[str, Any],
        belongs: Callable[[Record], bool],
        remarks: Mapping[str, Any] = {},
    ) -> None:
        game, limits = schedule.game, schedule.conditions.limits
        self._archive, self._results = venue.archive, None
        self._transcript = None
        if venue.trace is not None and not any(entrant.kind == MIND for entrant in entrants):
            raise InputError("--trace records what minds say, and none of these players is one")
        check_files(game, entrants, venue)
        self._mind_files = MindFiles(game, entrants)
        with contextlib.ExitStack() as stack:
            self.arena = stack.enter_context(Arena(venue.concurrency, venue.cluster))
            self.caveats = self.arena.admit(game, entrants, limits, schedule.conditions.caps, venue.vetted)
            if venue.results is not None:
                settings = {**settings, "rules": schedule.conditions.with_game(game), "seed": schedule.seed}
                prints = fingerprints(game, entrants)
                self._results = results = stack.enter_context(
                    Results(
                        game,
                        venue.results,
                        settings,
                        prints,
                        resume=venue.resume,
                        force=venue.force,
                        belongs=belongs,
                        remarks=remarks,
                    )
                )
                entrants = [results.as_begun(entrant, limits) for entrant in entrants]
                if self._archive is not None and len(results):
                    self._archive.catch_up(results)
            if venue.trace is not None:
                resumed = len(self._results or ()) if venue.resume else None
                self._transcript = Transcript(venue.trace, game.name, resumed)
                stack.callback(self._transcript.close)
            self.entrants = entrants
            """As they are to play."""
            self.caveats += caveats.of_limits(entrants, limits, 1 if venue.cluster else venue.concurrency)
            self._resources = stack.pop_all()

    def earlier(self) -> Iterator[Record]:
        """The games that the results file holds."""
        return iter(self._results or ())

    def play(
        self, fixtures: Iterable[Fixture], observer: Observer | None = None, stage: str = ""
    ) -> Iterator[Record]:
        """Yields each game as it ends, for as long as the minds are those that began."""
        if self._results is None or not self._results.seeds_by_name:
            fixtures = (replace(fixture, stage=stage) for fixture in fixtures)
        for record in self.arena.play(fixtures, observer):
            self._mind_files.check_unchanged()
            yield record

    def keep(self, record: Record) -> None:
        """The results come first, since the archive can be caught up from them."""
        kept = False
        try:
            if self._results is not None:
                self._results.add(record)
                kept = True
            if self._archive is not None:
                self._archive.add(record)
                kept = True
            if self._transcript is not None:
                self._transcript.add(record)
        except AgentChessError:
            if not kept:  # No file has the game, so the terminal must.
                print(record.text(), file=sys.stderr)
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._resources.close()


def check_files(game: Game, entrants: Sequence[Entrant], venue: Venue) -> None:
    players_files = [path for each in entrants for path in player_files(game, each).values()]
    if venue.resume and venue.results is None:
        raise InputError("--resume needs --results FILE")
    if venue.trace is not None and is_stream(venue.trace):
        raise InputError(f"the trace must go to a file on a disk, which {file_name(venue.trace)} is not")
    check_outputs(
        Output("--results", venue.results, None if venue.force and not venue.resume else read_header),
        *([venue.archive.output] if venue.archive else []),
        Output("--trace", venue.trace, read_trace if venue.resume else None),
        *venue.outputs,
        inputs=[*venue.inputs, *players_files],
        force=venue.force,
    )
    if venue.results is not None:
        check_unused(venue.results, venue.resume or venue.force)
