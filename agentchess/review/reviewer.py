"""Asks an engine about each position of a game, and compares its moves with those that were played."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from statistics import median_low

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
from agentchess.review.judgement import Judgement, Praise, a_ply_earlier, judge, seen_by
from agentchess.review.phases import Phase, phase_of
from agentchess.review.praise import praise
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.probe import STUDY, Outlook
from agentchess.review.reasons.reason import Why
from agentchess.review.review import MoveReview, Review

SEVENTY_FIVE_MOVES = 150  # In plies.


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
    phase: Phase = "opening"
    try:
        before = analyst.view(board)
        evaluations.append(seen_by(board.turn, before.score))
        for ply, move in enumerate(played, 1):
            claimed = ply == len(played) and game.headers.get("Result") == DRAW
            following, phase = _after(board, move), phase_of(board, phase)
            after = analyst.view(following, claim_draw=claimed)
            judgement = analyst.judge(board, move, before, after)
            praised = None if judgement else analyst.praise(board, move, before, after)
            why = analyst.explain(board, move, before, after, judgement, praised)
            reviewed = MoveReview(
                ply,
                move,
                board.san(move),
                board.turn,
                before=evaluations[-1],
                after=seen_by(following.turn, after.score),
                best=before.line[0] if before.line else None,
                best_line=before.line,
                judgement=judgement,
                why=why,
                reply=_reply(after, why),
                praise=praised,
                phase=phase,
            )
            moves.append(reviewed)
            evaluations.append(reviewed.after)
            board, before = following, after
            if on_move:
                on_move(ply, len(played))
    except _Cancelled:
        pass
    finally:
        analyst.explainer.close()
    effort = 0 if analyst.shallow else max(1, median_low(analyst.nodes or [0]))
    return Review(evaluations, [replace(each, effort=effort) for each in moves], analyst.shallow)


class _Cancelled(Exception):
    pass


@dataclass
class _Analyst:
    engine: Engine
    limit: Limit | None
    cancelled: Callable[[], bool]
    explainer: Explainer
    shallow: bool = False
    nodes: list[int] = field(default_factory=list)
    """Of each search that ran to its limit, which one that finds a mate need not."""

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
        return Outlook(a_ply_earlier(reply.score), (moves[0], *reply.line), reply.nodes)

    def judge(
        self, board: chess.Board, move: chess.Move, before: Outlook, after: Outlook
    ) -> Judgement | None:
        if not move or not before.line or move == before.line[0]:
            return None
        played = a_ply_earlier(after.score)
        if not judge(before.score, played):
            return None
        # The played move was searched a ply deeper than the engine's, where trouble may show that neither
        # avoids. So the engine's move must stand the same test before the player is blamed.
        rival = a_ply_earlier(self.view(_after(board, before.line[0])).score)
        return judge(min(before.score, rival), played)

    def praise(self, board: chess.Board, move: chess.Move, before: Outlook, after: Outlook) -> Praise | None:
        if self.shallow or not move or not before.line:
            return None
        return praise(board, before, _played(move, after))

    def explain(
        self,
        board: chess.Board,
        move: chess.Move,
        before: Outlook,
        after: Outlook,
        judgement: Judgement | None,
        praised: Praise | None,
    ) -> Why | None:
        if self.shallow or not move or not before.line:
            return None
        if not (judgement or praised) and before.nodes < STUDY and not before.score.is_mate():
            return None
        verdict = judgement or ("best" if move == before.line[0] else "good")
        return self.explainer.explain(board, move, before, _played(move, after), verdict)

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
            if choice.mate is None:
                self.nodes.append(decision.effort.nodes)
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


def _reply(after: Outlook, why: Why | None) -> tuple[chess.Move, ...]:
    """The reasons of a quick review come from a longer search. The line must be the one that they tell of."""
    lines = [each.line for each in why.refutation if each.line] if why else []
    told = max(lines, key=len, default=())
    return after.line if after.line[: len(told)] == told else told


def _played(move: chess.Move, after: Outlook) -> Outlook:
    return Outlook(a_ply_earlier(after.score), (move, *after.line), after.nodes)
