"""Adds up games as they end, without keeping them."""

import statistics
from array import array
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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
        self.places[record.places[side]] += 1
        self.wins += record.points(side) == 1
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
    def __init__(self, game: Game) -> None:
        self._seats = game.seats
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
            self.rankings[tuple(sorted(zip(record.places, record.players, strict=True)))] += 1
        for side, name in enumerate(record.players):
            self.conduct[name].add(record, side, self._seats)
            if len(record.players) == 2:
                names = name, record.players[1 - side]
                self.scores[names].add(record.number, record.points(side))
                self.evidence[names].add(record.number, record.points(side), record.course)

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
