"""How an agent plays each role."""

import math
import random
from dataclasses import dataclass

from agentchess.ctf.grid import MINE, STEPS, WAIT, Cell, distance, neighbours, step
from agentchess.ctf.minds.squad.chart import STEP, Chart
from agentchess.ctf.minds.squad.enemies import Lookout
from agentchess.ctf.minds.squad.mines import Minefield, site
from agentchess.ctf.minds.squad.reckoning import START
from agentchess.ctf.minds.squad.roles import Duty, Role
from agentchess.ctf.minds.squad.walker import Walker, direction_to
from agentchess.ctf.percept import Percept

LANE = 0.4 * STEP
"""The toll on the row of the bases, which is the enemy's shortest way."""
EXPOSURE = 0.2 * STEP
"""The toll for each cell from which an unseen enemy could tag it after its next step."""


@dataclass
class Tactics:
    """All that an agent knows on one turn."""

    role: Role
    percept: Percept
    turn: int
    chart: Chart
    lookout: Lookout
    minefield: Minefield
    duty: Duty
    walker: Walker
    dice: random.Random
    caution: float
    lays_mines: bool
    hears_of_mines: bool

    def action(self) -> str:
        plays = {
            Role.ATTACK: self._attack,
            Role.CARRY: self._carry,
            Role.GUARD: self._guard,
            Role.CHASE: self._chase,
            Role.LURK: self._lurk,
            Role.ESCORT: self._escort,
            Role.MAKE_WAY: self._make_way,
        }
        action = plays[self.role]() or WAIT
        if action in self.percept.teammate_near and self.role is not Role.CARRY:
            # Teammates make way for a carrier. Of two others who block each other, chance makes one give up.
            action = (self.walker.blocked(self.chart, self.dice) and self._aside()) or action
        stays = action not in STEPS or action in self.percept.teammate_near
        if stays and self.chart.place in self.minefield.cells and self.role is not Role.MAKE_WAY:
            return MINE  # The only safe way to stay on a mine.
        return action

    def _attack(self) -> str | None:
        action = self._go(self.chart.goal)
        self.duty.shut_in = action is None
        return action

    def _carry(self) -> str | None:
        chart, percept = self.chart, self.percept
        # A mine on their base stops a thief who is ahead in the race. If it is not needed, it is in our way.
        needed = percept.they_have_flag or self.duty.alone
        can_plant = self.lays_mines and not percept.enemy_near and chart.place not in self.minefield.cells
        if chart.place == chart.goal and needed and can_plant:
            return MINE
        action = self._go(chart.home)
        return self._aside() if action in percept.enemy_near else action

    def _guard(self) -> str | None:
        chart, duty = self.chart, self.duty
        if not chart.knows_base and chart.place[0] == 0:
            return "south" if self.percept.our_base.south else "north"
        if self.lays_mines and duty.post == 0 and (action := self._lay_mine()):
            return action
        # From next to the base it catches any thief, even one that acts twice in a row.
        side = duty.side if duty.post is None else -1 if duty.post else 1
        return self._go((0, chart.home[1] + side)) or self._go((0, chart.home[1] - side))

    def _lay_mine(self) -> str | None:
        chart, minefield = self.chart, self.minefield
        if not (minefield.due and chart.knows_base and (cell := site(chart))):
            return None
        if chart.place != cell:
            # It goes only by a short way, and so is never far from its post.
            action = self._go(cell)
            minefield.due = action is not None and len(self.walker.plan) <= distance(chart.place, cell) + 2
            return action if minefield.due else None
        cuts, beyond = minefield.cuts_a_way_home(cell, chart), chart.ahead_of_home(2)
        if cuts and chart.terrain[beyond] and beyond not in self.lookout.trodden:
            return direction_to(cell, beyond)  # From there it may see a way round.
        minefield.due = False
        return None if cuts else MINE

    def _chase(self) -> str | None:
        if self.percept.our_flag_near:
            return self.percept.our_flag_near[0]
        guess, chart = self.lookout.guess, self.chart
        targets = (each for each in (guess, *neighbours(guess)) if chart.terrain.get(each, True))
        return next(filter(None, (self._go(each) for each in targets if each != chart.place)), None)

    def _lurk(self) -> str | None:
        """Next to their base, it meets a thief, and has the flag at once if our carrier loses it."""
        return WAIT if self.percept.their_base_near else self._go(self.chart.goal)

    def _escort(self) -> str | None:
        """It walks out to meet the carrier, and tags whoever is in the way."""
        return self.percept.enemy_near[0] if self.percept.enemy_near else self._lurk()

    def _make_way(self) -> str:
        """If there is no room, it blows itself up."""
        return self._aside() or (WAIT if self.chart.place in self.minefield.cells else MINE)

    def _aside(self) -> str | None:
        percept, mines = self.percept, {*self.minefield.cells, *self._suspected()}
        taken = *percept.obstacle, *percept.enemy_near, *percept.teammate_near, *percept.our_base_near
        free = [each for each in STEPS if each not in taken and step(self.chart.place, each) not in mines]
        return self.dice.choice(free) if free else None

    def _suspected(self) -> list[Cell]:
        """Where a teammate may have laid a mine that it has not heard of."""
        knows = self.hears_of_mines or self.duty.alone or self.duty.post == 0
        too_soon = not self.chart.knows_base and self.turn <= self.chart.size
        cell = site(self.chart)
        return [cell] if cell and self.lays_mines and not (knows or too_soon) else []

    def _go(self, target: Cell) -> str | None:
        """A carrier prefers the cells that it knows."""
        unknown = STEP * (1.4 if self.role is Role.CARRY else 1.1)
        alert = bool(self.percept.enemy_near or self.percept.teammate_near)
        return self.walker.toward(target, self.chart, self._tolls, unknown, alert=alert)

    def _tolls(self) -> dict[Cell, float]:
        chart, role, carries = self.chart, self.role, self.role is Role.CARRY
        wary = role in (Role.ATTACK, Role.CARRY, Role.LURK)
        tolls = self.lookout.tolls(self.caution) if wary else {}

        def charge(cells: list[Cell], toll: float) -> None:
            for cell in cells:
                tolls[cell] = tolls.get(cell, 0) + toll

        if role not in (Role.CHASE, Role.ESCORT):
            charge([chart.ahead_of_home(cells) for cells in range(1, chart.size - 1)], LANE)
            # To be sent back costs the way that it has come.
            steps = 4 * chart.size if carries else 2 + distance(chart.place, START)
            charge(self.lookout.near, STEP * steps)
        for cell in neighbours(chart.place) if wary else ():
            charge([cell], EXPOSURE * self.lookout.may_be_next_to(cell, chart))
        charge(list(self.minefield.cells), STEP * 20 * chart.size)
        charge(self._suspected(), STEP * (6 if carries else 1) * chart.size)
        for cell, toll in self.walker.jams.items():
            charge([cell], toll)
        if chart.knows_base and not carries and not self.percept.they_have_flag:
            charge([chart.home], math.inf)
        return tolls
