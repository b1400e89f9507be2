"""What a student writes: one class with one method."""

import pickle
import random
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from agentchess.core.actors.messages import Message
from agentchess.ctf.belief import Belief
from agentchess.ctf.percept import Percept


@dataclass(frozen=True)
class Said(Message):
    """Any value on its way to a teammate, who gets a copy of it as it was when said."""

    words: str
    data: bytes = field(repr=False)


class Agent:
    """One member of a team. It remembers through a tag, and is made anew after a capture."""

    icon: str | None = None
    """One or two characters, or the name of a picture beside the agent's file."""

    random: random.Random
    """Its own source of chance, which follows the match's seed."""
    may_talk = False
    heard: Sequence[Any] = ()
    """What its teammates have said since its last turn, the oldest first."""

    __said: tuple[Message, ...] = ()

    def act(self, percept: Percept) -> str:
        """Returns `north`, `south`, `east`, `west`, `wait` or `mine`."""
        raise NotImplementedError

    def believe(self) -> Belief | None:
        """Called after `act`, if someone is watching."""
        return None

    def say(self, anything: Any) -> None:
        """Tells every teammate, if the match allows talk. Otherwise nobody hears."""
        if self.may_talk:
            is_message = isinstance(anything, Message)
            self.__said += (anything if is_message else Said(reprlib.repr(anything), pickle.dumps(anything)),)

    def _take_said(self) -> tuple[Message, ...]:
        said, self.__said = self.__said, ()
        return said
