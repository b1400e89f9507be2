from dataclasses import dataclass
from typing import ClassVar

from agentchess.core.actors.messages import Failed, Message
from agentchess.core.actors.mind import MemberMind
from agentchess.core.plugins.agents import AgentsMind, consult
from tests.core.guessing.minds import YourTurn


class Agent:
    """What a user subclasses."""

    def guess(self, news):
        raise NotImplementedError


@dataclass(frozen=True)
class Digit(Message):
    digit: int


def as_digit(said):
    if said not in range(10):
        raise ValueError("a digit")
    return int(said)


class Host(MemberMind):
    def __init__(self, me, agent):
        super().__init__(me)
        self.agent = agent

    def answer(self, question):
        return Digit(consult(self.agent.guess, question.news, read=as_digit))


@dataclass
class Own(AgentsMind):
    """Plays a file of agents. One that fails guesses 0."""

    base = Agent
    methods: ClassVar = {"guess": "self, news"}

    def recruit(self, me):
        return Host(me, self.hire(private=True))

    def deliberate(self, members, turn):
        (me,) = (member for member in members.living if member.seat == turn.seat)
        replies = yield members.ask_each({me: YourTurn(turn.percept.digits, turn.news)}, optional=True)
        return 0 if isinstance(replies[me], Failed) else replies[me].digit
