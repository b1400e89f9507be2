"""The protocol of every team: the agent whose turn it is gets its percept, and answers with its action."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, NamedTuple

from agentchess.core.actors.layout import SUPERVISOR, Layout
from agentchess.core.actors.messages import Failed, Message, Posted
from agentchess.core.actors.mind import TRY_QUESTIONS, Members, link_on
from agentchess.core.actors.rounds import Rounds
from agentchess.core.actors.talk import Letter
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
from agentchess.core.record import Seat
from agentchess.core.referee.players.mind import Choice, Turn
from agentchess.core.support.errors import InputError, Mistake
from agentchess.ctf.agent import Agent
from agentchess.ctf.belief import Belief
from agentchess.ctf.grid import SIDES, WAIT, Cell, as_action
from agentchess.ctf.percept import Percept


def agent_name(seat: Seat) -> str:
    return f"{SIDES[seat % 2]}.agent-{seat // 2}"


class Runner(NamedTuple):
    """A member of a team."""

    name: str
    seat: Seat
    may_talk: bool

    def content(self) -> dict[str, Any]:
        return {"seat": self.seat}


@dataclass
class Formation(Layout):
    """The supervisor stands at the base."""

    side: int
    cells: Sequence[Cell]
    """Those of the side's agents."""
    base: Cell

    near = 3

    def locate(self) -> dict[str, Cell]:
        places = {agent_name(2 * number + self.side): cell for number, cell in enumerate(self.cells)}
        return places | {SUPERVISOR: self.base}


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


class RunnerMind(Host[Runner]):
    """Holds one agent, which it makes at its first question, when the seed is known."""

    def __init__(self, me: Runner, hire: Callable[..., Agent]) -> None:
        super().__init__(me)
        self._hire = hire
        self._heard: list[Any] = []
        self._early: list[Posted] = []
        """The letters that came before there was an agent to read them."""

    def _open_mail(self, mail: Sequence[Posted]) -> None:
        if self.agent is None:
            self._early += mail
        else:
            super()._open_mail(mail)

    def read(self, letter: Letter) -> None:
        self._heard.append(letter.content)
        super().read(letter)

    def answer(self, question: Message) -> Act | Done:
        assert isinstance(question, Perceive | Confer | Deliver)
        if self.agent is None:
            dice = random.Random(f"{question.seed} {self.me.seat}")
            self.agent = self._hire(random=dice, may_talk=self.me.may_talk, address=self.address)
            self._open_mail(self._early)
        agent = self.agent
        if isinstance(question, Confer):
            consult(agent.confer, question.view)
        if not isinstance(question, Perceive):
            return Done()
        agent.heard, self._heard = self._heard, []
        action = consult(agent.act, question.percept, read=as_action)
        return Act(action, _report(agent) if question.explain else None)


@dataclass
class Runners(AgentsMind):
    """The supervisor decides nothing. An agent that fails waits."""

    link_on: str = link_on("letters")

    base = Agent
    methods: ClassVar = {"act": "self, percept", "believe": "self", "confer": "self, percept"} | TALK_METHODS

    def __post_init__(self) -> None:
        self._confers = any_writes(self.agents, Agent, "confer")
        self._responds = any_writes(self.agents, Agent, "respond")

    def check_game(self, game: Any) -> None:
        if not game.talk and self.link_range is not None:
            raise InputError("link_range needs --talk, without which no team is told where it stands")
        if not game.talk and (link := self.make_link(0)).letters_only and not link.is_perfect:
            raise InputError(f"without --talk the agents write no letters; {TRY_QUESTIONS}")

    def recruit(self, me: Runner) -> RunnerMind:
        # Without talk, not even a variable of their file is shared between teammates.
        return RunnerMind(me, partial(self.hire, private=not me.may_talk))

    def deliberate(self, members: Members[Runner], turn: Turn) -> Rounds[Choice]:
        runner = members.living[turn.seat // 2]
        if runner.may_talk and (self._confers or self._responds):
            calls = {runner: Confer(turn.percept, turn.seed)} if self._confers else {}
            yield from conference(members, calls, self.talk_rounds, turn.seed)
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
