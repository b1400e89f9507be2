"""Adds up games as they end, without keeping them."""

import statistics
from array import array
from collections import Counter, defaultdict
from typing import Any

import chess

from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.record import FAULTS, Record
from agentchess.core.referee.statistics import Score


class Conduct:
    """How one player has behaved."""

    def __init__(self) -> None:
        self.faults: Counter[str] = Counter()
        self._seconds = array("f")
        self._messages = 0

    def add(self, record: Record, color: chess.Color) -> None:
        self.faults.update(fault.kind for fault in record.faults if fault.color == color)
        plies = record.plies_of(color)
        self._seconds.extend(ply.seconds for ply in plies)
        self._messages += sum(ply.messages or 0 for ply in plies)

    def to_dict(self) -> dict[str, Any]:
        seconds = self._seconds
        return {
            "faults": {kind: self.faults[kind] for kind in FAULTS},
            "moves": len(seconds),
            "seconds_per_move": round(statistics.fmean(seconds), 6) if seconds else None,
            "median_seconds": round(statistics.median(seconds), 6) if seconds else None,
            "messages_per_move": round(self._messages / len(seconds), 1) if self._messages else None,
        }


class Tally:
    def __init__(self) -> None:
        self.games = 0
        self.scores: defaultdict[tuple[str, str], Score] = defaultdict(Score)
        """Of all games, by the names of a player and its opponent."""
        self.evidence: defaultdict[tuple[str, str], Evidence] = defaultdict(Evidence)
        self.conduct: defaultdict[str, Conduct] = defaultdict(Conduct)

    def add(self, record: Record) -> None:
        self.games += 1
        for color in chess.COLORS:
            names = record.name(color), record.name(not color)
            self.scores[names].add(record.number, record.points(color))
            self.evidence[names].add(record.number, record.points(color), record.course)
            self.conduct[record.name(color)].add(record, color)

    @property
    def counted(self) -> dict[tuple[str, str], Score]:
        """The scores that ratings rest on."""
        return {names: evidence.score for names, evidence in self.evidence.items()}

    @property
    def counted_games(self) -> int:
        return sum(score.games for score in self.counted.values()) // 2

    @property
    def distinct_games(self) -> int:
        return self.games - sum(evidence.repeats for evidence in self.evidence.values()) // 2
