import random
from dataclasses import dataclass

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, TeamMind, option
from agentchess.core.referee.players.mind import Choice


@dataclass(frozen=True)
class YourTurn(Message):
    phase = "guess"

    digits: int
    news: tuple


@dataclass(frozen=True)
class Range(Message):
    low: int
    high: int


class Guesser(MemberMind):
    """Remembers the range in which the next seat's secret lies."""

    low, high = 0, None

    def answer(self, question):
        for seat, digit, answer in question.news:
            if seat == self.me.seat:
                ranges = {"hit": (0, None), "high": (self.low, digit - 1), "low": (digit + 1, self.high)}
                self.low, self.high = ranges[answer]
        return Range(self.low, question.digits - 1 if self.high is None else self.high)


@dataclass
class Halving(TeamMind):
    """Guesses the middle of what is left."""

    care: float = option(1.0, "the chance that it does not guess blindly", low=0, high=1)

    def recruit(self, me):
        return Guesser(me)

    def deliberate(self, members, turn):
        (guesser,) = (member for member in members.living if member.seat == turn.seat)
        replies = yield members.ask_each({guesser: YourTurn(turn.percept.digits, turn.news)})
        dice = random.Random(f"{turn.seed} {turn.percept} {turn.news}")
        if dice.random() >= self.care:
            return dice.randrange(turn.percept.digits)
        low, high = replies[guesser].low, replies[guesser].high
        return Choice((low + high) // 2, {"low": low, "high": high} if turn.explain else None)
