"""Pairings that play the same openings, and what their games add up to: the base of match and tournament."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, ClassVar

from agentchess.core.record import Record
from agentchess.core.referee import caveats
from agentchess.core.referee.arbiter import Observer
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.fixture import Key
from agentchess.core.referee.referee import Referee, Venue
from agentchess.core.referee.schedule import Pairing, Schedule, series_name, unseated
from agentchess.core.referee.statistics import wilson_interval
from agentchess.core.referee.tally import Tally
from agentchess.core.support.errors import InputError


class Audience:
    """Follows a contest as it is played. This one does nothing."""

    observer: Observer | None = None
    wants_trace = False
    """Whether the records that it observes are to have what the agents have said so far."""

    def attend(self, play: Callable[[], None], stop: Callable[[], None]) -> None:
        """Calls `play`, once the earlier games are counted. `stop` cuts it short from another thread."""
        play()

    def hear(self, record: Record) -> None:
        """A game has ended, and is counted."""


@dataclass
class Contest:
    event: ClassVar[str]

    schedule: Schedule
    entrants: Sequence[Entrant]
    games: int
    """For each pairing."""
    _: KW_ONLY
    openings: Sequence[Any] = ()
    """Gone through again and again. With none, the game's own are played."""
    venue: Venue = Venue()  # noqa: RUF009
    keep_summaries: bool = True
    """Whether `to_dict` lists each game."""
    keep_records: bool = False

    def __post_init__(self) -> None:
        self.game = self.schedule.game
        self.names = tuple(entrant.name for entrant in self.entrants)
        self.tally = Tally(self.game)
        self.records: list[Record] = []
        self.memories: dict[str, bytes] = {}
        """By name, what the players that learn start from, and afterwards what they have learned."""
        self._played: set[Key] = set()
        self._summaries: list[tuple[Any, ...]] = []
        self._doubts: list[str] = []

    def pairings(self) -> Sequence[Pairing]:
        raise NotImplementedError

    def settled(self) -> bool:
        """Whether further games are of no use."""
        return False

    def status(self) -> str:
        """How it stands, in a few words."""
        return ""

    def run(self, audience: Audience = Audience()) -> None:  # noqa: B008
        """Plays until all is played or settled. However it ends, the games so far stay counted."""
        settings, belongs = self._settings(), self._membership()
        with Referee(self.schedule, self.entrants, self.venue, settings, belongs, self._remarks()) as referee:
            self.entrants, self._doubts = referee.entrants, referee.caveats
            self._begin()
            for record in referee.earlier():
                self._count(record)
            self._remind(learned := referee.arena.memories)
            try:
                audience.attend(lambda: self._play(referee, audience), referee.arena.close)
            finally:
                self.memories = {entrant.name: memory for entrant, memory in learned.items()}

    def recount(self, records: Iterable[Record]) -> None:
        """Counts stored games, and plays none."""
        self.keep_records = True
        self._doubts = list(caveats.of_limits(self.entrants, self.schedule.conditions.limits, 1))
        for record in records:
            self._count(record)

    def caveats(self) -> list[str]:
        """What makes the result mean less than it seems to."""
        tally = self.tally
        return [
            *caveats.of_repeats(tally.games, tally.distinct_games, tally.counted_games),
            *caveats.of_idleness(self.names, tally),
            *self._doubts,
            *caveats.of_conduct(self.entrants, self.schedule.conditions.limits, tally),
        ]

    def placings(self) -> list[dict[str, Any]]:
        """How often each player won, and took each place. A first place that is shared is a draw."""
        places, found = range(1, len(self.game.sides) + 1), []
        for name in self.names:
            conduct = self.tally.conduct[name]
            wins, games = conduct.wins, conduct.places.total()
            counts = {
                "wins": wins,
                "draws": conduct.places[1] - wins,
                "places": [conduct.places[at] for at in places],
            }
            interval = [round(end, 4) for end in wilson_interval(wins, games)]
            share = {"share": round(wins / games, 4) if games else None, "interval": interval}
            found.append({"name": name} | counts | share | conduct.to_dict())
        return found

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {
            "players": self.placings(),
            **({"stalemates": self.tally.stalemates} if len(self.game.sides) > 2 else {}),
            "distinct_games": self.tally.distinct_games,
            "counted_games": self.tally.counted_games,
            "caveats": self.caveats(),
            "games": [summary for *_, summary in sorted(self._summaries, key=lambda each: each[:2])],
        }

    def _begin(self) -> None:
        """The files and the players have been accepted."""

    def _remind(self, learned: dict[Entrant, bytes]) -> None:
        for name in self.memories.keys() - {entrant.name for entrant in learned}:
            raise InputError(f"{name} has neither start_game nor end_game, so it has no use for a memory")
        for entrant in learned:
            learned[entrant] = self.memories.get(entrant.name, b"")
            if self.tally.games and entrant.name not in self.memories:
                self._doubts.append(f"{entrant.name} was resumed without what it had learned before")

    def _play(self, referee: Referee, audience: Audience) -> None:
        fixtures = self.schedule.rounds(self.pairings(), self.games, self._openings())
        if self.venue.trace is not None or audience.wants_trace:
            fixtures = (replace(fixture, traced_as=number) for number, fixture in enumerate(fixtures, 1))
        if self.venue.reports:
            fixtures = (replace(fixture, explained=True) for fixture in fixtures)
        unplayed = (fixture for fixture in fixtures if fixture.key not in self._played)
        for record in () if self.settled() else referee.play(unplayed, audience.observer):
            try:
                referee.keep(record)
            finally:
                self._count(record)
                audience.hear(record)
            if self.settled():
                break

    def _count(self, record: Record) -> None:
        self._played.add(record.key)
        self.tally.add(record)
        if self.keep_records:
            self.records.append(replace(record, trace=(), logs=()) if record.trace or record.logs else record)
        if self.keep_summaries:
            self._summaries.append((record.number, record.players, record.summary()))

    def _openings(self) -> Iterator[Any]:
        return itertools.cycle(self.openings) if self.openings else self.game.openings(self.schedule.seed)

    def _settings(self) -> dict[str, Any]:
        return {
            "event": self.event,
            "players": list(self.entrants),
            "pairings": len(self.pairings()),
            "games": self.games,
            "openings": self.schedule.digest(self.openings) if self.openings else "built-in",
        }

    def _remarks(self) -> dict[str, Any]:
        """What else a results file needs, to be shown as it was."""
        return {}

    def _membership(self) -> Callable[[Record], bool]:
        names = {(series_name(each), tuple(entrant.name for entrant in each)) for each in self.pairings()}
        openings, drawn = self._openings(), list[Any]()

        def belongs(record: Record) -> bool:
            if (record.series, unseated(record)) not in names or record.number > self.games:
                return False
            wanted = (record.number - 1) // len(record.players) + 1
            drawn.extend(itertools.islice(openings, max(wanted - len(drawn), 0)))
            return self.schedule.has_opening(record, drawn)

        return belongs
