"""The letters between members. They move only between rounds."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator

from agentchess.core.actors.link import Channel, Link
from agentchess.core.actors.messages import Passage, Posted
from agentchess.core.actors.talk import ALL, NEIGHBOURS
from agentchess.core.traces.event import UNDELIVERABLE


class Mail:
    def __init__(self, link: Link) -> None:
        self.channel = Channel(link)
        self._is_perfect = link.is_perfect
        self._round = 0
        self._members: dict[str, None] = {}
        self._arrived: defaultdict[str, list[Posted]] = defaultdict(list)
        self._delayed: defaultdict[int, list[Posted]] = defaultdict(list)
        """By the round in which they arrive."""
        self._tickets = itertools.count(-1, -1)
        """Those of the supervisor's questions count upwards."""

    @property
    def is_empty(self) -> bool:
        return not self._arrived and not self._delayed

    def serve(self, members: Iterable[str], new: Iterable[str] = ()) -> None:
        """These are the members now. What was written to those who are gone, or made anew, is dropped."""
        self._members = dict.fromkeys(members)
        if not self.is_empty:
            kept = self._members.keys() - set(new)
            for name in self._arrived.keys() - kept:
                del self._arrived[name]
            for letters in self._delayed.values():
                letters[:] = [letter for letter in letters if letter.receiver in kept]

    def post(self, written: Iterable[Posted] = ()) -> list[Posted]:
        """Ends a round, given its letters in an order that does not depend on timing. Returns the lost."""
        self._round += 1
        for letter in self._delayed.pop(self._round, ()):
            self._arrived[letter.receiver].append(letter)
        if not written:
            return []
        letters, lost = self._addressed(written), []
        for letter in letters if self._is_perfect else self._carried(list(letters)):
            fate, late, _ = letter.passage
            if fate:
                lost.append(letter)
            elif late:
                self._delayed[self._round + late].append(letter)
            else:
                self._arrived[letter.receiver].append(letter)
        return lost

    def waits_for(self, name: str) -> bool:
        return name in self._arrived

    def collect(self, name: str) -> tuple[Posted, ...]:
        """Those that have reached this member."""
        return tuple(self._arrived.pop(name, ()))

    def _addressed(self, written: Iterable[Posted]) -> Iterator[Posted]:
        """One for each receiver."""
        for letter in written:
            sender, to, parcel, asks = letter[:4]
            if to == ALL:
                receivers = [each for each in self._members if each != sender]
            elif to == NEIGHBOURS:
                receivers = self.channel.layout.neighbours(sender, self._members)
            elif to not in self._members:
                yield letter._replace(passage=Passage(UNDELIVERABLE))
                continue
            elif not asks:
                yield letter
                continue
            else:
                receivers = [to]
            for receiver in receivers:
                yield Posted(sender, receiver, parcel, asks and next(self._tickets))

    def _carried(self, letters: list[Posted]) -> list[Posted]:
        """A lot decides who gets what is left of the budget, or the first members would always have it."""
        turns = list(range(len(letters)))
        if self.channel.link.budget is not None:
            self.channel.dice.shuffle(turns)
        for turn in turns:
            if not (letter := letters[turn]).passage.fate:
                letters[turn] = Posted(*letter[:-1], self.channel.carry(letter.sender, letter.receiver))
        return letters
