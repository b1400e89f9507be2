"""Adds up games as they end, without keeping them."""

import statistics
from array import array
from collections import Counter, defaultdict
from typing import Any

import chess

from agentchess.referee.record import FAULTS, Record
from agentchess.referee.statistics import Score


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
        """By the names of a player and its opponent."""
        self.conduct: defaultdict[str, Conduct] = defaultdict(Conduct)
        self.repeats = 0
        """The games that went move for move like an earlier one between the same White and Black."""
        self._seen: set[int] = set()

    def add(self, record: Record) -> None:
        self.games += 1
        for color in chess.COLORS:
            names = record.name(color), record.name(not color)
            self.scores[names].add(record.number, record.points(color))
            self.conduct[record.name(color)].add(record, color)
        game = hash((record.white, record.black, record.opening, *(ply.move for ply in record.plies)))
        self.repeats += game in self._seen
        self._seen.add(game)
