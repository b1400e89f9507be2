"""A mind that does not search gives its own reasons, however naive. Nothing checks them."""

import chess
from chess.engine import Cp

from agentchess.chess.army.post import effect_of
from agentchess.chess.engine import Decision, Engine
from agentchess.chess.engine.wdl import WdlModel
from agentchess.chess.values import material_lead
from agentchess.core.support.errors import AgentError
from agentchess.review.judgement import judge
from agentchess.review.reasons.pieces import MOST_REASONS
from agentchess.review.reasons.reason import Reason, Verdict, Why


def by_opinions(decision: Decision, move: chess.Move | None, engine: Engine) -> Why:
    """The verdict is by the mind's own points, taken for pawns."""
    board, best = decision.board, decision.choice
    assert best is not None
    move = move or best.move
    ranked = decision
    if all(each.move != move for each in decision.ranking):
        ranked = engine.decide(board, root_moves=[move])
    if (candidate := next((each for each in ranked.ranking if each.move == move), None)) is None:
        raise AgentError(f"{decision.mind} has no opinion of {board.san(move)}")

    explanation, lead = ranked.explain(candidate), material_lead(board, board.turn)
    wanted, score = (Cp(round(100 * (lead + each.score)) if each.exact else 0) for each in (best, candidate))
    verdict: Verdict = "best" if move == best.move else judge(wanted, score) or "good"
    # A voice speaks from its square after the move.
    origins = {to: origin for origin, (to, _) in effect_of(board, move).steps.items()}
    voices = sorted(
        explanation.voices, key=lambda voice: (voice.square not in origins, -abs(explanation.stake(voice)))
    )
    reasons = tuple(
        Reason(origins.get(square, square), "opinion", (), (move,), words.partition(": ")[2] or words, words)
        for square, value, words in voices
        if value or (value is None and square in origins)
    )[:MOST_REASONS]
    words = f"{board.san(move)}: {explanation.summary}" if explanation.summary else board.san(move)
    return Why(board, move, best.move, verdict, score, WdlModel.read().wdl(score, board), words, reasons)
