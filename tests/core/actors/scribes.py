"""A team for the tests. Each scribe counts the questions that it has heard, and does as it is told."""

import os
import signal
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from agentchess.core.actors.messages import Failed, Message
from agentchess.core.actors.mind import MemberMind, TeamMind


class Name(NamedTuple):
    name: str

    def content(self):
        return {}


@dataclass(frozen=True)
class Dictate(Message):
    phase = "dictation"

    orders: dict
    """By name. Each is a word, or the path of a file that holds one for each attempt."""
    rounds: int = 1
    optional: bool = False


@dataclass(frozen=True)
class Note(Message):
    number: int


@dataclass(frozen=True)
class Report(Message):
    heard: int
    letters: tuple
    extra: object = None


class Scribe(MemberMind):
    heard, letters = 0, ()

    def read(self, letter):
        self.letters += ((letter.sender, letter.content.number, self.heard),)

    def answer(self, question):
        self.heard += 1
        order = question.orders.get(self.me.name, "")
        if isinstance(script := order, Path):
            order, _, rest = script.read_text().partition(" ")
            script.write_text(rest)
        match order.split(">"):
            case ["raise"]:
                raise RuntimeError("out of ink")
            case ["sleep"]:
                time.sleep(600)
            case ["spin"]:
                while True:
                    pass
            case ["die"]:
                os.kill(os.getpid(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
            case ["nonsense"]:
                return 5
            case ["unpicklable"]:
                return Report(self.heard, (), lambda: None)
            case ["write", teammate]:
                self.tell(teammate, Note(self.heard))
        return Report(self.heard, self.letters)


@dataclass
class Office(TeamMind):
    def recruit(self, me):
        if me.name == "!":
            raise RuntimeError("cannot write")
        return Scribe(me)

    def deliberate(self, members, question):
        if isinstance(script := question.orders.get("supervisor"), Path) and script.read_text():
            script.write_text("")
            raise RuntimeError("out of patience")
        if stranger := question.orders.get("stranger"):
            yield members.ask_each({Name(stranger): question})
        for _ in range(question.rounds):
            replies = yield members.ask_all(question, optional=question.optional)
        return {
            member.name: reply.error if isinstance(reply, Failed) else (reply.heard, *reply.letters)
            for member, reply in replies.items()
        }
