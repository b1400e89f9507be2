"""What befalls a message between two agents of a team.

All is drawn between rounds, in an order that does not depend on timing, so both kinds of actors play the
same game. Time on a link is counted in rounds.
"""

import random
from typing import NamedTuple

from agentchess.core.actors.layout import SUPERVISOR, Layout
from agentchess.core.actors.messages import PROMPT, Passage
from agentchess.core.traces.event import LOST, OUT_OF_RANGE, OVER_BUDGET, TOO_LATE


class Link(NamedTuple):
    """As the options of a mind give it."""

    seed: int = 0
    loss: float = 0.0
    delay: int = 0
    range: int | None = None
    budget: int | None = None
    patience: int = 4
    letters_only: bool = False

    @property
    def is_perfect(self) -> bool:
        return not self.loss and not self.delay and self.range is None and self.budget is None

    @property
    def hinders_questions(self) -> bool:
        return not self.letters_only and not self.is_perfect


class Exchange(NamedTuple):
    """A question of the supervisor and its reply."""

    question: Passage
    reply: Passage | None
    """None if the question never arrived."""

    @property
    def is_answered(self) -> bool:
        return self.reply is not None and not self.reply.fate


class Channel:
    """A link in use: its dice, what is left of its budget, and where its ends stand."""

    def __init__(self, link: Link) -> None:
        self.link, self.dice, self.layout = link, random.Random(f"link {link.seed}"), Layout()
        self._left = link.budget

    def begin(self, layout: Layout) -> None:
        """Each decision has the whole budget."""
        self.layout, self._left = layout, self.link.budget

    def carry(self, sender: str, receiver: str) -> Passage:
        """One message. Whatever is sent is paid for, even if it does not arrive."""
        link = self.link
        if self._left is not None:
            if not self._left:
                return Passage(OVER_BUDGET)
            self._left -= 1
        if link.range is not None and not self.layout.reaches(sender, receiver, link.range):
            return Passage(OUT_OF_RANGE)
        if link.loss and self.dice.random() < link.loss:
            return Passage(LOST)
        return Passage("", self.dice.randint(0, link.delay)) if link.delay else PROMPT

    def exchange(self, member: str) -> Exchange:
        """The supervisor asks again a round after each loss, for as long as its patience lasts.

        A member thinks once. If it gets the question again, it repeats its reply.
        """
        passages: list[Passage | None] = [None, None]
        waited = 0
        while waited < self.link.patience:
            for leg, ends in enumerate([(SUPERVISOR, member), (member, SUPERVISOR)]):
                passage = self.carry(*ends)
                waited += passage.late
                if waited >= self.link.patience:
                    passage = Passage(TOO_LATE, passage.late)
                passages[leg] = _after(passages[leg], passage)
                if passage.fate:
                    break
            if passage.fate != LOST:
                break
            waited += 1
        question, reply = passages
        assert question is not None
        return Exchange(question, reply)


def _after(before: Passage | None, latest: Passage) -> Passage:
    """All the copies of a message as one. It has arrived if any of them has."""
    if before is None:
        return latest
    if latest.fate == OVER_BUDGET:
        return before
    return (latest if before.fate else before)._replace(tries=before.tries + 1)
