"""What the games between two players say about their difference in strength.

The two games of an opening are not independent, so the unit is the pair, with its five possible scores.
Both the interval and the sequential test come from the likelihood of those pairs. Unlike a normal
approximation, it knows that an outcome which has not been seen yet may still happen.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agentchess.core.support.errors import InputError

HALF_CHI_SQUARED = 1.959964**2 / 2
"""How far the log-likelihood falls at the ends of a 95% interval."""


class Elo(NamedTuple):
    """An estimate and its 95% interval. None stands where the games set no bound, as after a clean sweep."""

    value: float | None
    low: float | None
    high: float | None

    def __str__(self) -> str:
        if self.low is not None and self.high is not None and self.value is not None:
            return f"{signed(self.value)} (95%: {signed(self.low)} to {signed(self.high)})"
        if self.low is not None:
            return f"above {signed(self.low)} (95%; these games set no upper bound)"
        if self.high is not None:
            return f"below {signed(self.high)} (95%; these games set no lower bound)"
        return "unknown"

    def short(self) -> str:
        """As short as it can honestly be."""
        value, low, high = self
        if value is not None:
            return signed(value)
        return f"> {signed(low)}" if low is not None else f"< {signed(high)}" if high is not None else "?"

    def to_dict(self) -> dict[str, float | None]:
        return {
            key: None if value is None else round(value, 1) + 0.0 for key, value in self._asdict().items()
        }


def signed(elo: float) -> str:
    return f"{round(elo):+d}" if round(elo) else "0"


def elo_of(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


class Score:
    """One player's results in a series."""

    def __init__(self) -> None:
        self.wins = self.draws = self.losses = 0
        self.pairs = [0] * 5
        """How many pairs brought 0, ½, 1, 1½ and 2 points."""
        self._unpaired: dict[int, float] = {}

    def add(self, number: int, points: float) -> None:
        """Games may come in any order. Numbers 1 and 2 are a pair, as are 3 and 4."""
        self._count(points, 1)
        pair = (number - 1) // 2
        if pair in self._unpaired:
            self.pairs[round(2 * (points + self._unpaired.pop(pair)))] += 1
        else:
            self._unpaired[pair] = points

    def withdraw(self, pair: int, points: Sequence[float]) -> None:
        """Takes back the one or two games that were added of a pair. Pairs count from 0."""
        for each in points:
            self._count(each, -1)
        if len(points) == 2:
            self.pairs[round(2 * sum(points))] -= 1
        self._unpaired.pop(pair, None)

    def _count(self, points: float, step: int) -> None:
        self.wins += step * (points == 1)
        self.draws += step * (points == 0.5)
        self.losses += step * (points == 0)

    def to_dict(self) -> dict[str, float]:
        return {"wins": self.wins, "draws": self.draws, "losses": self.losses, "score": round(self.share, 4)}

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def share(self) -> float:
        """Of the points, from 0 to 1."""
        return self.points / self.games if self.games else 0.5

    def sample(self) -> dict[float, float]:
        """How many pairs had each share of the points. A game without its partner weighs half a pair."""
        sample = {index / 4: float(count) for index, count in enumerate(self.pairs)}
        for points in self._unpaired.values():
            sample[points] += 0.5
        return sample

    def elo(self) -> Elo:
        if not self.games:
            return Elo(None, None, None)
        sample, share = self.sample(), self.share

        def plausibility(score: float) -> float:
            return _log_likelihood(sample, score) + HALF_CHI_SQUARED

        return Elo(
            elo_of(share) if 0 < share < 1 else None,
            elo_of(falls_to_zero(plausibility, share, 0)) if share > 0 else None,
            elo_of(falls_to_zero(plausibility, share, 1)) if share < 1 else None,
        )


@dataclass(frozen=True)
class Sprt:
    """The generalised sequential probability ratio test: is the difference `elo0` (H0) or `elo1` (H1)?"""

    elo0: float
    elo1: float
    error: float = 0.05
    """The chance of accepting either hypothesis when the other is true."""

    def __post_init__(self) -> None:
        if not -2000 <= self.elo0 < self.elo1 <= 2000:
            raise InputError("--sprt needs ELO0 below ELO1, and both between -2000 and 2000")

    @property
    def bound(self) -> float:
        return math.log((1 - self.error) / self.error)

    def llr(self, score: Score) -> float:
        """The log-likelihood ratio of the finished pairs."""
        sample = {index / 4: count for index, count in enumerate(score.pairs)}
        return _log_likelihood(sample, score_of(self.elo1)) - _log_likelihood(sample, score_of(self.elo0))

    def accepted(self, score: Score) -> str | None:
        llr = self.llr(score)
        return "H1" if llr >= self.bound else "H0" if llr <= -self.bound else None


def share_interval(score: Score) -> tuple[float, float]:
    """The 95% interval of the share of the points."""
    elo = score.elo()
    return 0.0 if elo.low is None else score_of(elo.low), 1.0 if elo.high is None else score_of(elo.high)


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """The 95% interval of a share."""
    if not tries:
        return 0.0, 1.0
    half = HALF_CHI_SQUARED
    middle, width = hits + half, math.sqrt(2 * half * hits * (tries - hits) / tries + half**2)
    return max((middle - width) / (tries + 2 * half), 0.0), min((middle + width) / (tries + 2 * half), 1.0)


def falls_to_zero(function: Callable[[float], float], start: float, end: float) -> float:
    """Where a falling function crosses 0, or else the nearer end. It may have a pole at either.

    This is Ridders' method. SciPy's would add a second to every match, for its import.
    """
    margin = (end - start) * 1e-9
    start, end = start + margin, end - margin
    if (above := function(start)) <= 0:
        return start
    if (below := function(end)) >= 0:
        return end
    guess = math.inf
    while True:
        middle, last = (start + end) / 2, guess
        height = function(middle)
        guess = middle + (middle - start) * height / math.sqrt(height**2 - above * below)
        if not abs(guess - last) > abs(margin) / 1000 or not (found := function(guess)):
            return guess
        for point, value in ((middle, height), (guess, found)):
            if value > 0:
                start, above = point, value
            elif value < 0:
                end, below = point, value


def _log_likelihood(sample: Mapping[float, float], mean: float) -> float:
    """That of the likeliest distribution on [0, 1] with this mean, less that of the likeliest of all.

    That distribution divides each observed frequency by 1 + tilt × (share − mean), for one tilt.
    """
    gaps = [(share - mean, count) for share, count in sample.items() if count]

    def slope(tilt: float) -> float:
        return sum(count * gap / (1 + tilt * gap) for gap, count in gaps)

    tilt = falls_to_zero(slope, -1 / (1 - mean), 1 / mean)
    return -sum(count * math.log1p(tilt * gap) for gap, count in gaps)
