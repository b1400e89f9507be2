"""How the player is getting on: rating, accuracy, openings, and the motifs missed most."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple, Self

import chess

from agentchess.core.support.errors import AgentChessError
from agentchess.library.games import OwnGame, own_games
from agentchess.review.glicko import Rating
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.rated_games import RatedGame, history, rating_at

RECENT = 10
"""Accuracy is averaged over so many games."""
MOTIF_GAMES = 50
"""Older faults may have been cured."""


class Record(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, games: Sequence[OwnGame]) -> Self:
        outcomes = Counter(game.outcome for game in games)
        return cls(outcomes["Won"], outcomes["Drawn"], outcomes["Lost"])

    def __str__(self) -> str:
        return f"{self.won:,} won, {self.drawn:,} drawn, {self.lost:,} lost"


class Repertoire(NamedTuple):
    opening: str
    """Without its variation."""
    side: chess.Color
    record: Record


@dataclass(frozen=True)
class Progress:
    record: Record
    rated: list[RatedGame]
    puzzles: list[tuple[datetime.datetime, float]]
    """The puzzle rating after each that counted."""
    reviewed: list[OwnGame]
    """These three have the oldest first."""
    motifs: list[tuple[str, int]]
    openings: list[Repertoire]
    """Both have the commonest first."""
    trouble: str
    """Why there are no ratings, if they cannot be read."""

    @property
    def rating(self) -> Rating | None:
        return rating_at(self.rated, datetime.datetime.now()) if self.rated else None

    @property
    def accuracies(self) -> list[float]:
        return [game.accuracy for game in self.reviewed if game.accuracy is not None]

    @property
    def averages(self) -> list[float]:
        """The recent accuracy, as it stood after each reviewed game."""
        each = self.accuracies
        return [fmean(each[max(0, end - RECENT) : end]) for end in range(1, len(each) + 1)]

    def last_reviewed(self, most: int) -> str:
        count = min(most, len(self.reviewed))
        return f"in the last {count} reviewed games" if count > 1 else "in one reviewed game"

    def to_dict(self) -> dict[str, Any]:
        return {
            **self.record._asdict(),
            "ratings": [{"date": f"{e.ended:%Y-%m-%d %H:%M}", **e.rating._asdict()} for e in self.rated],
            "puzzle_ratings": [
                {"date": f"{at:%Y-%m-%d %H:%M}", "value": value} for at, value in self.puzzles
            ],
            "accuracies": [{"date": game.date, "value": game.accuracy} for game in self.reviewed],
            "motifs": dict(self.motifs),
            "openings": [
                {"name": each.opening, "side": chess.COLOR_NAMES[each.side], **each.record._asdict()}
                for each in self.openings
            ],
        }


def progress_of(folder: Path) -> Progress:
    """As the index has the games."""
    games = [game for game in reversed(own_games(folder)) if game.counts]
    reviewed = [game for game in games if game.accuracy is not None]
    motifs = Counter(motif for game in reviewed[-MOTIF_GAMES:] for motif in game.motifs)
    families = defaultdict(list)
    for game in games:
        if game.opening:
            families[game.opening.family, bool(game.side)].append(game)
    openings = [Repertoire(*family, Record.of(played)) for family, played in families.items()]
    openings.sort(key=lambda each: (-sum(each.record), each.opening))
    try:
        rated, puzzles, trouble = history(folder), PuzzleStore(folder).history(), ""
    except AgentChessError as error:
        rated, puzzles, trouble = [], [], str(error)
    return Progress(Record.of(games), rated, puzzles, reviewed, motifs.most_common(), openings, trouble)
