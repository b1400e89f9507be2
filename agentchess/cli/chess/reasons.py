"""An explanation for the terminal: what each piece says, and the line that bears it out."""

from collections.abc import Iterable, Iterator

import chess

from agentchess.review.judgement import score_text, seen_by
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.reason import Reason, Why
from agentchess.review.reasons.summary import VERDICTS
from agentchess.review.reasons.words import title


def why_lines(why: Why) -> Iterator[str]:
    board, side = why.board, chess.COLOR_NAMES[why.board.turn].capitalize()
    wins, draws, losses = (f"{share / 1000:.0%}" for share in why.wdl)
    score = score_text(seen_by(board.turn, why.score))
    chances = f"{side} wins {wins}, draws {draws}, loses {losses}"
    verdict = f"{board.san(why.move)} is {VERDICTS[why.verdict]}"
    yield f"{verdict}  [{score}; {chances}]"
    if not why.refutation and all(reason.motif == "opinion" for reason in why.reasons):
        yield f"  {why.summary.removeprefix(f'{verdict}. ')}"
    yield from reason_lines(board, why.reasons)
    if why.refutation:
        answered = after(board, why.move)
        line, them = why.refutation[0].line, chess.COLOR_NAMES[answered.turn].capitalize()
        yield f"{them} answers {answered.san(line[0])}" if line else "The game is over"
        yield from reason_lines(answered, why.refutation)
    if why.best != why.move:
        yield f"The best move is {board.san(why.best)}"
        yield from reason_lines(board, why.missed)


def reason_lines(board: chess.Board, reasons: Iterable[Reason]) -> Iterator[str]:
    """A line is printed once, and only if it says more than the sentence."""
    shown = set()
    for reason in reasons:
        yield f"  {title(board, reason.piece)}: {reason.sentence}"
        if len(reason.shown) > 1 and (reason.is_tactical or reason.threat) and reason.shown not in shown:
            shown.add(reason.shown)
            yield f"    {_numbered(board, reason.shown)}"


def _numbered(board: chess.Board, moves: Iterable[chess.Move]) -> str:
    """Unlike `variation_san`, it takes a pass."""
    board, words = board.copy(stack=False), list[str]()
    for move in moves:
        number = f"{board.fullmove_number}{'. ' if board.turn == chess.WHITE else '...'}"
        prefix = number if board.turn == chess.WHITE or not words else ""
        words.append(prefix + (board.san(move) if move else "(passes)"))
        board.push(move)
    return " ".join(words)
