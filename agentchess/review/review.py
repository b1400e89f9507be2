"""What a review consists of."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

import chess
from chess.engine import Score

from agentchess.review.judgement import Judgement, Praise, seen_by, win_chance
from agentchess.review.phases import Phase
from agentchess.review.reasons.reason import Why


@dataclass(frozen=True)
class MoveReview:
    ply: int
    """Counted from 1, so that `Review.evaluations[ply]` is the position after the move."""
    move: chess.Move
    san: str
    color: chess.Color
    before: Score
    """From White's side, like `after`."""
    after: Score
    best: chess.Move | None
    """The engine's choice. None if the rules had already ended the game, or if a file does not say."""
    best_line: tuple[chess.Move, ...]
    """The play that the engine expects, beginning with `best`."""
    judgement: Judgement | None
    why: Why | None = None
    """For each error and each praised move. Others have one if the search was long enough for a proof."""
    reply: tuple[chess.Move, ...] = ()
    """The play that the engine expects after the move. For an error, that is its refutation."""
    praise: Praise | None = None
    phase: Phase = "middlegame"
    effort: int = 0
    """The nodes for a position, in the review that this comes from. 0 if there was no search of ours."""
    scored: bool = True
    """False if a file lacks the evaluation before the move or after it. Then the move counts for nothing."""

    @property
    def chances(self) -> tuple[float, float]:
        """The mover's, before the move and after it."""
        return win_chance(seen_by(self.color, self.before)), win_chance(seen_by(self.color, self.after))

    @property
    def loss(self) -> float:
        """The chances that the move gave away, from 0 to 1. The engine's own move gives none away."""
        before, after = self.chances
        return max(before - after, 0) if self.scored and self.move != self.best else 0


@dataclass(frozen=True)
class Review:
    evaluations: list[Score]
    """From White's side, for each position of the main line, the start included."""
    moves: list[MoveReview]
    shallow: bool = False
    """Whether the mind gave its scores without searching."""
    gaps: frozenset[int] = frozenset()
    """The positions for which a file has no evaluation. Each has that of a neighbour."""
    borrowed: bool = False
    """Whether it was pieced together from a file's evaluations, and so has no reasons."""
    search: str = ""
    """The mind and the limit that made it, if they were noted."""

    @property
    def effort(self) -> int:
        """The nodes for a position, where it is shallowest. 0 for one that was read from evaluations."""
        return min((each.effort for each in self.moves), default=0)

    def as_far_as(self, line: Iterable[chess.Move]) -> "Review":
        """The part that is of these moves. A game may have been cut short or changed since its review."""
        pairs = zip(self.moves, line, strict=False)
        plies = sum(1 for _ in takewhile(lambda pair: pair[0].move == pair[1], pairs))
        if plies == len(self.moves):
            return self
        return replace(self, evaluations=self.evaluations[: plies + 1], moves=self.moves[:plies])
