"""The planner's mediator. It searches nothing on the board: it only chooses among the countries' bids."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from agentchess.core.actors.mind import MemberMind
from agentchess.core.actors.rounds import Rounds
from agentchess.risk.actions import Action, Attack, EndTurn, Fortify, MoveIn, Pick, Place
from agentchess.risk.minds.mars.card_agent import CardAgent
from agentchess.risk.minds.mars.messages import Bid
from agentchess.risk.minds.mars.parameters import Parameters
from agentchess.risk.minds.mars.report import Minutes
from agentchess.risk.minds.mediator import Mediator
from agentchess.risk.minds.members import CountryMember, Hand
from agentchess.risk.minds.planner import messages as m
from agentchess.risk.minds.planner.combinations import best_combination
from agentchess.risk.minds.planner.country import PlanningCountry
from agentchess.risk.minds.planner.outlook import Outlook
from agentchess.risk.minds.planner.search import Plan
from agentchess.risk.minds.planner.weights import Weights
from agentchess.risk.percept import NOBODY, Percept, Phase


@dataclass
class Planner(Mediator, Weights):
    """Each country bids plans for the whole turn, and the mediator finds the best combination."""

    def __post_init__(self) -> None:
        super().__post_init__()
        # A copy that can be sent, without the mediator's own state.
        self._weights = Weights(**{each.name: getattr(self, each.name) for each in fields(Weights)})

    def recruit(self, me: CountryMember | Hand) -> MemberMind[Any]:
        return PlanningCountry(me) if isinstance(me, CountryMember) else CardAgent(me, Parameters())

    def _forget(self) -> None:
        self._attacks: tuple[Attack, ...] = ()
        """The plan that is being carried out, from the attack that was ordered last."""
        self._silent: set[int] = set()
        """Those that had no bid, and are not asked again until something changes next to them."""

    def _decide(self, view: Percept) -> Rounds[list[Action]]:
        outlook = Outlook(view, self._weights)
        if view.phase is Phase.PICK:
            return (yield from self._pick(outlook))
        if view.phase in (Phase.SETUP, Phase.PLACE):
            self._forget()
            return (yield from self._place(outlook))
        if view.phase is not Phase.FORTIFY:
            if orders := (yield from self._go_on(outlook)) or (yield from self._march(outlook)):
                return orders
            self._forget()
        return (yield from self._fortify(outlook))

    def _open(self, auction: str, outlook: Outlook) -> Minutes:
        shown = outlook.view.map.countries if self._explain else ()
        self._minutes = Minutes(auction, {country: outlook.value(country) for country in shown})
        return self._minutes

    def _pick(self, outlook: Outlook) -> Rounds[list[Action]]:
        bids = yield from self._ask_all(outlook.view.countries_of(NOBODY), m.CallForPicks(outlook))
        self._minutes = Minutes("pick", {country: bid.gain for country, bid in bids.items()})
        return [Pick(max(bids, key=lambda country: bids[country].gain))] if bids else []

    def _place(self, outlook: Outlook) -> Rounds[list[Action]]:
        armies = outlook.view.to_place
        lots = min(armies, self.lots)
        amounts = tuple(armies * each // lots for each in range(lots + 1))
        replies = yield from self._ask_all(outlook.front, m.CallForPlans(outlook, amounts))
        if not (offers := {country: reply.offers for country, reply in replies.items()}):
            return []
        winners = best_combination(offers, lots, outlook.rivals.card, self.beam).winners
        placed = {country: amounts[offer.lots] for country, offer in winners if offer.lots}
        placed[next(iter(placed))] += armies - sum(placed.values())
        minutes = self._open("placement", outlook)
        for country, made in offers.items() if self._explain else ():
            best = max(made, key=lambda offer: offer.plan.gain)
            minutes.hear(country, _offered(outlook, country, best.plan, amounts[best.lots]))
        for country, offer in winners:
            minutes.award(country, _offered(outlook, country, offer.plan, placed.get(country, 0)))
        return [Place(*each) for each in placed.items()]

    def _march(self, outlook: Outlook) -> Rounds[list[Action]]:
        """The best plan goes first. When it is over, the others are bid afresh."""
        able = [each for each in outlook.front if outlook.view.armies[each] > 1]
        bids = yield from self._bids(able, m.CallToMarch(outlook))
        winner = max(bids, key=lambda country: bids[country].plan.gain, default=None)
        if winner is None or bids[winner].plan.gain <= self.least_gain:
            return []
        minutes = self._open("attack", outlook)
        for country, bid in bids.items():
            minutes.hear(country, _marching(bid.plan))
        minutes.award(winner, _marching(bids[winner].plan))
        return self._carry_out(bids[winner].plan, outlook.view)

    def _go_on(self, outlook: Outlook) -> Rounds[list[Action]]:
        """After a conquest, the conqueror says how many move in, and how much of the plan still holds."""
        view, attacks, self._attacks = outlook.view, self._attacks, ()
        if view.conquest is not None and not attacks:  # It takes over in mid-turn.
            attacks = (Attack(view.conquest.source, view.conquest.target),)
        if not attacks or view.owners[attacks[0].target] != view.seat:
            return []
        source, target = attacks[0].source, attacks[0].target
        replies = yield from self._ask({source: m.Taken(outlook, target, attacks[1:])})
        if (reply := replies.get(source)) is None:
            return [MoveIn(view.conquest.most)] if view.conquest else []
        orders: list[Action] = [MoveIn(reply.armies)] if view.conquest else []
        if reply.plan.attacks:
            self._open("attack", outlook).award(reply.plan.attacks[0].source, _marching(reply.plan))
            orders += self._carry_out(reply.plan, view)
        return orders

    def _carry_out(self, plan: Plan, view: Percept) -> list[Action]:
        self._attacks, target = plan.attacks, plan.attacks[0].target
        self._silent -= {target, *view.map.neighbours[target]}
        return [plan.attacks[0]]

    def _fortify(self, outlook: Outlook) -> Rounds[list[Action]]:
        """The best moves win, as long as no two touch the same country. Then the others are bid afresh."""
        view = outlook.view
        able = [each for each in outlook.mine if view.movable(each) and view.friends(each)]
        bids = yield from self._bids(able, m.CallForMoves(outlook))
        if not bids:
            return [EndTurn()]
        minutes, touched, moves = self._open("fortify", outlook), set[int](), list[Action]()
        for source, bid in sorted(bids.items(), key=lambda each: -each[1].gain):
            chance = outlook.safety(bid.target, view.armies[bid.target] + bid.armies)
            minutes.hear(source, shown := Bid(bid.gain, bid.armies, "defence", (bid.target,), chance))
            if touched.isdisjoint((source, bid.target)) and not (moves and view.fortifying == "single"):
                touched |= {source, bid.target}
                moves.append(Fortify(source, bid.target, bid.armies))
                minutes.award(source, shown)
        self._silent -= touched
        return moves

    def _bids(self, countries: Iterable[int], call: m.Call) -> Rounds[dict[int, Any]]:
        replies = yield from self._ask_all([each for each in countries if each not in self._silent], call)
        bids = {country: bid for country, bid in replies.items() if isinstance(bid, m.PlanBid | m.MoveBid)}
        self._silent |= replies.keys() - bids.keys()
        return bids


def _offered(outlook: Outlook, country: int, plan: Plan, armies: int) -> Bid:
    if plan.attacks:
        return Bid(plan.gain, armies, "offence", plan.goal, plan.chance)
    return Bid(
        plan.gain, armies, "defence", (), outlook.safety(country, outlook.view.armies[country] + armies)
    )


def _marching(plan: Plan) -> Bid:
    return Bid(plan.gain, 0, "attack", plan.goal, plan.chance)
