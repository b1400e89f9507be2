"""Help with the position shown: a hint in steps, “Why not this?”, and the coach."""

import enum
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import chess
from chess.pgn import GameNode

from agentchess.review.hints import STEPS
from agentchess.review.reasons.reason import Why
from agentchess.review.reasons.summary import fault

from . import help_taken
from .adviser import Adviser, Question

if TYPE_CHECKING:
    from .session import Session

MISSED = "There was much more to be had here."


class Kind(enum.StrEnum):
    HINT = "Hint"
    WHY_NOT = "Why not this?"
    COACH = "Coach"


@dataclass
class Advice:
    kind: Kind
    node: GameNode
    """Where it is shown. The coach's is after the move, and any other before it."""
    why: Why | None = None
    """None until it is known."""
    move: chess.Move | None = None
    """The one that was tried or played."""
    steps: int = 1
    """How many of a hint's have been asked for."""


class Helping:
    def __init__(self, session: "Session") -> None:
        self.advice: Advice | None = None
        self.adviser: Adviser | None = None
        self._session = session

    def of(self, kind: Kind) -> Advice | None:
        return self.advice if self.advice and self.advice.kind == kind else None

    @property
    def shown(self) -> Advice | None:
        """The coach keeps quiet until it has found a blunder."""
        advice = self.advice
        return advice if advice and (advice.why or advice.kind != Kind.COACH) else None

    @property
    def possible(self) -> bool:
        session = self._session
        if session.unaided or session.activity or session.awaiting_engine:
            return False
        return any(session.line.board.legal_moves)

    def tick(self) -> None:
        session, advice = self._session, self.advice
        if advice and advice.node is not (
            session.game.last if advice.kind == Kind.COACH else session.line.node
        ):
            self.dismiss()

    def hint(self, steps: int = 0) -> None:
        """The next step, or all up to this one."""
        if not self.possible:
            return
        if not (advice := self.of(Kind.HINT)):
            advice = self._begin(Advice(Kind.HINT, self._session.line.node, steps=0))
            self._ask(advice, self._session.line.ply)
            self.note("hint")
        advice.steps = min(max(advice.steps + 1, steps), len(STEPS))

    def why_not(self, move: chess.Move | None = None) -> None:
        """Until this is dismissed, a move in the position shown is explained, and not played."""
        if self.possible:
            advice = self._begin(Advice(Kind.WHY_NOT, self._session.line.node, move=move))
            if move:
                self._ask(advice, self._session.line.ply)
                self.note("explained move")

    def why_not_last(self) -> None:
        session = self._session
        if move := session.line.node.move:
            session.go(session.line.ply - 1)
            self.why_not(move)

    def play(self, move: chess.Move) -> None:
        self.dismiss()
        self._session.moving.move(move)

    def check_last_move(self) -> None:
        """The game waits until the coach has seen the move, and after a blunder until the player decides."""
        session = self._session
        self.dismiss()
        if session.settings.coach and not session.unaided and not session.game.board.is_checkmate():
            self.advice = Advice(Kind.COACH, session.game.last, move=session.game.last.move)
            self._ask(self.advice, session.line.end - 1)

    def dismiss(self) -> None:
        self.advice = None

    def note(self, thing: str) -> None:
        game = self._session.game
        if game.live and game.humans:
            help_taken.count(game.record, thing)
            if game.begun:
                self._session.keeping.keep()

    def close(self) -> None:
        if self.adviser:
            self.adviser.close()

    def _begin(self, advice: Advice) -> Advice:
        self._session.return_to_game()
        self._session.board_input.cancel()
        self._session.following.stop_replay()
        self.advice = advice
        return advice

    def _ask(self, advice: Advice, ply: int) -> None:
        self.adviser = self.adviser or Adviser(self._session.background, self._failed)
        board, done = self._session.line.history(ply), partial(self._hear, advice)
        self.adviser.ask(Question(board, advice.move, done, only_errors=advice.kind == Kind.COACH))

    def _hear(self, advice: Advice, why: Why | None) -> None:
        if advice is not self.advice:
            return
        if advice.kind != Kind.COACH:
            advice.why = why
        elif why and why.verdict == "blunder":
            # The better move is left for the player to find.
            words = fault(why.reasons, why.refutation, why.missed)
            refutation = why.refutation if words else ()
            advice.why = replace(why, summary=words or MISSED, reasons=(), refutation=refutation, missed=())
            self._session.board_input.cancel()
            self.note("coach warning")
        else:
            self.dismiss()

    def _failed(self, cause: str) -> None:
        """The next question starts it afresh."""
        self.adviser = self.advice = None
        self._session.complain(f"There is no help: {cause}")
