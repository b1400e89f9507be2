"""The table of a tournament."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from agentchess.core.referee.statistics import Elo, Score
from agentchess.core.referee.tally import Tally


class Standing(NamedTuple):
    name: str
    elo: Elo
    against: dict[str, Score]
    conduct: dict[str, Any]

    @property
    def games(self) -> int:
        return sum(score.games for score in self.against.values())

    @property
    def points(self) -> float:
        return sum(score.points for score in self.against.values())

    @property
    def rating(self) -> str:
        return self.elo.short()

    def to_dict(self) -> dict[str, Any]:
        against = {
            name: {"wins": score.wins, "draws": score.draws, "losses": score.losses, "pairs": score.pairs}
            for name, score in self.against.items()
        }
        totals = {"name": self.name, "elo": self.elo.to_dict(), "games": self.games, "points": self.points}
        return totals | self.conduct | {"against": against}


def standings(names: Sequence[str], tally: Tally) -> tuple[str, list[Standing]]:
    """The player whose rating is 0, and all the players, best first."""
    from agentchess.core.referee.ratings import rate  # NumPy is slow to import, and a match needs none.

    anchor, ratings = rate(names, tally.counted)
    table = []
    for name, elo in ratings.items():
        against = {other: score for other in ratings if (score := tally.scores.get((name, other)))}
        table.append(Standing(name, elo, against, tally.conduct[name].to_dict()))
    return anchor, table
