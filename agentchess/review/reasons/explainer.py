"""Compares a move with the best one, and has the pieces of both sides say why."""

from collections.abc import Callable
from typing import Self

import chess
from chess.engine import Limit

from agentchess.chess.army.post import posts_on
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.endings import DRAW, ending
from agentchess.chess.engine import Decision, Engine
from agentchess.chess.engine.references import FromBook
from agentchess.chess.engine.wdl import Wdl, WdlModel
from agentchess.chess.formats.fen import check_position
from agentchess.core.actors.runtime import Runtime
from agentchess.core.actors.team import Team
from agentchess.core.support.errors import InputError
from agentchess.core.traces.event import BOARD, Event
from agentchess.review.judgement import judge
from agentchess.review.reasons import summary
from agentchess.review.reasons.case import Case
from agentchess.review.reasons.opinions import by_opinions
from agentchess.review.reasons.pieces import Explaining, Reasons
from agentchess.review.reasons.probe import STUDY, Outlook, Probe
from agentchess.review.reasons.reason import IF_UNPUNISHED, Reason, Verdict, Why

UNSOUND = 150
"""In centipawns. A move that loses so much gets no credit, even if the game is decided either way.

The larger the scores, the more they differ by chance, so a part of the best one is added.
"""
SHARE_OF_NODES = 10
"""A single move is searched to the depth of the best, but for at most one part in so many of its nodes."""
DRAWN = Wdl(0, 1000, 0)


def why(
    board: chess.Board,
    move: chess.Move | None = None,
    *,
    engine: Engine | None = None,
    limit: Limit | None = None,
    trace: Callable[[Event], None] | None = None,
) -> Why:
    """Explains the best move, or `move` against the best. `board` is unchanged.

    `engine`, by default a new one with the lookahead mind, spends `limit` on finding the best move.
    `trace` is called with every message in which the pieces are asked for their reasons, or give them.
    """
    check_position(board)
    if end := ending(board):
        raise InputError(f"there is no move to explain: the game has ended by {end.reason}")
    if move is not None and move not in board.legal_moves:
        raise InputError(f"{move} is not a legal move in this position")
    if limit == Limit():
        raise InputError("an explanation needs a limit of time, depth or nodes")
    if engine is None:
        with Engine("lookahead", seed=0) as engine:
            return why(board, move, engine=engine, limit=limit, trace=trace)

    # Castling has two spellings.
    move = move and board.find_move(move.from_square, move.to_square, move.promotion)
    decision = engine.decide(board, limit)
    assert decision.choice is not None
    if decision.choice.depth is None and not isinstance(decision.choice, FromBook):
        return by_opinions(decision, move, engine)
    best, played = outlook_of(decision, decision.move), None
    if move and move != decision.move and best and best.nodes >= STUDY:
        same_depth = Limit(depth=decision.effort.depth, nodes=max(STUDY, best.nodes // SHARE_OF_NODES))
        played = outlook_of(engine.decide(board, same_depth, root_moves=[move]), move)
        played = played and played._replace(nodes=best.nodes)
    with Explainer(trace) as explainer:
        return explainer.explain(board, move, best, played)


def is_bid(candidate: Candidate) -> bool:
    """Whether it comes from the lookahead mind, which has scores but no reasons of its own."""
    return "bound" in candidate.reasons()


def outlook_of(decision: Decision, move: chess.Move | None) -> Outlook | None:
    """What the decision's search expects of a move, if it looked at it."""
    for each in decision.ranking:
        if each.move == move and each.exact and each.line:
            return Outlook(each.evaluation, each.line, decision.effort.nodes)
    return None


class Explainer:
    """Explains any number of moves, one at a time."""

    def __init__(self, trace: Callable[[Event], None] | None = None) -> None:
        self._runtime = Runtime(trace=trace, threaded=False)
        self._teams = {
            color: Team(chess.COLOR_NAMES[color], Explaining, self._runtime) for color in chess.COLORS
        }
        self._model = WdlModel.read()

    def explain_decision(self, decision: Decision, move: chess.Move) -> Why:
        best = outlook_of(decision, decision.move)
        return self.explain(decision.board, move, best, outlook_of(decision, move))

    def explain(
        self,
        board: chess.Board,
        move: chess.Move | None = None,
        best: Outlook | None = None,
        played: Outlook | None = None,
        verdict: Verdict | None = None,
    ) -> Why:
        """Explains a legal move, or the best.

        What is missing of `best` and `played` is searched for here, and so is what comes from too short a
        search to prove anything. A `verdict` that is given stands, and with it the best move.
        """
        board, probe = board.copy(stack=max(board.halfmove_clock, 1)), Probe()
        if best is None or best.nodes < STUDY:
            best = probe.search(board, STUDY, best.line[:1] if best and verdict else None)
        if move is None or move == best.line[0]:
            played = best
        elif played is None or played.nodes < STUDY:
            played = probe.search(board, STUDY // 2, [move])
        verdict = verdict or _verdict(best, played)
        if verdict == "best":  # Of two mates that are as short, either is the best.
            best = played

        sound = verdict in ("best", "good") and not _falls_short(best, played)
        case = Case(board, played, probe, None if sound else best)
        reasons = self._hear(case)
        refutation = () if sound else self._refute(case, best, verdict)
        reasons = tuple(each for each in reasons if not _is_beside_the_point(each, refutation))
        missed = () if verdict == "best" else self._hear(Case(board, best, probe))
        shared = {each.sentence for each in reasons if not each.is_tactical}
        missed = tuple(each for each in missed if each.motif != "outOfCheck" and each.sentence not in shared)
        words = summary.summary(case, verdict, best, reasons, refutation, missed)
        end = ending(case.after)
        chances = DRAWN if end and end.result == DRAW else self._model.wdl(played.score, board)
        heard = words, reasons, refutation, missed
        return Why(board, case.move, best.line[0], verdict, played.score, chances, *heard, tuple(played.line))

    def close(self) -> None:
        self._runtime.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _hear(self, case: Case) -> tuple[Reason, ...]:
        answer: Reasons = self._teams[case.us].decide(posts_on(case.board, case.us), case).answer
        if tracer := self._runtime.tracer:
            said = {"move": case.move.uci(), "mind": "explanation", "fen": case.board.fen()}
            tracer.note(BOARD, "Explained", "choice", said | answer.content())
        return answer.reasons

    def _refute(self, case: Case, best: Outlook, verdict: Verdict) -> tuple[Reason, ...]:
        if end := ending(case.after):
            return (summary.drawn(case, end.reason),)
        reply = Case(case.after, case.outlook.reply._replace(line=case.play.moves[1:]), case.probe)
        reasons = tuple(each for each in self._hear(reply) if each.refutes)
        return reasons or (() if verdict == "good" else (summary.plain_reply(case, reply, best),))


def _is_beside_the_point(reason: Reason, refutation: tuple[Reason, ...]) -> bool:
    if reason.motif != "concession":
        return False
    is_slight = reason.weight <= IF_UNPUNISHED
    return any(each.is_tactical or (is_slight and each.motif != "reply") for each in refutation)


def _verdict(best: Outlook, played: Outlook) -> Verdict:
    if played.line[0] == best.line[0] or (best.score.is_mate() and played.score >= best.score):
        return "best"
    return judge(best.score, played.score) or "good"


def _falls_short(best: Outlook, played: Outlook) -> bool:
    """Between two mates, or a mate and a won position, the difference is no fault."""
    if best.score.is_mate() or played.score.is_mate():
        return (played.score.mate() or 0) < 0 <= (best.score.mate() or 0)
    return best.centipawns - played.centipawns >= UNSOUND + abs(best.centipawns) // 8
