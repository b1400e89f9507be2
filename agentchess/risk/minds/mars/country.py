"""The agent in one country. In an enemy's it spreads goals, and in one of ours it bids."""

import heapq
from functools import partial

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind
from agentchess.core.actors.talk import Letter
from agentchess.risk.minds.mars import messages as m
from agentchess.risk.minds.mars.bids import Prospects, defensive_bid, hold_chance, reach
from agentchess.risk.minds.mars.messages import Bid, Goal, Path
from agentchess.risk.minds.mars.parameters import Parameters
from agentchess.risk.minds.mars.value import threat_to, value_of
from agentchess.risk.minds.members import CountryMember
from agentchess.risk.percept import NOBODY, Percept
from agentchess.risk.tables import win_chance

MOST_GOALS = 500
"""In one letter. On a map with many borders there would be millions."""


class CountryAgent(MemberMind[CountryMember]):
    view: Percept

    def __init__(self, me: CountryMember, weights: Parameters) -> None:
        super().__init__(me)
        self.weights, self.here = weights, me.number
        self.goals: list[Goal] = []
        """What the neighbours have told it."""
        self.goal: Path = ()
        """The one that it pursues."""
        self._prospects: Prospects | None = None
        self._won = 0
        self._surveyed = -1

    def read(self, letter: Letter) -> None:
        if isinstance(message := letter.content, m.Goals):
            if message.step == self._surveyed:
                self.goals += message.goals
        elif isinstance(message, m.Handover):
            self.goal = message.goal

    def answer(self, question: Message) -> Message:
        if isinstance(question, m.Briefing):
            self.view = question.view
        match question:
            case m.PassOn():
                goals, self.goals = self._extended(self.goals), []
                return m.PassedOn(len(goals), self._tell(goals))
            case m.Survey():
                return self._survey(question.reach)
            case m.CallForBids():
                return self._bid(question.armies, question.claimed)
            case m.Award():
                self._won += question.won
                self.goal = question.goal or self.goal
                return self._bid(question.armies, question.claimed)
            case m.CallForAttacks():
                return self._attack_bid()
            case m.Conquered():
                return self._hand_over(question.country)
            case m.AnySpare():
                self._look()
                return m.Spare(self._spare())
            case m.ForSale():
                return self._bid_for_spare(question)
        raise TypeError(f"a country does not answer {type(question).__name__}")

    def _look(self) -> None:
        self.value, self.threat = (
            value_of(self.here, self.view, self.weights),
            threat_to(self.here, self.view),
        )

    # Goals

    def _survey(self, furthest: int) -> m.Value:
        self._look()
        self.goals, self.goal, self._prospects, self._won, self._reach = [], (), None, 0, furthest
        view, here = self.view, self.here
        self._surveyed = view.step
        if view.owners[here] == view.seat or NOBODY in view.owners:
            return m.Value(self.value)
        armies = view.armies[here]
        goal = Goal((here,), (armies,), armies + 1, self.value, self.threat)
        return m.Value(self.value, self._tell(self._with_kills([goal]) if goal.cost <= furthest else []))

    def _extended(self, goals: list[Goal]) -> list[Goal]:
        """Each with this country in front."""
        here, value, armies = self.here, self.value, self.view.armies[self.here]
        head, guard, most = (here,), (armies,), self._reach - armies - 1
        near = self.view.map.neighbours[here]
        return self._with_kills(
            [
                Goal(
                    head + path,
                    guard + defenders,
                    cost + armies + 1,
                    worth + value,
                    threat - (armies - 1 if path[-1] in near else 0),
                )
                for path, defenders, cost, worth, threat in goals
                if cost <= most and here not in path
            ]
        )

    def _with_kills(self, goals: list[Goal]) -> list[Goal]:
        """A goal is worth more if it now takes all the countries of this one's owner."""
        view, weights, owner = self.view, self.weights, self.view.owners[self.here]
        if view.owners.count(owner) > weights.goal_length:
            return goals
        last = set(view.countries_of(owner))
        bonus = weights.kill_eliminate_bonus + weights.kill_card_value * view.hands[owner]
        return [
            goal._replace(worth=goal.worth + bonus) if last.issubset(goal.path) else goal for goal in goals
        ]

    def _tell(self, goals: list[Goal]) -> Path:
        """Returns the neighbours that are to pass them on."""
        if not goals:
            return ()
        if len(goals) > MOST_GOALS:
            goals = heapq.nlargest(MOST_GOALS, goals, key=lambda goal: goal.worth / goal.cost)
        view, letter = self.view, m.Goals(goals, self._surveyed)
        room = self.weights.goal_length - max(map(len, [goal.path for goal in goals]))
        enemies = view.enemies(self.here) if room else []
        if room == 1:  # Its goals will be full, and of use only to countries of ours.
            enemies = [each for each in enemies if view.friends(each)]
        for each in view.friends(self.here) + enemies:
            self._write(each, letter)
        return tuple(enemies)

    def _write(self, country: int, letter: Message) -> None:
        self.tell(f"{self.me.name.partition('.')[0]}.{self.view.map.keys[country]}", letter)

    # Placing

    def _bid(self, offered: int, claimed: frozenset[int]) -> Message:
        armies = self.view.armies[self.here]
        if self.goals:
            most = reach(armies - 1 + offered)
            goals, self.goals = [goal for goal in self.goals if goal.cost <= most and goal.worth > 0], []
            self._prospects = (
                Prospects(goals, armies - 1, self._won + offered, self.weights) if goals else None
            )
        bids = [defensive_bid(self.value, armies + self._won, self.threat, offered, self.weights)]
        if prospects := self._prospects:
            prospects.avoid(claimed.difference(self.goal))
            bids.append(prospects.bid(self._won, offered, has_goal=bool(self.goal)))
        if any(bids):
            return max(filter(None, bids), key=lambda bid: bid.price)
        if not offered:
            return m.NoBid()
        return (prospects and prospects.surplus(self._won, offered)) or Bid(0.0, offered, "surplus")

    # Attacking

    def _attack_bid(self) -> Message:
        view = self.view
        if not self.goal or view.owners[self.goal[0]] == view.seat:
            return m.NoBid()
        return m.AttackBid(win_chance(view.armies[self.here] - 1, view.armies[self.goal[0]]), self.goal)

    def _hand_over(self, country: int) -> m.Advance:
        view, rest, self.goal = self.view, self.goal[1:], ()
        if rest:
            self._write(country, m.Handover(rest))
        if view.conquest is None:
            return m.Advance(view.armies[country])
        least, most = view.conquest.least, view.conquest.most
        if rest:
            return m.Advance(most)
        # At the end of a goal, the two countries share the armies by the enemies that they face.
        behind, ahead = (sum(view.armies[each] for each in view.enemies(c)) for c in (self.here, country))
        share = ahead / (ahead + behind) if behind else 1.0
        return m.Advance(max(least, min(most, round(share * (most + 1)))))

    # Fortifying

    def _spare(self) -> int:
        """All if it has no enemy, none at a gate of its continent, and else what it can safely lose."""
        view, here = self.view, self.here
        if not view.enemies(here):
            return view.movable(here)
        if here in view.map.continent_of[here].borders:
            return 0
        needed, safe = 1, self.weights.win_percentage_overkill
        while needed < view.armies[here] and hold_chance(needed, self.threat) < safe:
            needed += 1
        return min(view.armies[here] - needed, view.movable(here))

    def _bid_for_spare(self, sale: m.ForSale) -> Bid:
        cost = partial(self._transport_cost, sale)
        bid = defensive_bid(self.value, sale.garrison, self.threat, sale.armies, self.weights, cost)
        return bid or Bid(self.value / cost(sale.armies), sale.armies, "surplus")

    def _transport_cost(self, sale: m.ForSale, armies: int) -> float:
        """Each army costs 1 for each step. One that does not arrive costs more for those still to go."""
        stranded = max(0, armies - sale.arriving)
        return armies * max(sale.steps, 1) + stranded * self.weights.fortify_transport_cost * (sale.steps - 1)
