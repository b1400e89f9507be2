"""A whole agent in ten lines: `agentchess move --mind examples/timid.py`."""

from agentchess import Agent


class Timid(Agent):
    """Takes what it can, and hates to be attacked."""

    def opinion(self, view):
        gain = view.captured.value if view.captured else 0
        return gain - view.me.value if view.attackers else gain
