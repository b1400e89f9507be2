"""A decision as the agents' view shows it, with the messages that it was made of."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import chess
from chess.engine import Score

from agentchess import Candidate, Decision, Event, Explanation
from agentchess.chess.army.explanation import figure
from agentchess.review.judgement import score_text, seen_by
from agentchess.review.reasons.explainer import is_bid

from ...toolkit.background import cause


@dataclass(frozen=True, eq=False)
class MoveReport:
    decision: Decision
    events: Sequence[Event] = ()
    before: Sequence[Event] = ()
    """The messages of the decision before, without which some of these could not be put in SAN."""
    unfinished: bool = False
    second_opinion: bool = False
    """Whether it was asked for afterwards, about a move that someone else made."""
    _explanations: dict[chess.Move, Explanation] = field(default_factory=dict, repr=False)

    def candidate(self, move: chess.Move | None) -> Candidate | None:
        return next((each for each in self.decision.ranking if each.move == move), None)

    def explain(self, candidate: Candidate) -> Explanation:
        if candidate.move not in self._explanations:
            try:
                explanation = self.decision.explain(candidate)
            except Exception as error:  # It may be a user's own code.
                explanation = Explanation(f"The mind failed to explain this: {cause(error)}")
            self._explanations[candidate.move] = explanation
        return self._explanations[candidate.move]

    def explained(self) -> Self:
        """Does all the explaining at once, for a caller that is not the window's thread."""
        for candidate in self.decision.ranking:
            self.explain(candidate)
        _ = self.sans
        return self

    @cached_property
    def sans(self) -> dict[chess.Move, str]:
        board = self.decision.board.copy(stack=False)
        return {each.move: _san(board, each.move) for each in self.decision.ranking}

    @cached_property
    def searched(self) -> bool:
        """Whether the scores value the position, rather than the move alone."""
        return self.decision.choice is not None and self.decision.choice.depth is not None

    @cached_property
    def has_bids(self) -> bool:
        """Whether it is the lookahead mind's, whose moves are explained by a search."""
        return self.decision.choice is not None and is_bid(self.decision.choice)

    @property
    def evaluation(self) -> Score | None:
        """Of the position before the move, from White's side."""
        choice = self.decision.choice
        if self.searched and choice and choice.exact:
            return seen_by(self.decision.board.turn, choice.evaluation)
        return None

    def score_text(self, candidate: Candidate) -> str:
        """A search's score is from White's side, as everywhere. Any other is the mind's own points."""
        if not candidate.exact:
            return ""
        if candidate.depth is None and candidate.mate is None:
            return figure(candidate.score)
        turn = self.decision.board.turn
        bound = ("≥" if turn == chess.WHITE else "≤") * (candidate.reasons().get("bound") == "lower")
        return bound + evaluation_text(seen_by(turn, candidate.evaluation))

    @cached_property
    def bids(self) -> list[Candidate]:
        """The best legal move of each piece that has a score, best first."""
        best: dict[chess.Square, Candidate] = {}
        for candidate in self.decision.ranking:
            if candidate.legal and candidate.exact:
                best.setdefault(candidate.move.from_square, candidate)
        return list(best.values())


def evaluation_text(score: Score) -> str:
    return score_text(score).replace("-", "−")


def _san(board: chess.Board, move: chess.Move) -> str:
    if board.is_legal(move):
        return board.san(move)
    # SAN tells two pieces apart only among legal moves, so this names the square that is left.
    return board.lan(move).rstrip("+#").replace("-", "–")
