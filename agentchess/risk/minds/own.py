"""One's own country agent: a class with one method, whose bids are sealed and whose best is played."""

import math
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, Members
from agentchess.core.actors.rounds import Rounds
from agentchess.core.plugins.agents import AgentsMind, consult
from agentchess.core.plugins.conference import (
    TALK_METHODS,
    Confer,
    Deliver,
    Done,
    Host,
    any_writes,
    conference,
)
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.risk.actions import Action, Attack, Trade, write_action
from agentchess.risk.cards import best_set
from agentchess.risk.legality import objection
from agentchess.risk.minds.agent import Country, CountryAgent
from agentchess.risk.minds.default import by_default
from agentchess.risk.minds.members import CountryMember, Hand
from agentchess.risk.percept import NOBODY, Percept, Phase


@dataclass(frozen=True)
class CallForActions(Message):
    phase = "auction"

    view: Percept = field(repr=False)


@dataclass(frozen=True)
class Proposal(Message):
    price: float = 0.0
    action: Action | None = None


class Bidder(Host[Any]):
    def __init__(self, me: CountryMember | Hand, agent: CountryAgent | None) -> None:
        super().__init__(me)
        self.agent = agent

    def answer(self, question: Message) -> Message:
        if isinstance(question, Confer):
            consult(self.agent.confer, Country(question.view, self.me.number), question.view)
        if isinstance(question, Confer | Deliver):
            return Done()
        assert isinstance(question, CallForActions)
        view = question.view
        if self.agent is None:
            cards = best_set(view.cards, view.mine())
            return Proposal(0.0, Trade(cards) if cards else None)
        return consult(self.agent.bid, Country(view, self.me.number), view, read=partial(_proposal, view))


def _proposal(view: Percept, said: Any) -> Proposal:
    if said is None:
        return Proposal()
    if not (isinstance(said, tuple | list) and len(said) == 2 and isinstance(said[1], Action)):
        raise ValueError("None or (price, action)")
    if isinstance(said[0], str) or not math.isfinite(said[0]):
        raise ValueError("a finite price")
    if cause := objection(view, said[1]):
        raise ValueError(f"a legal action: {cause}")
    return Proposal(float(said[0]), said[1])


@dataclass
class Own(AgentsMind):
    base = CountryAgent
    methods: ClassVar = {"bid": "self, country, view", "confer": "self, country, view"} | TALK_METHODS

    def recruit(self, me: CountryMember | Hand) -> MemberMind[Any]:
        return Bidder(me, self.hire(address=me.name) if isinstance(me, CountryMember) else None)

    def deliberate(self, members: Members[Any], turn: Turn) -> Rounds[Action | Choice]:
        view: Percept = turn.percept
        *countries, hand = members.living
        call = CallForActions(view)
        if view.phase is Phase.PLACE and len(view.cards) > 2:
            reply = (yield members.ask_each({hand: call}, partial=True)).get(hand, Proposal())
            trade: Action | None = reply.action
            if trade is not None or view.must_trade:
                return trade or by_default(view)
        conferring = countries if any_writes(self.agents, CountryAgent, "confer") else []
        openings = dict.fromkeys(conferring, Confer(view, turn.seed))
        yield from conference(members, openings, self.talk_rounds, turn.seed)
        asked = [view.conquest.source] if view.conquest else view.countries_of(NOBODY) or view.mine()
        replies = yield members.ask_each({countries[each]: call for each in asked}, optional=True)
        bids = {
            agent.number: bid for agent, bid in replies.items() if isinstance(bid, Proposal) and bid.action
        }
        if not bids:
            return Choice(by_default(view), by_default=True)
        winner = max(bids, key=lambda country: bids[country].price)
        return Choice(bids[winner].action, _report(view, bids, winner) if turn.explain else None)


def _report(view: Percept, bids: dict[int, Proposal], winner: int) -> dict[str, Any]:
    keys = view.map.keys
    countries = {
        keys[country]: {
            "bid": bid.price,
            "kind": write_action(view.map, bid.action).split()[0],
            "goal": [keys[bid.action.target]] if isinstance(bid.action, Attack) else [],
        }
        for country, bid in bids.items()
        if bid.action
    }
    winners = [{"country": keys[winner]} | countries[keys[winner]]]
    return {"auction": view.phase.value, "countries": countries, "winners": winners}
