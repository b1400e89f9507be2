"""A move, with the ranking that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import chess

from agentchess.chess.army.explanation import Explanation
from agentchess.chess.army.ranking import NOT_LOOKED_AT, UNSCORED, Candidate, Effort
from agentchess.chess.formats.fen import check_position
from agentchess.core.support.errors import InputError


@dataclass(frozen=True)
class Decision:
    board: chess.Board
    """The position in which it was made."""
    mind: str
    move: chess.Move | None
    """None when there is no legal move."""
    ranking: tuple[Candidate, ...]
    seconds: float
    effort: Effort = Effort()  # noqa: RUF009
    phases: dict[str, float] = field(default_factory=dict)
    """Where the seconds went."""
    messages: int = 0
    opinions: Mapping[chess.Square, float] = field(default_factory=dict)
    """What each piece thinks of the position as it stands, if the mind asks that. By square."""
    tied: tuple[chess.Move, ...] = ()
    """The equally good moves from which chance took the one that is played."""

    @property
    def choice(self) -> Candidate | None:
        """The candidate whose move is played."""
        return next((candidate for candidate in self.ranking if candidate.move == self.move), None)

    def explain(self, candidate: Candidate) -> Explanation:
        explanation = candidate.explain(self.board.copy(stack=False))
        if candidate.move != self.move or len(self.tied) < 2:
            return explanation
        chance = f"Chosen by chance from {len(self.tied)} moves that tie"
        return replace(explanation, summary=". ".join(filter(None, (explanation.summary, chance))))

    def to_dict(self) -> dict[str, Any]:
        """What `agentchess move --json` prints."""
        opinions = {chess.square_name(square): value for square, value in self.opinions.items()}
        return {
            "fen": self.board.fen(),
            "mind": self.mind,
            "move": self.move.uci() if self.move else None,
            "seconds": round(self.seconds, 6),
            **({"depth": self.effort.depth, "nodes": self.effort.nodes} if self.effort.nodes else {}),
            **({"opinions": opinions} if opinions else {}),
            "ranking": [candidate.to_dict() for candidate in self.ranking],
        }

    def to_record(self) -> dict[str, Any]:
        """The same with the explanations, so that a trace can be shown without the mind that made it."""
        explanations = [self.explain(candidate).to_dict() for candidate in self.ranking]
        return self.to_dict() | {"chess960": self.board.chess960, "explanations": explanations}

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        """Reads the content of a trace's `Decision` event."""
        try:
            board = chess.Board(record["fen"], chess960=bool(record["chess960"]))
            check_position(board)
            pairs = zip(record["ranking"], record["explanations"], strict=True)
            return cls(
                board,
                str(record["mind"]),
                board.parse_uci(record["move"]) if record["move"] else None,
                tuple(Recorded.read(board, saved, explanation) for saved, explanation in pairs),
                float(record["seconds"]),
                Effort(depth=int(record.get("depth", 0)), nodes=int(record.get("nodes", 0))),
                opinions={
                    chess.parse_square(at): float(said) for at, said in record.get("opinions", {}).items()
                },
            )
        except (KeyError, ValueError, TypeError, AttributeError, OverflowError) as error:
            raise InputError(f"a decision in the trace is damaged: {type(error).__name__}: {error}") from None


@dataclass(frozen=True)
class Recorded(Candidate):
    """A candidate read back from a trace."""

    saved: dict[str, Any]
    explanation: Explanation

    @classmethod
    def read(cls, board: chess.Board, saved: dict[str, Any], explanation: dict[str, Any]) -> Self:
        move = chess.Move.from_uci(saved["move"])
        if not board.is_pseudo_legal(move):
            raise ValueError(f"{move} is not a move in this position")
        depth = None if saved.get("depth") is None else int(saved["depth"])
        if not saved.get("exact", True) or saved["score"] is None:  # Older traces hold a bound as its score.
            blank = saved | {"score": None, "mate": None, "line": [move.uci()]}
            return cls(
                move, UNSCORED, blank, Explanation(NOT_LOOKED_AT), line=(move,), depth=depth, exact=False
            )
        ahead = board.copy(stack=False)
        return cls(
            move,
            float(saved["score"]),
            saved,
            Explanation.from_dict(explanation),
            legal=board.is_legal(move),
            line=tuple(ahead.push_uci(step) for step in saved.get("line", ())),
            depth=depth,
            mate=None if saved.get("mate") is None else int(saved["mate"]),
        )

    def reasons(self) -> dict[str, Any]:
        return self.saved

    def explain(self, board: chess.Board) -> Explanation:
        return self.explanation
