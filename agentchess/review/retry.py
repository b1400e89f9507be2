"""Judges another try at a position in which an error was made."""

from typing import NamedTuple

import chess

from agentchess.chess.endings import ending
from agentchess.core.support.errors import InputError
from agentchess.review.judgement import SHORT_MATE, judge, win_chance
from agentchess.review.mistakes import fault_alone
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.probe import STUDY, Outlook, Probe
from agentchess.review.reasons.reason import Verdict, Why
from agentchess.review.reasons.summary import VERDICTS, going_on, told

AS_GOOD = 0.04
"""The chances that a move may fall short by: a little less than makes an inaccuracy."""
NODES = 2 * STUDY


class Retry(NamedTuple):
    accepted: bool
    words: str
    """Why. For a move that is refused, they do not give the best one away."""
    why: Why | None
    refutation: tuple[chess.Move, ...] = ()
    """The play that answers a move that is refused."""
    playable: bool = False
    """Whether it is refused though it is not even an inaccuracy."""


def judge_retry(
    board: chess.Board, move: chess.Move, best: chess.Move, played: chess.Move | None = None
) -> Retry:
    """Accepts `best` and any move as good, but never `played`, the error that was made in the game."""
    if not board.is_legal(move):
        raise InputError(f"{move} is not a legal move in this position")
    move = board.find_move(move.from_square, move.to_square, move.promotion)  # Castling has two spellings.
    aim = _search(board, best)
    tried = aim if move == best else _search(board, move)
    accepted = move == best or (move != played and _is_as_good(aim, tried))
    verdict: Verdict = "best" if accepted else judge(aim.score, tried.score) or "inaccuracy"
    with Explainer() as explainer:
        why = explainer.explain(board, move, tried if accepted else aim, tried, verdict)

    san = board.san(move)
    if accepted:
        opening = f"{san} is the best move." if move == best else f"{san} is as good as {board.san(best)}."
        return Retry(True, f"{opening} {going_on(told(why.reasons, san), san)}".strip(), why)
    if move != played and not judge(aim.score, tried.score):
        return Retry(False, f"{san} is playable, but there is better.", why, playable=True)
    opening = f"{san} was played in the game." if move == played else f"{san} is {VERDICTS[verdict]}."
    return Retry(False, f"{opening} {fault_alone(why)}".strip(), why, tried.line[1:])


def _search(board: chess.Board, move: chess.Move) -> Outlook:
    """Each move gets a fresh table and the same nodes, so that neither is favoured."""
    outlook = Probe().search(board, NODES, [move])
    return outlook._replace(line=(move,)) if ending(after(board, move)) else outlook


def _is_as_good(best: Outlook, tried: Outlook) -> bool:
    if 0 < (best.score.mate() or 0) <= SHORT_MATE and not tried.score.is_mate():
        return False
    return win_chance(best.score) - win_chance(tried.score) <= AS_GOOD
