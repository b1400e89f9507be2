"""Who guards and who attacks: by custom, or by auction where agents may talk."""

from enum import StrEnum

from agentchess.ctf.grid import distance
from agentchess.ctf.minds.squad.chart import Chart
from agentchess.ctf.percept import Percept

MOST_GUARDS = 2
TENURE = 3
"""The steps that a guard takes off its bid, so that the post does not change hands for nothing."""
ENDGAME = 9
"""When the steps left would cross the board only so many times, everyone attacks: a draw earns nothing."""


class Role(StrEnum):
    ATTACK = "attack"
    CARRY = "carry"
    GUARD = "guard"
    CHASE = "chase"
    LURK = "lurk"
    ESCORT = "escort"
    MAKE_WAY = "make way"


class Duty:
    """What one agent owes its team. It is made from the agent's first percept."""

    def __init__(self, first: Percept, patience: float) -> None:
        self.side = -1 if first.our_base.south else 1
        """1 if it starts south of the base, and -1 if north."""
        self.alone = not first.teammate
        inward = "south" if first.our_base.south else "north"
        innermost, outermost = inward not in first.teammate_near, first.obstacle.north or first.obstacle.south
        self.post = None if not innermost else 0 if self.side == 1 else None if outermost else 1
        """0 for the first guard, who lays the mines, and 1 for the second. By custom, they are the agents
        that start next to the base, but that the one in the north corner attacks."""
        self.shut_in = False
        """Whether it has found that it has no way to the other flag."""
        self._patience = patience
        self._last_event = 0
        self._had_flag = self._restless = False

    def bid(self, percept: Percept, chart: Chart) -> int | None:
        if percept.has_flag:
            return None
        steps = distance(chart.place, chart.home) - TENURE * (self.post is not None)
        return -2 * TENURE if self.shut_in else steps

    def award(self, rank: int | None, team_size: int) -> None:
        """The auction's result takes the place of custom."""
        guards = min(MOST_GUARDS, team_size - 1)
        self.post = rank if rank is not None and rank < guards else None

    def role(self, percept: Percept, chart: Chart, turn: int) -> Role:
        self._keep_time(percept, chart, turn)
        if percept.has_flag:
            return Role.CARRY
        if percept.they_have_flag and percept.our_flag_near:
            return Role.CHASE
        if percept.we_have_flag and percept.their_flag_near:
            return Role.MAKE_WAY
        if self.shut_in:
            return Role.GUARD
        if self.post is not None and not self._restless:
            return Role.CHASE if percept.they_have_flag else Role.GUARD
        if percept.we_have_flag:
            return Role.ESCORT if self._restless else Role.LURK
        return Role.ATTACK

    def _keep_time(self, percept: Percept, chart: Chart, turn: int) -> None:
        """A guard that nothing has disturbed for long is of more use in attack."""
        disturbed = percept.they_have_flag or (percept.enemy_near and distance(chart.place, chart.home) <= 2)
        if disturbed or (percept.we_have_flag != self._had_flag and not self._restless):
            self._last_event = turn
        self._had_flag = percept.we_have_flag
        idle = turn - self._last_event > self._patience * chart.size
        self._restless = idle or turn > max(2 * chart.size**2 - ENDGAME * chart.size, 3 * chart.size)
