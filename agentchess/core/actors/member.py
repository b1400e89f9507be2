"""The actor of one member of a team: a piece, a country or a runner."""

from functools import partial
from typing import Any

from thespian.actors import ActorAddress, ActorExitRequest

from agentchess.core.actors.messages import (
    CRASH,
    HANG,
    ILLEGAL,
    Envelope,
    Failed,
    Message,
    Posted,
    pack,
    unpack,
)
from agentchess.core.actors.mind import MemberMind, is_built_in
from agentchess.core.actors.orders import Enlist, Standing
from agentchess.core.actors.thread import Watchdog
from agentchess.core.actors.traced import TracedActor
from agentchess.core.support.errors import Hang, Mistake, Nonsense
from agentchess.core.support.mistakes import describe


class Member(TracedActor):
    """Gives one reply to each question, and leaves the thinking to its mind."""

    mind: MemberMind[Any]

    def __init__(self) -> None:
        super().__init__()
        self._watched = False
        self._watchdog = Watchdog()
        """For a member in a process of its own, where only it can see on which line its agent hangs."""

    def answer(self, question: Message) -> Message:
        answer = self.mind.answer(question)
        if not isinstance(answer, Message):
            asked, mind = type(question).__name__, type(self.mind).__name__
            raise TypeError(f"{mind} answered {asked} with {type(answer).__name__}, which is not a Message")
        return answer

    def receive(self, envelope: Envelope, sender: ActorAddress) -> None:
        # Left to Thespian, a handler that raises is run again and its error is only logged.
        try:
            question = unpack(envelope.parcel)
            if isinstance(question, Enlist):
                team_mind = question.recipe()
                self._watched = not is_built_in(team_mind)
                work = partial(self._enlist, partial(team_mind.recruit, question.me))
            elif envelope.mail:
                work = partial(self._read_and_answer, envelope.mail, question)
            else:
                work = partial(self.answer, question)
            if self._watched:
                watchdog = self.options.watchdog or self._watchdog
                answer = watchdog.call(work, envelope.seconds, self.options.deadline)
            else:
                answer = work()
            letters = self.mind._take_outbox()
            self.reply(answer, envelope, sender, self._packed(letters) if letters else ())
        except (Exception, SystemExit) as error:
            self.reply(failure(error), envelope, sender)
        else:
            if answer.last_words:
                self.send(self.myAddress, ActorExitRequest())

    def notice(self, event: Any) -> None:
        if isinstance(event, ActorExitRequest):
            # Thespian keeps an actor in a cycle, and a mind's tables should not wait for the collector.
            self.__dict__.pop("mind", None)

    def _enlist(self, recruit: "partial[MemberMind[Any]]") -> Message:
        self.mind = recruit()
        return Standing(self.mind.me)

    def _read_and_answer(self, mail: tuple[Posted, ...], question: Message) -> Message:
        self.mind._open_mail(mail)
        return self.answer(question)

    def _packed(self, letters: list[Posted]) -> tuple[Posted, ...]:
        if self.options.inline:
            return tuple(letters)
        return tuple(each._replace(parcel=pack(unpack(each.parcel), self.options)) for each in letters)


def failure(error: BaseException) -> Failed:
    kind = HANG if isinstance(error, Hang) else ILLEGAL if isinstance(error, Nonsense) else CRASH
    return Failed(describe(error), kind, lives=isinstance(error, Mistake))
