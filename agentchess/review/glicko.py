"""Glickman's Glicko rating, brought up to date after every game."""

import math
from typing import NamedTuple

Q = math.log(10) / 400
UNKNOWN, SUREST = 350.0, 50.0
"""The deviation of a new player, and the least, which keeps a rating able to follow a player who improves."""
PROVISIONAL = 110
DAYS_TO_FORGET = 5 * 365
"""So long without a game turns the surest rating into an unknown one."""


class Rating(NamedTuple):
    value: float = 1500.0
    deviation: float = UNKNOWN

    def __str__(self) -> str:
        return f"{self.value:.0f}{'?' * self.provisional}"

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL

    def aged(self, days: float) -> "Rating":
        growth = (UNKNOWN**2 - SUREST**2) * max(days, 0) / DAYS_TO_FORGET
        return Rating(self.value, min(UNKNOWN, math.sqrt(self.deviation**2 + growth)))

    def after(self, *games: tuple["Rating", float]) -> "Rating":
        """Each game is the opponent and the score: 1, 0.5 or 0."""
        precision, surprise = self.deviation**-2, 0.0
        for opponent, score in games:
            weight = 1 / math.sqrt(1 + 3 * (Q * opponent.deviation / math.pi) ** 2)
            expected = 1 / (1 + 10 ** (weight * (opponent.value - self.value) / 400))
            precision += (Q * weight) ** 2 * expected * (1 - expected)
            surprise += weight * (score - expected)
        return Rating(self.value + Q * surprise / precision, max(SUREST, precision**-0.5))
