"""Reads a review back from a game: whole if it is ours, and otherwise as far as its `[%eval]`s tell."""

import re
import warnings
from itertools import takewhile

import chess
import chess.pgn
from chess.engine import Cp, Mate, Score

from agentchess.chess.endings import DRAW, ending
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.review.judgement import a_ply_earlier, judge, seen_by
from agentchess.review.phases import Phase, phase_of
from agentchess.review.review import MoveReview, Review
from agentchess.review.stored import stored_review

# In pawns or as a mate, from White's side. A depth may follow.
_EVAL = re.compile(r"\[%eval\s+(?:#([-+]?\d{1,4})|([-+]?(?:\d{1,4}(?:\.\d*)?|\.\d+)))(?:\s*,\s*\d+)?\s*\]")
# ChessBase writes centipawns and a depth, and 32767 less the plies for a mate.
_CHESSBASE = re.compile(r"\[%eval\s+(-?\d{1,5}),\d+\]")
CHESSBASE_MATE, LONGEST_MATE = 32767, 1000
_BETTER = re.compile(r"(\S+) was (?:best|better)\.")
START = Cp(20)
"""PGN has no place for the evaluation of the position before the first move."""


def has_review(game: chess.pgn.Game) -> bool:
    """A quick look, for whether `review_in` may find one."""
    comments = (comment for node in game.mainline() for comment in node.comments)
    return any("[%eval" in comment or "[%agentchess" in comment for comment in comments)


def review_in(game: chess.pgn.Game) -> Review | None:
    """None if the game has no evaluations. Nothing is searched."""
    try:
        if review := stored_review(game):
            return review
    except InputError as error:
        warnings.warn(f"{error}, so only its evaluations are read", InputWarning, stacklevel=2)
    return _from_evaluations(game)


def _from_evaluations(game: chess.pgn.Game) -> Review | None:
    nodes = list(game.mainline())
    if not has_review(game):
        return None
    known = _scores(game)
    gaps = frozenset(ply for ply, score in enumerate(known) if score is None)
    if len(known) - len(gaps) < 2:
        return None
    evaluations = [next(score for score in known if score is not None)]
    for score in known[1:]:
        evaluations.append(evaluations[-1] if score is None else score)

    board, moves = game.board(), []
    phase: Phase = "opening"
    for ply, node in enumerate(nodes, 1):
        color, before, after = board.turn, evaluations[ply - 1], evaluations[ply]
        scored, phase = not gaps & {ply - 1, ply}, phase_of(board, phase)
        is_forced = board.legal_moves.count() == 1
        line = (node.move,) if is_forced else _better_line(board, node)
        judgement = None
        if scored and node.move and not is_forced:
            judgement = judge(seen_by(color, before), a_ply_earlier(seen_by(not color, after)))
        played = ply, node.move, board.san(node.move), color, before, after
        best = line[0] if line else None
        moves.append(MoveReview(*played, best, line, judgement, phase=phase, scored=scored))
        board.push(node.move)
    return Review(evaluations, moves, gaps=gaps, borrowed=True)


def _scores(game: chess.pgn.Game) -> list[Score | None]:
    board = game.board()
    scores = [START if board == chess.Board() else _written(game)]
    for node in game.mainline():
        board.push(node.move)
        score = _written(node)
        if node.is_end() and (end := ending(board)):
            score = Cp(0) if end.result == DRAW else seen_by(board.turn, Mate(0))
        scores.append(score)
    return scores


def _written(node: chess.pgn.GameNode) -> Score | None:
    # A variation that cannot be played is kept as a comment, and what it says is not about this move.
    text = " ".join(each for each in node.comments if not (each.startswith("(") and each.endswith(")")))
    if found := _CHESSBASE.search(text):
        centipawns = int(found[1])
        plies = CHESSBASE_MATE - abs(centipawns)
        moves = max(1, (plies + 1) // 2)
        return Cp(centipawns) if plies > LONGEST_MATE else Mate(moves if centipawns > 0 else -moves)
    if (found := _EVAL.search(text)) is None:
        return None
    if found[2]:
        return Cp(round(100 * float(found[2])))
    return Mate(int(found[1])) if int(found[1]) else None


def _better_line(board: chess.Board, node: chess.pgn.ChildNode) -> tuple[chess.Move, ...]:
    """The move that a comment calls best or better, as Lichess's and ours do, with its variation."""
    for san in _BETTER.findall(" ".join(node.comments)):
        try:
            move = board.parse_san(san)
        except ValueError:
            continue
        if move and move != node.move:
            rival = node.parent.variation(move) if node.parent.has_variation(move) else None
            return (move, *takewhile(bool, rival.mainline_moves() if rival else ()))
    return ()
