"""Adds up games as they end, without keeping them."""

import statistics
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from agentchess.core.game import Game
from agentchess.core.record import FAULTS, Record, Side
from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.statistics import Score

Ranking = tuple[tuple[int, str], ...]
"""The place and the name of each player of a game, best first."""


class Conduct:
    """How one player has fared and behaved."""

    def __init__(self) -> None:
        self.places: Counter[int] = Counter()
        self.wins = 0
        self.faults: Counter[str] = Counter()
        self.first_faults: dict[str, tuple[int, str]] = {}
        """For each kind, the earliest that did not end its game: the game's number, and the detail."""
        self._seconds = array("f")
        self._messages = 0

    def add(self, record: Record, side: Side, seats: Sequence[Side]) -> None:
        self.faults.update(str(fault.kind) for fault in record.faults if fault.side == side)
        ended_by = record.detail
        for fault in record.faults:
            if fault.side == side and fault.detail != ended_by:
                first = self.first_faults.setdefault(fault.kind, (record.number, fault.detail))
                if record.number < first[0]:
                    self.first_faults[fault.kind] = record.number, fault.detail
        steps = [step for step in record.steps if seats[step.seat] == side]
        self._seconds.extend(step.seconds for step in steps)
        self._messages += sum(step.messages or 0 for step in steps)

    def to_dict(self) -> dict[str, Any]:
        seconds = self._seconds
        return {
            "faults": {str(kind): self.faults[kind] for kind in FAULTS},
            "moves": len(seconds),
            "seconds_per_move": round(statistics.fmean(seconds), 6) if seconds else None,
            "median_seconds": round(statistics.median(seconds), 6) if seconds else None,
            "messages_per_move": round(self._messages / len(seconds), 1) if self._messages else None,
        }


class Tally:
    def __init__(
        self, game: Game, *, must_move: bool = False, scheme: Callable[[Record, Side], float] | None = None
    ) -> None:
        """With `must_move`, a game is lost for a player who made no move of its own in it."""
        self._seats, self.must_move, self._scheme = game.seats, must_move, scheme
        self.moved: dict[str, bool] = {}
        """For each player who has had the turn, whether it has ever moved."""
        self.idle_games: Counter[str] = Counter()
        self._unproven: defaultdict[str, list[tuple[Record, Side]]] = defaultdict(list)
        """All the games of those who have not moved yet."""
        self.earned: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
        """The points by the scheme, for each player and its next opponent."""
        self._courses: set[int] = set()
        self.games = self.stalemates = 0
        self.rankings: Counter[Ranking] = Counter()
        """Of the games of more than two sides."""
        self.scores: defaultdict[tuple[str, str], Score] = defaultdict(Score)
        """Of all games of two sides, by the names of a player and its opponent."""
        self.evidence: defaultdict[tuple[str, str], Evidence] = defaultdict(Evidence)
        self.conduct: defaultdict[str, Conduct] = defaultdict(Conduct)

    def add(self, record: Record) -> None:
        self.games += 1
        self._courses.add(record.course)
        self.stalemates += record.places.count(1) > 1
        if len(record.players) > 2:
            idle = [self.must_move and record.has_moved(side) is False for side in range(len(record.players))]
            places = (len(idle) if last else place for last, place in zip(idle, record.places, strict=True))
            self.rankings[tuple(sorted(zip(places, record.players, strict=True)))] += 1
        for side, name in enumerate(record.players):
            self.conduct[name].add(record, side, self._seats)
            moved, was = record.has_moved(side), self.moved.get(name)
            self.idle_games[name] += moved is False
            if moved is not None and not was and moved != was:
                self.moved[name] = moved
                self._credit_anew(name)
            self._credit(record, side)
            if not self.moved.get(name):
                self._unproven[name].append((record, side))

    def earns(self, record: Record, side: Side) -> bool:
        """A win before one's first turn counts, unless one has had other turns and never moved."""
        moved = record.has_moved(side)
        return not self.must_move or (self.moved.get(record.players[side], True) if moved is None else moved)

    def points(self, record: Record, side: Side) -> float:
        return record.points(side) if self.earns(record, side) else 0.0

    def worth(self, record: Record, side: Side) -> float:
        """Its points by the scheme, if there is one."""
        if self._scheme is None:
            return self.points(record, side)
        own = self._scheme(record, side)
        return own if self.earns(record, side) else min(own, 0)

    def _credit(self, record: Record, side: Side) -> None:
        name, opponent = record.players[side], record.players[(side + 1) % len(record.players)]
        earns, points = self.earns(record, side), self.points(record, side)
        self.conduct[name].places[record.places[side] if earns else len(record.players)] += 1
        self.conduct[name].wins += points == 1
        if self._scheme is not None:
            self.earned[name][opponent] += self.worth(record, side)
        if len(record.players) == 2:
            self.scores[name, opponent].add(record.number, points)
            self.evidence[name, opponent].add(record.number, points, record.course)

    def _credit_anew(self, name: str) -> None:
        """What its games without a turn are worth has just become known."""
        self.conduct[name].places.clear()
        self.conduct[name].wins = 0
        self.earned.pop(name, None)
        for names in [names for names in self.scores if names[0] == name]:
            del self.scores[names], self.evidence[names]
        for record, side in self._unproven.pop(name, []) if self.moved[name] else self._unproven[name]:
            self._credit(record, side)

    @property
    def counted(self) -> dict[tuple[str, str], Score]:
        """The scores that ratings rest on."""
        return {names: evidence.score for names, evidence in self.evidence.items()}

    @property
    def counted_games(self) -> int:
        return sum(score.games for score in self.counted.values()) // 2 if self.scores else self.games

    @property
    def distinct_games(self) -> int:
        return len(self._courses)


def faults_text(faults: Mapping[str, int]) -> str:
    return ", ".join(f"{kind} {count}" for kind, count in faults.items() if count) or "none"
