"""Mail between members. It moves only between rounds, so both kinds of actors play the same game."""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from agentchess.core.actors.messages import Letter


class Link(NamedTuple):
    """What befalls a letter on its way."""

    seed: int = 0
    loss: float = 0.0
    """The chance that it never arrives."""
    delay: int = 0
    """The most rounds by which it may be late."""


class Mail:
    """The letters on their way."""

    def __init__(self, link: Link) -> None:
        self._link, self._dice = link, random.Random(link.seed)
        self._round = 0
        self._waiting: defaultdict[str, list[tuple[int, Letter]]] = defaultdict(list)

    def post(self, letters: Iterable[Letter]) -> None:
        """Takes the letters of a round that has ended, in an order that does not depend on timing."""
        self._round += 1
        is_perfect = not self._link.loss and not self._link.delay
        for letter in letters:
            if is_perfect:
                self._waiting[letter.receiver].append((self._round, letter))
            elif self._dice.random() >= self._link.loss:
                due = self._round + self._dice.randint(0, self._link.delay)
                self._waiting[letter.receiver].append((due, letter))

    def collect(self, name: str) -> tuple[Letter, ...]:
        """Those that have reached this member."""
        if not (waiting := self._waiting.get(name)):
            return ()
        if not self._link.delay:
            return tuple([letter for _, letter in self._waiting.pop(name)])
        self._waiting[name] = [(due, letter) for due, letter in waiting if due > self._round]
        return tuple(letter for due, letter in waiting if due <= self._round)

    def discard(self, name: str) -> None:
        self._waiting.pop(name, None)
