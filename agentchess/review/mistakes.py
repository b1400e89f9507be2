"""The errors of a game, each with all that it takes to learn from it."""

import re
from dataclasses import dataclass

import chess
import chess.pgn

from agentchess.review.judgement import Judgement
from agentchess.review.phases import Phase
from agentchess.review.reading import review_in
from agentchess.review.reasons.reason import Reason, Why
from agentchess.review.reasons.summary import fault
from agentchess.review.remarks import remark
from agentchess.review.review import Review

_NAMES = {"backRankMate": "back-rank mate", "capturingDefender": "capturing the defender"}


@dataclass(frozen=True)
class Mistake:
    board: chess.Board
    """Before the move, with the moves that led there."""
    ply: int
    move: chess.Move
    san: str
    judgement: Judgement
    phase: Phase
    loss: float
    """The chances that it gave away, from 0 to 1."""
    best_line: tuple[chess.Move, ...]
    refutation: tuple[chess.Move, ...]
    """The play that punishes it, from the position after the move."""
    reason: str
    """What is wrong with it, and what the better move does."""
    why: Why | None

    @property
    def color(self) -> chess.Color:
        return self.board.turn

    @property
    def best(self) -> chess.Move:
        return self.best_line[0]

    @property
    def missed(self) -> tuple[str, ...]:
        """The tactics of the better move."""
        return _tactics(self.why.missed) if self.why else ()

    @property
    def allowed(self) -> tuple[str, ...]:
        """The tactics of the refutation."""
        return _tactics(self.why.refutation) if self.why else ()

    @property
    def motif(self) -> str | None:
        """The weightiest tactic that the player did not see, for either side."""
        return next(iter(self.missed + self.allowed), None)

    @property
    def fault(self) -> str:
        """What is wrong with it, in words that do not give the better move away."""
        return fault_alone(self.why) if self.why else ""


def mistakes(game: chess.pgn.Game, review: Review, color: chess.Color | None = None) -> list[Mistake]:
    """One side's, or both's. An error whose better move is not known is left out."""
    board, found = game.board(), []
    for each in review.moves:
        if each.judgement and each.best_line and color in (None, each.color):
            error = board.copy(), each.ply, each.move, each.san, each.judgement, each.phase, each.loss
            found.append(Mistake(*error, each.best_line, each.reply, remark(each), each.why))
        board.push(each.move)
    return found


def worth_retrying(errors: list[Mistake]) -> list[Mistake]:
    """The mistakes and blunders, or the inaccuracies of one who made nothing worse."""
    return [each for each in errors if each.judgement != "inaccuracy"] or errors


def missed_motifs(game: chess.pgn.Game, color: chess.Color) -> list[str]:
    """By the review that the game has in it: one for each error that missed a tactic or allowed one."""
    review = review_in(game)
    return [each.motif for each in mistakes(game, review, color) if each.motif] if review else []


def fault_alone(why: Why) -> str:
    slip = next((each for each in why.missed if each.is_tactical), None)
    missed = f"You missed {'a forced mate' if slip.mate else 'a way to win material'}." if slip else ""
    return " ".join(filter(None, [fault(why.reasons, why.refutation, why.missed), missed]))


def motif_name(motif: str) -> str:
    """Such as `hanging piece` for `hangingPiece`."""
    return _NAMES.get(motif) or re.sub("[A-Z]", lambda capital: f" {capital[0].lower()}", motif)


def _tactics(reasons: tuple[Reason, ...]) -> tuple[str, ...]:
    """That material is won says nothing of how."""
    return tuple(each.motif for each in reasons if each.is_tactical and each.motif != "material")
