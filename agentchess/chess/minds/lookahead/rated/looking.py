"""The shallow searches behind a weight: every move at a glance, and the most promising ones more deeply."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from agentchess.chess.kernel.terms import INFINITE, NO_MOVE, Move

if TYPE_CHECKING:
    from agentchess.chess.kernel.searcher import Searcher

DEPTHS = (1, 2, 5)
SHORTLIST = 8
"""How many moves are searched to the last depth."""
REMEMBERED = 3
"""How many of the last plies draw a person's eye."""
MOST_NODES = 20_000
"""For one move. Only a board full of queens needs so many."""


class Standard(NamedTuple):
    """How all the moves of a side scored at one depth. A piece measures its own against it."""

    best: int
    second: int
    median: int
    shortlisted: int
    """The lowest score on the shortlist."""

    @classmethod
    def of(cls, scores: Iterable[int]) -> "Standard":
        ranked = sorted(scores, reverse=True)
        last = len(ranked) - 1
        return cls(ranked[0], ranked[min(1, last)], ranked[last // 2], ranked[min(SHORTLIST - 1, last)])


class Look:
    """What has been seen of one move."""

    __slots__ = ("code", "line", "reply", "scores")

    def __init__(self, code: Move) -> None:
        self.code = code
        self.scores: list[int] = []
        """One for each depth that it was searched to."""
        self.line = [code]
        self.reply = NO_MOVE

    @property
    def depth(self) -> int:
        return DEPTHS[len(self.scores) - 1]


def deepen(searcher: "Searcher", looks: Sequence[Look], standards: Sequence[Standard]) -> list[Look]:
    """Searches at the first depth that has no standard yet. Returns the moves that were worth it."""
    depth = DEPTHS[len(standards)]
    if depth == DEPTHS[-1]:
        looks = [look for look in looks if look.scores[-1] >= standards[-1].shortlisted]
    searcher.begin(MOST_NODES)
    for look in looks:
        score = searcher.search(look.code, depth, -INFINITE, INFINITE)
        if score is None:  # It may have been the earlier moves that used up the nodes.
            searcher.begin(MOST_NODES)
            score = searcher.search(look.code, depth, -INFINITE, INFINITE)
        if score is None:
            score = look.scores[-1] if look.scores else searcher.evaluation()
        elif depth > 1:
            look.line = searcher.line()
            look.reply = look.line[1] if len(look.line) > 1 else NO_MOVE
        look.scores.append(score)
    return list(looks)


def new_looks(codes: Iterable[Move]) -> list[Look]:
    """In the order of the pieces' squares, as one search learns from the last."""
    return [Look(code) for code in sorted(codes, key=lambda code: (code & 63, code))]
