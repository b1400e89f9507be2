"""The protocol of every team: the agent whose turn it is gets its percept, and answers with its action."""

import pickle
import random
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, NamedTuple

from agentchess.core.actors.messages import Failed, Message
from agentchess.core.actors.mind import MemberMind, Members
from agentchess.core.actors.rounds import Rounds
from agentchess.core.plugins.agents import AgentsMind, consult
from agentchess.core.record import Seat
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.core.support.errors import Mistake
from agentchess.ctf.agent import Agent, Said
from agentchess.ctf.belief import Belief
from agentchess.ctf.grid import SIDES, WAIT, as_action
from agentchess.ctf.percept import Percept


def agent_name(seat: Seat) -> str:
    return f"{SIDES[seat % 2]}.agent-{seat // 2}"


class Runner(NamedTuple):
    """A member of a team."""

    name: str
    seat: Seat
    talks_to: tuple[str, ...] | None
    """Its teammates, or None if the match allows no talk."""

    def content(self) -> dict[str, Any]:
        return {"seat": self.seat}


@dataclass(frozen=True)
class Perceive(Message):
    phase = "act"

    percept: Percept
    seed: int = field(repr=False)
    explain: bool = field(repr=False)


@dataclass(frozen=True)
class Act(Message):
    action: str
    report: dict[str, Any] | None = field(repr=False)


class RunnerMind(MemberMind[Runner]):
    """Holds one agent, which it makes at its first turn, when the seed is known."""

    def __init__(self, me: Runner, hire: Callable[..., Agent]) -> None:
        super().__init__(me)
        self._hire = hire
        self._agent: Agent | None = None
        self._heard: list[Any] = []

    def read(self, sender: str, message: Message) -> None:
        self._heard.append(pickle.loads(message.data) if isinstance(message, Said) else message)

    def answer(self, question: Message) -> Act:
        assert isinstance(question, Perceive)
        if self._agent is None:
            dice = random.Random(f"{question.seed} {self.me.seat}")
            self._agent = self._hire(random=dice, may_talk=self.me.talks_to is not None)
        agent = self._agent
        agent.heard, self._heard = self._heard, []
        action = consult(agent.act, question.percept, read=as_action)
        for message in agent._take_said():
            for name in self.me.talks_to or ():
                self.send(name, message)
        return Act(action, _report(agent) if question.explain else None)


@dataclass
class Runners(AgentsMind):
    """The supervisor decides nothing. An agent that fails waits."""

    base = Agent
    methods: ClassVar = {"act": "self, percept", "believe": "self"}

    def recruit(self, me: Runner) -> RunnerMind:
        # Without talk, not even a variable of their file is shared between teammates.
        return RunnerMind(me, partial(self.hire, private=me.talks_to is None))

    def deliberate(self, members: Members[Runner], turn: Turn) -> Rounds[Choice]:
        runner = members.living[turn.seat // 2]
        question = Perceive(turn.percept, turn.seed, turn.explain)
        reply = (yield members.ask_each({runner: question}, optional=True))[runner]
        return Choice(WAIT) if isinstance(reply, Failed) else Choice(reply.action, reply.report)


def _report(agent: Agent) -> dict[str, Any] | None:
    """A mistake here costs no move, or a game would go differently when it is watched."""
    try:
        return consult(agent.believe, read=_as_report)
    except Mistake as mistake:
        return Belief(note=str(mistake)).to_report()


def _as_report(belief: object) -> dict[str, Any] | None:
    if belief is not None and not isinstance(belief, Belief):
        raise ValueError("a Belief")
    return None if belief is None else belief.to_report()
