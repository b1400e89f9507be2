"""Capture the Flag: teammates draw lots for who guards the base.

agentchess ctf match examples/ctf_pair.py simple --talk --games 10
"""

from agentchess.ctf import Agent, Belief, option


class Partner(Agent):
    """The lowest lot guards. Without talk nobody hears of a lower or a higher one, and all attack."""

    icon = "P"
    whim = option(0.2, "the chance of a step in any direction, which gets it out of corners", low=0, high=1)

    def __init__(self):
        self.lot, self.lots = self.random.random(), []
        self.say(self.lot)

    def act(self, percept):
        self.lots += self.heard
        if self.guards() and not percept.has_flag:
            if percept.they_have_flag:
                return self.toward(percept.our_flag, percept.obstacle)
            if percept.their_flag_near:  # Makes way for the carrier.
                return self.toward((), percept.obstacle + percept.their_flag_near + percept.our_base_near)
            return "wait" if percept.our_base_near else self.toward(percept.our_base, percept.obstacle)
        goal = percept.our_base if percept.has_flag else percept.their_flag
        straying = self.random.random() < self.whim
        return self.toward(() if straying else goal, percept.obstacle + percept.enemy_near)

    def guards(self):
        return bool(self.lots) and self.lot < min(self.lots)

    def toward(self, goal, shut):
        free = [way for way in ("north", "south", "east", "west") if way not in shut]
        return self.random.choice([way for way in goal if way in free] or free or ["wait"])

    def believe(self):
        return Belief(role="guard" if self.guards() else "attack", bid=self.lot)
