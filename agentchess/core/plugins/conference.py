"""The rounds in which users' agents talk to each other, before they are asked to choose."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.actors.messages import Message, Posted
from agentchess.core.actors.mind import Me, MemberMind, Members
from agentchess.core.actors.rounds import Rounds
from agentchess.core.actors.talk import Letter, Talker, wrapped
from agentchess.core.plugins.agents import consult

TALK_METHODS = {"read": "self, letter", "respond": "self, letter"}


@dataclass(frozen=True)
class Confer(Message):
    """The turn begins: say what you have to say."""

    phase = "talk"

    view: Any = field(repr=False)
    seed: int = field(repr=False)


@dataclass(frozen=True)
class Deliver(Message):
    """To a member whose letters have arrived, so that it reads them now."""

    phase = "talk"
    on_link = False

    seed: int = field(repr=False)


@dataclass(frozen=True)
class Done(Message):
    pass


def conference(
    members: Members[Any], calls: Mapping[Any, Confer], rounds: int, seed: int, *, optional: bool = True
) -> Rounds[None]:
    """It ends early when no letter is on its way. Later ones wait for their receivers' next question."""
    if calls:
        yield members.ask_each(calls, optional=optional, partial=True)
    mail, deliver = members.mail, Deliver(seed)
    for _ in range(rounds):
        if mail.is_empty:
            return
        if readers := [each for each in members.living if mail.waits_for(each.name)]:
            yield members.ask_each(dict.fromkeys(readers, deliver), optional=optional)
        else:
            mail.post()


def any_writes(agents: Iterable[type], base: type, *methods: str) -> bool:
    """Whether any of a user's classes has its own version of one of these methods."""
    return any(getattr(each, name) is not getattr(base, name) for each in agents for name in methods)


class Host(MemberMind[Me]):
    """A member that holds a user's agent, and passes on its letters."""

    agent: Any = None

    def read(self, letter: Letter) -> None:
        if self.agent is not None:
            consult(self.agent.read, letter)

    def respond(self, letter: Letter) -> Any:
        return None if self.agent is None else consult(self.agent.respond, letter, read=_sendable)

    def _take_outbox(self) -> list[Posted]:
        own = super()._take_outbox()
        return own + self.agent._take_outbox() if isinstance(self.agent, Talker) else own


def _sendable(reply: object) -> Message | None:
    try:
        return None if reply is None else wrapped(reply)
    except Exception:  # Pickling runs the user's own code, and may raise anything.
        raise ValueError("a value that can be pickled") from None
