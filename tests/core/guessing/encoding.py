import numpy as np
from gymnasium import spaces

from agentchess.core.environment.encoding import Encoding
from tests.core.guessing.rules import Guessing


class GuessingEncoding(Encoding):
    """Of the ten actions, only the game's digits are allowed."""

    masked = True

    def __init__(self, digits=6, teams=3):
        self.game = Guessing(digits=digits, teams=teams)

    def observation_space(self, seat):
        return spaces.Box(0, 1000, (1 + self.game.teams,), np.int64)

    def action_space(self, seat):
        return spaces.Discrete(10)

    def observe(self, state, seat):
        percept = state.observe(seat)
        return np.array([percept.secret, *percept.hits], np.int64)

    def mask(self, state, seat):
        return np.arange(10) < self.game.digits

    def action(self, state, number):
        return number
