"""A team without actors: the same mind, with its members called in a plain loop. It is a yardstick."""

from collections.abc import Iterable
from typing import Any

from agentchess.core.actors.layout import Layout
from agentchess.core.actors.mail import Mail
from agentchess.core.actors.member import failure
from agentchess.core.actors.messages import Erred, Message, Posted, Replaced
from agentchess.core.actors.mind import Identity, MemberMind, Members, Recipe
from agentchess.core.actors.orders import Decided
from agentchess.core.actors.questions import over_link
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.support.errors import Mistake

PLAIN = "plain"
"""Stands for the kind of actors."""


class PlainTeam:
    """It has no deadlines, and replaces nobody."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self._recipe, self._mind = recipe, recipe()
        self._mail = Mail(self._mind.make_link(seed))
        self._members: Members[Any] = Members(lambda answer: None, None, self._mail)
        self._minds: dict[str, MemberMind[Any]] = {}
        self.messages = 0
        self.replaced: list[Replaced] = []
        self.erred: list[Erred] = []

    def enlist(self, members: Iterable[Identity]) -> None:
        if (roster := list(members)) == self._members.living:
            return
        self._members.living, veterans = roster, self._minds
        self._minds = {each.name: veterans.get(each.name) or self._recipe().recruit(each) for each in roster}
        self._mail.serve(self._minds)
        if recruits := [name for name in self._minds if name not in veterans]:
            self._mail.post([letter for name in recruits for letter in self._minds[name]._take_outbox()])
        self._mind.mustered(self._members)

    def decide(
        self, members: Iterable[Identity], question: object, *, layout: Layout | None = None
    ) -> Decided:
        self.enlist(members)
        channel = self._mail.channel
        channel.begin(layout or Layout())
        return Decided(self._run(over_link(self._mind.deliberate(self._members, question), channel)), {})

    def conclude(self, outcome: object, side: int) -> None:
        if (rounds := self._mind.finished(self._members, outcome, side)) is not None:
            self._run(rounds)

    def _run(self, rounds: Rounds[Any]) -> Any:
        try:
            asking = next(rounds)
            while True:
                asking = rounds.send(self._ask(asking))
        except StopIteration as end:
            return end.value

    def _ask(self, asking: Round) -> dict[Any, Message]:
        replies: dict[Any, Message] = {}
        letters: list[Posted] = []
        for member, question in asking.questions.items():
            mind = self._minds[member.name]
            try:
                mind._open_mail(self._mail.collect(member.name))
                replies[member] = mind.answer(question)
                letters += mind._take_outbox()
            except Mistake as error:
                if not asking.optional:
                    raise
                replies[member] = failure(error)
        if replies:
            self._mail.post(letters)
        return replies
