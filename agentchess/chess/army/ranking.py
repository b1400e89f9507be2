"""What a mind hands back: moves, best first, each with its reasons."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import chess
import chess.engine

from agentchess.chess.army.explanation import Explanation
from agentchess.core.actors.messages import Message

UNSCORED = -math.inf
"""In place of the score of a move that was not looked at. It sorts last."""
NOT_LOOKED_AT = "Not looked at closely enough for a score"


@dataclass(frozen=True)
class Candidate:
    """A move and its score. A mind subclasses it to keep the replies that the score came from."""

    move: chess.Move
    score: float
    """For the side to move; in pawns, if the mind counts material."""
    _: KW_ONLY
    legal: bool = True
    """Set by the listener: a piece may offer a move that leaves its king in check."""
    line: tuple[chess.Move, ...] = ()
    """The play that a searching mind expects, beginning with `move`."""
    depth: int | None = None
    mate: int | None = None
    """Moves until checkmate: positive if the side to move gives it."""
    exact: bool = True
    """False if the move was not looked at closely enough for a score. It may be a blunder."""

    def reasons(self) -> dict[str, Any]:
        """The mind's own fields in the JSON of a decision."""
        return {}

    def explain(self, board: chess.Board) -> Explanation:
        """The reasons in words, given the position before the move. It is called only when someone asks."""
        return Explanation()

    @property
    def evaluation(self) -> chess.engine.Score:
        """The score as UCI and PGN give it. It means nothing unless the candidate is `exact`."""
        if self.mate is not None:
            return chess.engine.Mate(self.mate)
        return chess.engine.Cp(round(self.score * 100) if self.exact else 0)

    def to_dict(self) -> dict[str, Any]:
        score = self.score if self.exact else None
        fields: dict[str, Any] = {"move": self.move.uci(), "legal": self.legal, "score": score}
        if self.depth is not None:
            line = [move.uci() for move in self.line]
            fields |= {"depth": self.depth, "exact": self.exact, "mate": self.mate, "line": line}
        return fields | self.reasons()


@dataclass(frozen=True)
class ByLot(Candidate):
    def reasons(self) -> dict[str, Any]:
        return {"by_lot": True}

    def explain(self, board: chess.Board) -> Explanation:
        return Explanation("Too few replies came through the link, so the move was drawn by lot")


class Effort(NamedTuple):
    """How much searching a ranking took. It is all zero for a mind that does not search."""

    depth: int = 0
    seldepth: int = 0
    nodes: int = 0
    hashfull: int = 0
    """Thousandths of the transposition table in use."""


@dataclass(frozen=True)
class Ranking(Message):
    """The candidates, best first. The listener plays the first legal one."""

    phase = "choice"

    candidates: Sequence[Candidate]
    effort: Effort = Effort()  # noqa: RUF009
    opinions: Mapping[chess.Square, float] = field(default_factory=dict)
    """What each piece thinks of the position as it stands, if the mind asks that."""
    tied: tuple[chess.Move, ...] = ()
    """The equally good moves from which chance took the one that is played: see `tied_for_first`."""

    def content(self) -> dict[str, Any]:
        scores = {candidate.move.uci(): candidate.score for candidate in self.candidates if candidate.exact}
        return {"scores": scores} | (self.effort._asdict() if self.effort.nodes else {})


Kind = TypeVar("Kind", bound=Candidate)


def tied_for_first(
    candidates: Sequence[Kind], playable: Collection[chess.Move], key: Callable[[Kind], object]
) -> tuple[chess.Move, ...]:
    """Of candidates that were shuffled and then sorted by `key`: the playable ones that equal the first."""
    rivals = (each for each in candidates if each.move in playable)
    return next((tuple(each.move for each in equals) for _, equals in groupby(rivals, key)), ())


def by_score(candidate: Candidate) -> tuple[float, bool]:
    """A key that sorts the highest score first, and of equal scores a promotion to a queen."""
    return -candidate.score, candidate.move.promotion != chess.QUEEN
