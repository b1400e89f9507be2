"""One agent of a squad: it works out where it is, takes a role, and plays it."""

from agentchess.core.actors.mind import option
from agentchess.ctf.agent import Agent
from agentchess.ctf.belief import Belief
from agentchess.ctf.grid import MINE, WAIT
from agentchess.ctf.minds.squad.chart import Chart
from agentchess.ctf.minds.squad.enemies import Lookout
from agentchess.ctf.minds.squad.mines import Minefield
from agentchess.ctf.minds.squad.reckoning import Reckoning
from agentchess.ctf.minds.squad.roles import Duty, Role
from agentchess.ctf.minds.squad.tactics import Tactics
from agentchess.ctf.minds.squad.talk import Radio
from agentchess.ctf.minds.squad.walker import Walker
from agentchess.ctf.percept import Percept


class Squaddie(Agent):
    """Deduces where it is, maps as it goes, attacks, guards and lays mines. With talk, it bids for roles."""

    caution: float = option(0.7, "the steps of detour that meeting an enemy is worth", low=0, high=100)
    patience: float = option(3.0, "how long an idle guard stays, in widths of the board", low=0, high=1000)
    mines: bool = option(True, "whether it lays mines")
    talk: bool = option(True, "whether it talks, where the match allows that")

    def __init__(self) -> None:
        self.reckoning = Reckoning()
        self.radio = Radio(self.random.getrandbits(30)) if self.may_talk and self.talk else None
        self.role: Role | None = None
        """None until it has its bearings."""
        self._planted = False

    def act(self, percept: Percept) -> str:
        self.reckoning.update(percept)
        if self.reckoning.hypotheses:
            action = self._decide(percept)
        else:  # Something that the rules do not explain has moved it, such as a person at the keyboard.
            self.role, action = None, self._while_lost(percept)
        self.reckoning.expect(action, percept)
        self._planted = action == MINE
        return action

    def believe(self) -> Belief:
        if self.role is None:
            return Belief(note="It is lost, until it is back at its start.")
        chart, lookout = self.chart, self.lookout
        doubt = "It may have been sent back." if len(self.reckoning.hypotheses) > 1 else ""
        return Belief(
            place=chart.place,
            size=chart.sizes,
            open=[cell for cell, is_open in chart.terrain.items() if is_open],
            obstacles=[cell for cell, is_open in chart.terrain.items() if not is_open],
            mines=sorted(self.minefield.cells),
            enemies=[box for box in (lookout.bounds, lookout.thief) if box],
            role=self.role,
            bid=self.radio.bids.get(self.radio.name) if self.radio else None,
            plan=self.walker.plan,
            note="It has been sent back." if self.reckoning.sent_back_from else doubt,
        )

    def _while_lost(self, percept: Percept) -> str:
        """It blows itself up, since it knows where that leads. A carrier first tries the direct way home."""
        if self._planted:
            return WAIT
        shut = percept.obstacle + percept.teammate_near + percept.enemy_near
        return next((way for way in percept.our_base if percept.has_flag and way not in shut), MINE)

    def _decide(self, percept: Percept) -> str:
        if self.role is None:
            self.forward = 1 if percept.their_base.east else -1
            self.duty = Duty(percept, self.patience)
            self.lookout, self.minefield, self.walker = Lookout(), Minefield(), Walker()
        self._take_in(percept)
        if self.radio:
            self._bid(self.radio, percept)
        self.role = self.duty.role(percept, self.chart, self.reckoning.turn)
        action = Tactics(
            role=self.role,
            percept=percept,
            turn=self.reckoning.turn,
            chart=self.chart,
            lookout=self.lookout,
            minefield=self.minefield,
            duty=self.duty,
            walker=self.walker,
            dice=self.random,
            caution=self.caution,
            lays_mines=self.mines,
            hears_of_mines=self.radio is not None,
        ).action()
        if action == MINE:
            self.minefield.cells.add(self.chart.place)
        is_sure = len(self.reckoning.hypotheses) == 1
        if self.radio and is_sure and (survey := self.radio.survey(self.chart, self.minefield.cells)):
            self.say(survey)
        return action

    def _take_in(self, percept: Percept) -> None:
        best, sent_back_from = self.reckoning.best, self.reckoning.sent_back_from
        if self.radio:
            self.radio.hear(self.heard, best, self.minefield.cells)
        self.chart = Chart(best, self.forward)
        self.lookout.update(percept, self.chart, sent_back_from)
        self.minefield.update(best.place, self.lookout.near, sent_back_from, planted=self._planted)
        if percept.they_have_flag:  # The thief got in, so the mine has most likely gone.
            self.minefield.due = True

    def _bid(self, radio: Radio, percept: Percept) -> None:
        if bid := radio.bid(self.duty.bid(percept, self.chart)):
            self.say(bid)
        # By now it has heard from everyone, unless the link is poor. If from nobody, custom holds.
        if self.reckoning.turn > 1 and (len(radio.bids) > 1 or self.duty.alone):
            self.duty.award(radio.rank(), len(radio.bids))
