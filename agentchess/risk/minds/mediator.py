"""What the supervisors of the built-in teams share. One auction can settle several actions."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import Members, TeamMind
from agentchess.core.actors.questions import Unanswered
from agentchess.core.actors.rounds import Rounds
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.risk.actions import Action, Trade
from agentchess.risk.legality import objection
from agentchess.risk.minds.mars.messages import AnySet
from agentchess.risk.minds.mars.report import Minutes
from agentchess.risk.percept import Percept, Phase


@dataclass
class Mediator(TeamMind):
    def __post_init__(self) -> None:
        self._orders: deque[Action] = deque()
        """What the last auctions decided, and is yet to be played."""
        self._step = -1
        self._minutes: Minutes | None = None
        self._forget()

    def deliberate(self, members: Members[Any], turn: Turn) -> Rounds[Action | Choice | Unanswered]:
        view: Percept = turn.percept
        self._members, self._minutes, self._explain = members, None, turn.explain
        if view.step != self._step or (self._orders and objection(view, self._orders[0])):
            self._orders.clear()  # Others have acted since.
            self._forget()
        if not self._orders:
            self._orders += yield from self._trade(view)
        if not self._orders and not view.must_trade:
            self._orders += yield from self._decide(view)
        if not self._orders:
            return Unanswered()
        self._step, action = view.step + 1, self._orders.popleft()
        return Choice(action, self._minutes.report(view.map)) if turn.explain and self._minutes else action

    def _forget(self) -> None:
        """Drops what it knows of the turn so far."""
        raise NotImplementedError

    def _decide(self, view: Percept) -> Rounds[list[Action]]:
        """No action, if the link has lost the replies that one needs."""
        raise NotImplementedError

    def _trade(self, view: Percept) -> Rounds[list[Action]]:
        if view.phase is Phase.PLACE and len(view.cards) > 2:
            hand = self._members.living[-1]
            replies = yield self._members.ask_each({hand: AnySet(view)}, partial=True)
            return [Trade(reply.cards) for reply in replies.values() if reply.cards]
        return []

    def _ask(self, questions: Mapping[int, Message]) -> Rounds[dict[int, Any]]:
        """A round, by the countries' numbers. A reply that the link loses is left out."""
        agents = self._members.living
        addressed = {agents[each]: asked for each, asked in questions.items()}
        replies = yield self._members.ask_each(addressed, partial=True)
        return {agent.number: reply for agent, reply in replies.items()}

    def _ask_all(self, countries: Iterable[int], question: Message) -> Rounds[dict[int, Any]]:
        return self._ask(dict.fromkeys(countries, question))
