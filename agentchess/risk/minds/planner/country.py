"""The agent in one country. It searches for what its own armies could do, and bids that."""

import itertools

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind
from agentchess.risk.legality import destinations
from agentchess.risk.minds.mars.messages import NoBid
from agentchess.risk.minds.members import CountryMember
from agentchess.risk.minds.planner import messages as m
from agentchess.risk.minds.planner.outlook import Outlook, Position
from agentchess.risk.minds.planner.search import begin, begin_at, follow, search

MOST_DESTINATIONS = 12
LEAST_MOVE_GAIN = 0.01


class PlanningCountry(MemberMind[CountryMember]):
    def answer(self, question: Message) -> Message:
        match question:
            case m.CallForPlans():
                return self._offers(question.outlook, question.amounts)
            case m.CallToMarch():
                plan = search(question.outlook, begin(question.outlook, self.me.number))
                return m.PlanBid(plan) if plan.attacks else NoBid()
            case m.Taken():
                return self._go_on(question)
            case m.CallForMoves():
                return self._move(question.outlook)
            case m.CallForPicks():
                return self._pick(question.outlook)
        raise TypeError(f"a country does not answer {type(question).__name__}")

    def _pick(self, outlook: Outlook) -> m.PickBid:
        here = self.me.number
        position = Position(outlook.now.pressure.copy(), outlook.now.armies.copy())
        position.pressure[here], position.armies[here] = 0.0, 1
        return m.PickBid(outlook.gain(position, [here, *outlook.view.friends(here)]))

    def _offers(self, outlook: Outlook, amounts: tuple[int, ...]) -> m.Offers:
        """It searches with all the armies, and sees how far fewer would get on the same way."""
        starts = [begin(outlook, self.me.number, armies) for armies in amounts]
        boldest = search(outlook, starts[-1])
        plans = [*(follow(outlook, start, boldest.attacks) for start in starts[:-1]), boldest]
        defences = [m.Offer(lots, start.plan) for lots, start in enumerate(starts) if lots]
        return m.Offers(
            (*defences, *(m.Offer(lots, plan) for lots, plan in enumerate(plans) if plan.attacks))
        )

    def _go_on(self, news: m.Taken) -> m.GoOn:
        outlook, here, there = news.outlook, self.me.number, news.country
        least = outlook.view.armies[there]
        most = outlook.view.conquest.most if outlook.view.conquest else least
        choices = []
        for armies in dict.fromkeys([most, (least + 3 * most) // 4, (least + most) // 2, least]):
            start = begin_at(outlook, outlook.now.moved(here, there, armies - least), there, here)
            choices.append(m.GoOn(armies, follow(outlook, start, news.rest)))
        return max(choices, key=lambda choice: choice.plan.gain)

    def _move(self, outlook: Outlook) -> Message:
        """Its best move towards the front, or along it."""
        view, here, depths = outlook.view, self.me.number, outlook.depths
        spare, bids = view.movable(here), []
        nearer = 1 if view.fortifying == "chain" else max(depths[here], 1)
        targets = (each for each in destinations(view, here) if depths[each] < nearer)
        for target in itertools.islice(targets, MOST_DESTINATIONS):
            for armies in dict.fromkeys(
                [spare] if depths[target] else [spare, -(-spare // 2), -(-spare // 4)]
            ):
                gain = outlook.gain(outlook.now.moved(here, target, armies), (here, target))
                gain += outlook.weights.rally * armies if depths[here] else 0.0
                if gain > LEAST_MOVE_GAIN:
                    bids.append(m.MoveBid(target, armies, gain))
        return max(bids, key=lambda bid: bid.gain) if bids else NoBid()
