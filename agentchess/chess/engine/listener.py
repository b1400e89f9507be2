"""The listener links the board to a supervisor: it brings the news, and plays the first legal move."""

import time
from collections.abc import Callable
from dataclasses import replace

import chess

from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Candidate, Ranking
from agentchess.chess.engine.decision import Decision
from agentchess.chess.engine.references import References
from agentchess.chess.engine.side import Side
from agentchess.core.actors.control import Control
from agentchess.core.support.errors import AgentError


class Listener:
    def __init__(self, mind: str, references: References) -> None:
        self._mind, self._references = mind, references

    def decide(
        self,
        side: Side,
        board: chess.Board,
        ask: Callable[[], Question],
        control: Control,
        on_progress: Callable[[Decision], None] | None,
    ) -> Decision:
        began = time.perf_counter()

        # Update: the agents hear of the moves since their last decision.
        side.catch_up(board)
        updated = time.perf_counter()

        # The supervisor ranks the moves, unless the book knows one.
        question = self._references.narrowed(ask())
        phases: dict[str, float] = {}

        def progress(ranking: Ranking) -> None:
            if on_progress is not None:
                on_progress(self._choose(question, ranking))

        if (ranking := self._references.from_book(question)) is None:
            ranked = side.deliberate(question, control, progress)
            ranking, phases = ranked.answer, ranked.phases

        # Choice: the first legal move is played, and announced to all agents.
        decision = self._choose(question, ranking)
        if question.moves and decision.move is None:
            raise AgentError(f"{self._mind} ranked no move that can be played in {board.fen()}")
        if (tracer := side.runtime.tracer) is not None:
            tracer.note("board", "Decision", "choice", decision.to_record())
        if decision.move is not None:
            side.announce(decision.move)

        choice = time.perf_counter() - updated - sum(phases.values())
        return replace(
            decision,
            seconds=time.monotonic() - question.began,
            phases={"update": updated - began} | phases | {"choice": choice + phases.get("choice", 0)},
            messages=side.messages,
        )

    def _choose(self, question: Question, ranking: Ranking) -> Decision:
        # A legal move that the caller or the tables have ruled out is left out of the ranking.
        allowed, is_legal = set(question.moves), question.board.is_legal
        candidates = tuple(
            _marked(each, legal)
            for each in self._references.corrected(question, ranking).candidates
            if (legal := each.move in allowed) or not is_legal(each.move)
        )
        move = next((each.move for each in candidates if each.legal), None)
        seconds = time.monotonic() - question.began
        return Decision(
            question.board,
            self._mind,
            move,
            candidates,
            seconds,
            ranking.effort,
            opinions=ranking.opinions,
            tied=ranking.tied,
        )


def _marked(candidate: Candidate, legal: bool) -> Candidate:
    return candidate if candidate.legal == legal else replace(candidate, legal=legal)
