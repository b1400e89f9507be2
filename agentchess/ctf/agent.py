"""What a student writes: one class with one method."""

import random
from collections.abc import Sequence
from typing import Any

from agentchess.core.actors.learning import Learner
from agentchess.core.actors.messages import Posted
from agentchess.core.actors.talk import ALL, Talker
from agentchess.ctf.belief import Belief
from agentchess.ctf.percept import Percept


class Agent(Talker, Learner):
    """One member of a team. It remembers through a tag, and is made anew after a capture."""

    icon: str | None = None
    """One or two characters, or the name of a picture beside the agent's file."""

    random: random.Random
    """Its own source of chance, which follows the match's seed."""
    may_talk = False
    heard: Sequence[Any] = ()
    """What its teammates have told it since its last turn, the oldest first."""

    def act(self, percept: Percept) -> str:
        """Returns `north`, `south`, `east`, `west`, `wait` or `mine`."""
        raise NotImplementedError

    def confer(self, percept: Percept) -> None:
        """Called before `act`, if the match allows talk. What it asks is answered before it has to act."""

    def believe(self) -> Belief | None:
        """Called after `act`, if someone is watching."""
        return None

    def say(self, anything: Any) -> None:
        """Tells every teammate, if the match allows talk. Otherwise nobody hears."""
        self.tell(ALL, anything)

    def _post(self, letter: Posted) -> None:
        if self.may_talk:
            super()._post(letter)
