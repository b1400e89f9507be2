"""The actor that leads a team: it keeps the roster, and runs its mind's deliberation."""

import time
from collections import defaultdict
from typing import Any, ClassVar

from agentchess.core.actors.coordinator import START_SECONDS, Coordinator
from agentchess.core.actors.layout import Layout
from agentchess.core.actors.mail import Mail
from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import Members, Recipe, TeamMind
from agentchess.core.actors.orders import Decide, Decided, Enlist, GameOver, Leaning, Muster, Roster
from agentchess.core.actors.questions import over_link
from agentchess.core.actors.rounds import Rounds


class Supervisor(Coordinator):
    members_class: ClassVar[type[Members[Any]]] = Members

    members: Members[Any]
    mind: TeamMind
    recipe: Recipe

    def protocol(self, request: Message) -> Rounds[Message]:
        match request:
            case Muster():
                return self.muster(request)
            case Decide(question, layout):
                self.mail.channel.begin(layout or self.layout())
                return self.decide(question)
            case GameOver():
                return self.conclude(request)
        raise TypeError(f"a supervisor does not take {type(request).__name__}")

    def layout(self) -> Layout:
        """Where the members stand, unless the listener has said."""
        return Layout()

    def briefing(self, name: str) -> Message:
        for member in self.members.living:
            if member.name == name:
                return Enlist(member, self.recipe)
        raise LookupError(f"the mind asked {name}, who is not a living member")

    def muster(self, order: Muster) -> Rounds[Roster]:
        if order.new_game:
            self.recipe, self.mind, self.mail = order.recipe, order.recipe(), Mail(order.link)
            self.members = self.members_class(self._lean, self.options.folder, self.mail)
        veterans = set() if order.afresh else {member.name for member in self.members.living}
        self.members.living = list(order.members)
        recruits = {
            member: Enlist(member, self.recipe) for member in order.members if member.name not in veterans
        }
        self.staff(
            kept=[each.name for each in order.members if each not in recruits],
            new=[each.name for each in recruits],
        )
        self.mail.serve([each.name for each in order.members], [each.name for each in recruits])
        yield self.members.ask_each(recruits, seconds=START_SECONDS)
        self.mind.mustered(self.members)
        return Roster(order.members)

    def decide(self, question: object) -> Rounds[Decided]:
        """Passes the mind's rounds on, and keeps account of their time."""
        phases: dict[str, float] = defaultdict(float)
        deliberation = over_link(self.mind.deliberate(self.members, question), self.mail.channel)
        lap = time.perf_counter()
        try:
            asking = next(deliberation)
            while True:
                replies = yield asking
                if replies:
                    began, lap = lap, time.perf_counter()
                    phases[asking.phase] += lap - began
                asking = deliberation.send(replies)
        except StopIteration as end:
            return Decided(end.value, dict(phases))
        finally:
            deliberation.close()

    def conclude(self, news: GameOver) -> Rounds[Roster]:
        yield from self.mind.finished(self.members, news.outcome, news.side) or ()
        return Roster(tuple(self.members.living))

    def _lean(self, answer: object) -> None:
        self.report(Leaning(answer))
