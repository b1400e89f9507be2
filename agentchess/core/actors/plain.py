"""A team without actors: the same mind, with its members called in a plain loop. It is a yardstick."""

from collections.abc import Iterable
from typing import Any

from agentchess.core.actors.link import Link, Mail
from agentchess.core.actors.member import failure
from agentchess.core.actors.messages import Erred, Letter, Message, Replaced, unpack
from agentchess.core.actors.mind import Identity, MemberMind, Members, Recipe
from agentchess.core.actors.orders import Decided
from agentchess.core.actors.rounds import Round, Rounds
from agentchess.core.support.errors import Mistake

PLAIN = "plain"
"""Stands for the kind of actors."""


class PlainTeam:
    """It has no deadlines, and replaces nobody."""

    def __init__(self, recipe: Recipe, link: Link) -> None:
        self._recipe, self._mind, self._mail = recipe, recipe(), Mail(link)
        self._members: Members[Any] = Members(lambda answer: None, None)
        self._minds: dict[str, MemberMind[Any]] = {}
        self.messages = 0
        self.replaced: list[Replaced] = []
        self.erred: list[Erred] = []

    def enlist(self, members: Iterable[Identity]) -> None:
        if (roster := list(members)) == self._members.living:
            return
        self._members.living, veterans = roster, self._minds
        self._minds = {each.name: veterans.get(each.name) or self._recipe().recruit(each) for each in roster}
        for name in veterans.keys() ^ self._minds.keys():
            self._mail.discard(name)
        if recruits := [name for name in self._minds if name not in veterans]:
            self._mail.post([letter for name in recruits for letter in self._letters(name)])
        self._mind.mustered(self._members)

    def decide(self, members: Iterable[Identity], question: object) -> Decided:
        self.enlist(members)
        return Decided(self._run(self._mind.deliberate(self._members, question)), {})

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
        letters: list[Letter] = []
        for member, question in asking.questions.items():
            mind = self._minds[member.name]
            for letter in self._mail.collect(member.name):
                mind.read(letter.sender, unpack(letter.parcel))
            try:
                replies[member] = mind.answer(question)
            except Mistake as error:
                if not asking.optional:
                    raise
                replies[member] = failure(error)
            letters += self._letters(member.name)
        if replies:
            self._mail.post(letters)
        return replies

    def _letters(self, name: str) -> list[Letter]:
        return [Letter(name, to, message) for to, message in self._minds[name].take_outbox()]
