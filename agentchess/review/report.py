"""A review in figures: a summary for each player, and the whole as JSON."""

from collections.abc import Callable
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import chess
import chess.pgn
from chess.engine import Score

from agentchess.review.accuracy import accuracy
from agentchess.review.collection import Totals
from agentchess.review.judgement import seen_by, win_chance
from agentchess.review.phases import PHASES, Phase
from agentchess.review.remarks import remark
from agentchess.review.review import MoveReview, Review
from agentchess.review.turning_points import turning_points

# Past ten pawns the game is decided, and a larger swing would only drown the average.
DECIDED = 1000


class Summary(NamedTuple):
    moves: int
    best_moves: int
    """How many were the engine's own choice."""
    inaccuracies: int
    mistakes: int
    blunders: int
    average_loss: int
    """In centipawns."""


def summary(review: Review, color: chess.Color) -> Summary:
    moves = [each for each in review.moves if each.color == color and each.move and each.scored]
    judgements = [each.judgement for each in moves]
    return Summary(
        moves=len(moves),
        best_moves=sum(each.move == each.best for each in moves),
        inaccuracies=judgements.count("inaccuracy"),
        mistakes=judgements.count("mistake"),
        blunders=judgements.count("blunder"),
        average_loss=round(fmean(map(_loss, moves))) if moves else 0,
    )


def to_dict(game: chess.pgn.Game, review: Review) -> dict[str, Any]:
    board = game.board()
    moves = []
    for each in review.moves:
        moves.append(
            {
                "ply": each.ply,
                "color": chess.COLOR_NAMES[each.color],
                "move": each.move.uci(),
                "san": each.san,
                "judgement": each.judgement,
                "best": each.best.uci() if each.best else None,
                "best_san": board.san(each.best) if each.best else None,
                "best_line": [move.uci() for move in each.best_line],
                "reply": [move.uci() for move in each.reply],
                "praise": each.praise,
                "phase": each.phase,
                "loss": round(each.loss, 4) if each.scored else None,
                "remark": remark(each) or None,
                **_reasons(each),
            }
        )
        board.push(each.move)
    return {
        "fen": game.board().fen(),
        "white": {"name": game.headers["White"], **_side(review, chess.WHITE)},
        "black": {"name": game.headers["Black"], **_side(review, chess.BLACK)},
        "evaluations": [
            None if ply in review.gaps else _evaluation(score) for ply, score in enumerate(review.evaluations)
        ],
        "turning_points": [each.ply for each in turning_points(review)],
        "moves": moves,
    }


def totals_to_dict(totals: Totals) -> dict[str, Any]:
    def figures(color: chess.Color | None) -> dict[str, Any]:
        games = totals.games.total() if color is None else totals.games[color]
        return {"games": games, **_accuracies(partial(totals.accuracy, color))}

    return {
        **figures(None),
        "white": figures(chess.WHITE),
        "black": figures(chess.BLACK),
        "motifs": [dict(zip(("motif", "missed", "allowed"), each, strict=True)) for each in totals.motifs()],
    }


def _side(review: Review, color: chess.Color) -> dict[str, Any]:
    return summary(review, color)._asdict() | _accuracies(partial(accuracy, review, color))


def _accuracies(of: Callable[[Phase | None], float | None]) -> dict[str, Any]:
    def rounded(phase: Phase | None) -> float | None:
        return None if (figure := of(phase)) is None else round(figure, 1)

    return {"accuracy": rounded(None), "phases": {phase: rounded(phase) for phase in PHASES}}


def _evaluation(score: Score) -> dict[str, Any]:
    return {"cp": score.score(), "mate": score.mate(), "win_chance": round(win_chance(score), 4)}


def _reasons(reviewed: MoveReview) -> dict[str, Any]:
    said = reviewed.why.to_dict() if reviewed.why else {}
    return {"summary": said.get("summary")} | {
        name: said.get(name, []) for name in ("reasons", "refutation", "missed")
    }


def _loss(reviewed: MoveReview) -> int:
    if reviewed.move == reviewed.best:
        return 0
    before, after = (_capped(seen_by(reviewed.color, score)) for score in (reviewed.before, reviewed.after))
    return max(before - after, 0)


def _capped(score: Score) -> int:
    return max(-DECIDED, min(score.score(mate_score=100 * DECIDED), DECIDED))
