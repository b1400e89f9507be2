"""The mediator: it holds the auctions, and every message passes through it."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind
from agentchess.core.actors.rounds import Rounds
from agentchess.risk.actions import Action, Attack, EndTurn, MoveIn, Pick, Place
from agentchess.risk.legality import objection
from agentchess.risk.minds.mars import messages as m
from agentchess.risk.minds.mars.bids import reach
from agentchess.risk.minds.mars.card_agent import CardAgent
from agentchess.risk.minds.mars.country import CountryAgent
from agentchess.risk.minds.mars.messages import Bid, Path
from agentchess.risk.minds.mars.parameters import Parameters
from agentchess.risk.minds.mars.report import Minutes
from agentchess.risk.minds.mars.transport import Transport, shortest_paths
from agentchess.risk.minds.mediator import Mediator
from agentchess.risk.minds.members import CountryMember, Hand
from agentchess.risk.percept import NOBODY, Percept, Phase


@dataclass
class Mars(Mediator, Parameters):
    """An agent in every country. Goals pass from neighbour to neighbour, and armies go to sealed bids."""

    writes_letters = True

    def recruit(self, me: CountryMember | Hand) -> MemberMind[Any]:
        return CountryAgent(me, self) if isinstance(me, CountryMember) else CardAgent(me, self)

    def _forget(self) -> None:
        self._values: dict[int, float] = {}
        self._attack: Attack | None = None

    def _decide(self, view: Percept) -> Rounds[list[Action]]:
        if view.phase is Phase.PICK:
            yield from self._survey(view)
            free = [each for each in view.countries_of(NOBODY) if each in self._values]
            return [Pick(max(free, key=self._values.__getitem__))] if free else []
        if view.phase in (Phase.SETUP, Phase.PLACE):
            return (yield from self._place(view))
        if view.phase is not Phase.FORTIFY and (orders := (yield from self._fight(view))):
            return orders
        return (yield from self._fortify(view))

    def _survey(self, view: Percept) -> Rounds[None]:
        """The enemy's countries pass goals on, until the goals are full."""
        strongest = max([view.armies[each] for each in view.mine()], default=0)
        replies = yield from self._ask_all(
            view.map.countries, m.Survey(view, reach(strongest - 1 + view.to_place))
        )
        self._values = {country: reply.value for country, reply in replies.items()}
        self._minutes, self._attack = Minutes("pick", self._values), None
        while told := sorted(
            {each for reply in replies.values() for each in reply.told} & self._values.keys()
        ):
            replies = yield from self._ask_all(told, m.PassOn())

    def _place(self, view: Percept) -> Rounds[list[Action]]:
        """One auction after another. A bid stands until it wins, or what it counts on has gone to another."""
        yield from self._survey(view)
        minutes = self._minutes = Minutes("placement", self._values)
        left, placed, goals = view.to_place, Counter[int](), dict[int, Path]()
        frontier = [each for each in view.mine() if view.enemies(each) and each in self._values]
        bids: dict[int, Bid] = {}
        questions: dict[int, Message] = dict.fromkeys(frontier, m.CallForBids(left, frozenset()))
        while True:
            replies = yield from self._ask(questions)
            for country in questions:
                bids.pop(country, None)
                if isinstance(reply := replies.get(country), Bid):
                    bids[country] = reply
                    minutes.hear(country, reply)
            if not bids:
                return [Place(country, armies) for country, armies in placed.items() if armies]
            winner = max(bids, key=lambda country: bids[country].rank)
            minutes.award(winner, bid := bids[winner])
            left -= bid.armies
            placed[winner] += bid.armies
            if bid.goal:
                goals[winner] = bid.goal
            claimed, taken = frozenset[int]().union(*goals.values()), set(bid.goal)
            stale = [
                each
                for each, old in bids.items()
                if each != winner and (old.armies > left or not taken.isdisjoint(old.goal))
            ]
            questions = {winner: m.Award(bid.armies, bid.goal, left, claimed)}
            questions |= dict.fromkeys(stale, m.CallForBids(left, claimed))

    def _fight(self, view: Percept) -> Rounds[list[Action]]:
        attack, self._attack = self._attack, None
        if view.conquest is not None:
            attack = Attack(view.conquest.source, view.conquest.target)
        if attack is not None and view.owners[attack.target] == view.seat:
            replies = yield from self._ask({attack.source: m.Conquered(view, attack.target)})
            if view.conquest is not None:
                return [MoveIn(replies[attack.source].armies if replies else view.conquest.most)]
        if not self._values:  # It takes over in mid-turn, so nobody has a goal yet.
            yield from self._place(view)
        eligible = [each for each in view.mine() if view.armies[each] > 1 and view.enemies(each)]
        replies = yield from self._ask_all(eligible, m.CallForAttacks(view))
        minutes = self._minutes = Minutes("attack", self._values)
        minutes.bids = {country: bid for country, bid in replies.items() if isinstance(bid, m.AttackBid)}
        needed = self.win_percentage if view.conquered else self.win_percentage_first
        winner = max(minutes.bids, key=lambda country: replies[country].chance, default=None)
        if winner is None or replies[winner].chance <= needed:
            return []
        minutes.award(winner, replies[winner])
        self._attack = Attack(winner, replies[winner].goal[0])
        return [self._attack]

    def _fortify(self, view: Percept) -> Rounds[list[Action]]:
        self._minutes = Minutes("fortify", self._values)
        transport = Transport(view)
        joined = [country for country, friends in transport.graph.items() if friends]
        spares = yield from self._ask_all(joined, m.AnySpare(view))
        for seller, spare in spares.items():
            if armies := min(spare.armies, transport.unmoved[seller]):
                yield from self._sell(view, transport, seller, armies, spares)
        if view.fortifying == "single":
            legal = [move for move in transport.moves if not objection(view, move)]
            return [max(legal, key=lambda move: move.armies) if legal else EndTurn()]
        return [*transport.moves, EndTurn()]

    def _sell(
        self, view: Percept, transport: Transport, seller: int, left: int, briefed: Container[int]
    ) -> Rounds[None]:
        """Auctions one country's spare armies within its cluster. It may bid for them itself."""
        assert self._minutes is not None
        paths = {
            each: path
            for each, path in shortest_paths(transport.graph, seller).items()
            if view.enemies(each) and each in briefed
        }
        arriving = {each: transport.arriving(path, left) for each, path in paths.items()}
        sold, bids = Counter[int](), dict[int, Bid]()
        garrisons = {each: transport.armies[each] - (left if each == seller else 0) for each in paths}
        asked = list(paths)
        while left:
            replies = yield from self._ask(
                {
                    each: m.ForSale(
                        seller,
                        left,
                        garrisons[each] + sold[each],
                        max(0, arriving[each] - sold[each]),
                        transport.steps(paths[each]),
                    )
                    for each in asked
                }
            )
            bids = {
                each: bid for each, bid in (bids | replies).items() if each in replies or each not in asked
            }
            if not bids:
                break
            for country, bid in replies.items():
                self._minutes.hear(country, bid)
            winner = max(bids, key=lambda country: bids[country].rank)
            self._minutes.award(winner, bids[winner])
            sold[winner] += bids[winner].armies
            left -= bids[winner].armies
            asked = [each for each, bid in bids.items() if each == winner or bid.armies > left]
        for buyer, armies in sold.items():
            if buyer != seller:
                transport.send(paths[buyer], armies)
