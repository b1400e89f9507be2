"""The course's three sample agents, which play as its own do."""

import random

from agentchess.ctf.agent import Agent
from agentchess.ctf.grid import MINE, STEPS, WAIT
from agentchess.ctf.percept import Percept


def head_for_goal(percept: Percept, dice: random.Random) -> str:
    goal = percept.our_base if percept.has_flag else percept.their_flag
    if useful := [direction for direction in goal if direction not in percept.obstacle]:
        return dice.choice(useful)
    return next((direction for direction in STEPS if direction not in percept.obstacle), WAIT)


class Simple(Agent):
    """Heads for the enemy's flag, and then for home. It gets stuck behind walls."""

    def act(self, percept: Percept) -> str:
        return head_for_goal(percept, self.random)


class Bomber(Agent):
    """Plants a mine and moves as simple does, by turns."""

    planted = False

    def act(self, percept: Percept) -> str:
        self.planted = not self.planted
        return MINE if self.planted else head_for_goal(percept, self.random)


class Wanderer(Agent):
    """Moves in any of the four directions, by chance."""

    def act(self, percept: Percept) -> str:
        return self.random.choice(list(STEPS))
