"""A class for each kind of piece, short sight, memory, an option, and another way to combine opinions."""

import chess

from agentchess import Agent, Council, option


class Officer(Agent):
    """Takes what it can, and bears a grudge against any kind of piece that has attacked it."""

    spite: float = option(0.5, "what it is worth to attack an old enemy", low=0)

    def __init__(self):
        self.grudges = set()

    def observe(self, view):
        self.grudges.update(enemy.kind for enemy in view.attackers)

    def opinion(self, view):
        gain = view.captured.value if view.captured else 0
        if view.attackers:
            return gain - view.me.value, f"I fear the {view.attackers[-1]}"
        for target in view.targets:
            if target.kind in self.grudges:
                return gain + self.spite, f"I have a score to settle with the {target}"
        return gain


class Pawn(Agent):
    """Sees little, and wants to get on."""

    kinds = (chess.PAWN,)
    radius = 2

    def opinion(self, view):
        if view.captured:
            return view.captured.value, f"I take the {view.captured}"
        if view.move and not view.attackers:
            return view.rank / 20, "I advance"
        return 0


class Veto(Council):
    """The unhappiest piece counts twice."""

    def combine(self, opinions):
        values = [opinion.value for opinion in opinions]
        return sum(values) + min(values)
