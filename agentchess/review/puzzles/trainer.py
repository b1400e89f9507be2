"""Chooses one puzzle after another, and counts the results."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.core.support.errors import AgentChessError
from agentchess.review.puzzles.builtin import Builtin
from agentchess.review.puzzles.imported import RESERVED, Imported, imported_names
from agentchess.review.puzzles.store import Outcome, PuzzleStore, Standing

T = TypeVar("T")

BUILTIN, MISTAKES = RESERVED
SPREAD = 100
"""The rating that is looked for is drawn from within so many points of the one that is wanted."""


class Choice(NamedTuple):
    source: str = BUILTIN
    theme: str | None = None
    rating: int | None = None
    """None follows the player's own."""
    offset: int = 0
    """Added to the player's rating."""
    again: bool = False
    """Whether to take puzzles that were tried before, and mistakes that are not yet due."""


class Source(NamedTuple):
    name: str
    puzzles: int
    themes: dict[str, int]


class Result(NamedTuple):
    standing: Standing
    change: int | None
    """Of the rating, if the puzzle counted for it."""
    returns_in: float | None


class Trainer:
    """Its methods use the disk. If progress cannot be read or kept, it complains once, and goes on."""

    def __init__(self, folder: Path, complain: Callable[[str], object], seed: int | None = None) -> None:
        self._folder, self._complain = folder, complain
        self.store, self._dice = PuzzleStore(folder), random.Random(seed)
        self._shown = set[str]()
        self._complaints = set[str]()

    def usual_source(self) -> str:
        last = self._or_else(self.store.last_source, None)
        return last if last in imported_names(self._folder) else BUILTIN

    def source_names(self) -> Sequence[str]:
        return BUILTIN, MISTAKES, *imported_names(self._folder)

    def source(self, name: str) -> Source:
        if name == MISTAKES:
            return Source(name, self.standing().mistakes, self._or_else(self.store.mistake_themes, {}))
        found = self._collection(name)
        return self._or_else(lambda: Source(name, found.count(), found.themes()), Source(name, 0, {}))

    def standing(self) -> Standing:
        return self._or_else(self.store.standing, Standing())

    def start_afresh(self) -> None:
        """Lets the puzzles that were shown come again, as far as the choice allows."""
        self._shown = set()

    def next(self, choice: Choice) -> Puzzle | None:
        if choice.source == MISTAKES:
            puzzle = self.store.next_mistake(choice.theme, self._shown, early=choice.again)
        else:
            wanted = choice.rating or round(self.standing().rating.value) + choice.offset
            seen = self._shown if choice.again else self._shown | self._or_else(self.store.tried, set[str]())
            rating = wanted + self._dice.randint(-SPREAD, SPREAD)
            puzzle = self._collection(choice.source).nearest(rating, choice.theme, seen)
        if puzzle:
            self._shown.add(puzzle.name)
        return puzzle

    def record(self, puzzle: Puzzle, choice: Choice, outcome: Outcome) -> Result:
        def count() -> Result:
            before = self.store.standing().rating
            self.store.record(puzzle, choice.source, outcome)
            if puzzle.played and not choice.again:
                self._shown.discard(puzzle.name)  # It may fall due again in this sitting.
            standing = self.store.standing()
            change = round(standing.rating.value) - round(before.value)
            counted = standing.rating.value != before.value
            return Result(standing, change if counted else None, self.store.returns_in(puzzle))

        return self._or_else(count, Result(Standing(), None, None))

    def _collection(self, name: str) -> Builtin | Imported:
        return Builtin() if name == BUILTIN else Imported(self._folder, name)

    def _or_else(self, read: Callable[[], T], default: T) -> T:
        try:
            return read()
        except AgentChessError as error:
            if str(error) not in self._complaints:
                self._complaints.add(str(error))
                self._complain(str(error))
            return default
