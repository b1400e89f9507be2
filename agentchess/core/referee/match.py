"""One player for each side, and the result as the first of them sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.referee.contest import Contest
from agentchess.core.referee.evidence import Evidence
from agentchess.core.referee.schedule import Pairing
from agentchess.core.referee.statistics import Score, Sprt
from agentchess.core.support.errors import InputError

IDLE_PAIRS = 10
"""Nothing more is to be learnt once this many pairs in a row, and one of each opening, have had a repeat."""


@dataclass
class Match(Contest):
    """Scores, Elo and the sequential test are for two sides. More are given their places."""

    event = "match"

    sprt: Sprt | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.entrants) != (sides := len(self.game.sides)):
            raise InputError(f"a match of {self.game.name} takes {sides} players, not {len(self.entrants)}")
        if self.sprt and sides != 2:
            raise InputError("--sprt is for games of two sides")

    @property
    def score(self) -> Score:
        return self.tally.scores.get((self.names[0], self.names[1]), Score())

    @property
    def evidence(self) -> Evidence:
        """The part of the score that statistics may count."""
        return self.tally.evidence.get((self.names[0], self.names[1]), Evidence())

    def pairings(self) -> Sequence[Pairing]:
        return [tuple(self.entrants)]

    def settled(self) -> bool:
        return self._stop_note() is not None

    def status(self) -> str:
        score, test = self.score, f"  LLR {self.sprt.llr(self.evidence.score):.2f}" if self.sprt else ""
        return f"+{score.wins} ={score.draws} -{score.losses}{test}" if score.games else ""

    def caveats(self) -> list[str]:
        return [*super().caveats(), *filter(None, [self._stop_note()])]

    def to_dict(self) -> dict[str, Any]:
        if len(self.names) != 2:
            return super().to_dict()
        score, counted, test = self.score, self.evidence.score, self.sprt
        sprt = test and {
            "elo0": test.elo0,
            "elo1": test.elo1,
            "llr": round(test.llr(counted), 3),
            "bounds": [round(-test.bound, 3), round(test.bound, 3)],
            "accepted": test.accepted(counted),
        }
        figures = {"pairs": score.pairs, "elo": counted.elo().to_dict(), "sprt": sprt}
        return score.to_dict() | figures | super().to_dict()

    def _remarks(self) -> dict[str, Any]:
        return {"sprt": self.sprt and (self.sprt.elo0, self.sprt.elo1)}

    def _stop_note(self) -> str | None:
        """Why the test is over, if it is."""
        if self.sprt is None:
            return None
        if self.sprt.accepted(self.evidence.score):
            return "the test stopped the match, so the Elo difference leans towards its verdict"
        if self.evidence.idle_pairs >= max(len(self.openings), IDLE_PAIRS) and self.tally.games % 2 == 0:
            return "the test was stopped, since the games only repeat themselves: give it more openings"
        return None
