"""Asks an engine about each position of a game, and compares its moves with those that were played."""

from collections.abc import Callable
from dataclasses import dataclass

import chess
import chess.pgn
from chess.engine import Cp, Limit, Mate, Score

from agentchess.chess.blockade import rules_out_mate
from agentchess.chess.endings import DRAW, ending
from agentchess.chess.engine import Engine
from agentchess.chess.engine.history import MOST_PLIES
from agentchess.chess.engine.references import FromBook
from agentchess.chess.values import material_lead
from agentchess.core.actors.control import Control
from agentchess.core.support.errors import InputError
from agentchess.review.judgement import Judgement, judge, seen_by
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.probe import STUDY, Outlook
from agentchess.review.reasons.reason import Why

SEVENTY_FIVE_MOVES = 150  # In plies.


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
    """The engine's choice. None if the rules had already ended the game."""
    best_line: tuple[chess.Move, ...]
    """The play that the engine expects, beginning with `best`."""
    judgement: Judgement | None
    why: Why | None = None
    """For each error. Other moves have one if the search was long enough to prove something."""


@dataclass(frozen=True)
class Review:
    evaluations: list[Score]
    """From White's side, for each position of the main line, the start included."""
    moves: list[MoveReview]
    shallow: bool = False
    """Whether the mind gave its scores without searching."""


def review_game(
    game: chess.pgn.Game,
    engine: Engine,
    limit: Limit | None,
    *,
    on_move: Callable[[int, int], None] | None = None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Review:
    """Reviews the main line, spending `limit` on each position.

    `on_move(done, total)` counts the moves. `cancelled` is polled, on the engine's thread too; once it is
    true, the review of the moves so far is returned.
    """
    if limit == Limit():
        raise InputError("a review needs a limit of time, depth or nodes")
    analyst = _Analyst(engine, limit, cancelled, Explainer())
    board = game.board()
    played = list(game.mainline_moves())
    evaluations: list[Score] = []
    moves: list[MoveReview] = []
    try:
        before = analyst.view(board)
        evaluations.append(seen_by(board.turn, before.score))
        for ply, move in enumerate(played, 1):
            color, san = board.turn, board.san(move)
            claimed = ply == len(played) and game.headers.get("Result") == DRAW
            following = _after(board, move)
            after = analyst.view(following, claim_draw=claimed)
            judgement = analyst.judge(board, move, before, after)
            scores = evaluations[-1], seen_by(not color, after.score)
            best = before.line[0] if before.line else None
            why = analyst.explain(board, move, before, after, judgement)
            moves.append(MoveReview(ply, move, san, color, *scores, best, before.line, judgement, why))
            evaluations.append(scores[1])
            board, before = following, after
            if on_move:
                on_move(ply, len(played))
    except _Cancelled:
        pass
    finally:
        analyst.explainer.close()
    return Review(evaluations, moves, analyst.shallow)


class _Cancelled(Exception):
    pass


@dataclass
class _Analyst:
    engine: Engine
    limit: Limit | None
    cancelled: Callable[[], bool]
    explainer: Explainer
    shallow: bool = False

    def view(self, board: chess.Board, *, claim_draw: bool = False) -> Outlook:
        if end := ending(board, claim_draw=claim_draw):
            return Outlook(Cp(0) if end.result == DRAW else Mate(0))
        if all(rules_out_mate(board, color) for color in chess.COLORS):  # A dead position.
            return Outlook(Cp(0))
        moves = list(board.legal_moves)
        if len(moves) > 1:
            return self._ask(board)
        # An engine may play a forced move without looking at it.
        reply = self.view(_after(board, moves[0]))
        return Outlook(_a_ply_earlier(reply.score), (moves[0], *reply.line), reply.nodes)

    def judge(
        self, board: chess.Board, move: chess.Move, before: Outlook, after: Outlook
    ) -> Judgement | None:
        if not move or not before.line or move == before.line[0]:
            return None
        played = _a_ply_earlier(after.score)
        if not judge(before.score, played):
            return None
        # The played move was searched a ply deeper than the engine's, where trouble may show that neither
        # avoids. So the engine's move must stand the same test before the player is blamed.
        rival = _a_ply_earlier(self.view(_after(board, before.line[0])).score)
        return judge(min(before.score, rival), played)

    def explain(
        self,
        board: chess.Board,
        move: chess.Move,
        before: Outlook,
        after: Outlook,
        judgement: Judgement | None,
    ) -> Why | None:
        if self.shallow or not move or not before.line:
            return None
        if not judgement and before.nodes < STUDY and not before.score.is_mate():
            return None
        played = Outlook(_a_ply_earlier(after.score), (move, *after.line), after.nodes)
        verdict = judgement or ("best" if move == before.line[0] else "good")
        return self.explainer.explain(board, move, before, played, verdict)

    def _ask(self, board: chess.Board) -> Outlook:
        control = Control()

        def poll(_: object = None) -> None:
            if self.cancelled():
                control.stop()

        poll()
        decision = self.engine.decide(board, self.limit, control=control, on_progress=poll)
        choice = decision.choice
        if self.cancelled():
            raise _Cancelled
        assert choice is not None
        if isinstance(choice, FromBook):
            raise InputError("a review needs scores, which a book does not give: leave out the option book")
        if choice.depth is not None or choice.mate is not None:
            return Outlook(choice.evaluation, choice.line or (choice.move,), decision.effort.nodes)
        # A mind that does not search scores what its move gains, not the position.
        self.shallow = True
        if board.gives_checkmate(choice.move):
            return Outlook(Mate(1), (choice.move,))
        return Outlook(Cp(round(100 * (material_lead(board, board.turn) + choice.score))), (choice.move,))


def _after(board: chess.Board, move: chess.Move) -> chess.Board:
    # Earlier positions cannot come again, and copying them all would cost more with every move.
    board = board.copy(stack=min(max(board.halfmove_clock, MOST_PLIES), SEVENTY_FIVE_MOVES))
    board.push(move)
    if not move:
        board.clear_stack()  # The agents cannot be told of a pass.
    return board


def _a_ply_earlier(score: Score) -> Score:
    """The score of the side that has just moved, with a mate counted from before its move."""
    mate = score.mate()
    return Mate(1 - mate) if mate is not None and mate <= 0 else -score
