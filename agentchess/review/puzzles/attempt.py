"""One go at one puzzle: the moves that were found, what a try is worth, and the explanation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

import chess
from chess.engine import Mate

from agentchess.chess.formats.puzzles import Puzzle
from agentchess.review.hints import hint_steps
from agentchess.review.puzzles.store import Outcome
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.probe import STUDY, Outlook, Probe
from agentchess.review.reasons.reason import Why
from agentchess.review.reasons.words import number
from agentchess.review.retry import judge_retry


class Try(NamedTuple):
    move: chess.Move
    kind: Literal["right", "other", "wrong"]
    """`other` is not the puzzle's solution, but no fault can be found with it. It costs nothing."""
    words: str = ""
    refutation: tuple[chess.Move, ...] = ()


class Attempt:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.solver = puzzle, puzzle.board.turn
        self.line: list[chess.Move] = []
        """What has been played, with the replies."""
        self.rest = list(puzzle.solution)
        self.outcome: Outcome | None = None
        """Settled by the first wrong move, or else at the end."""
        self.hinted = False

    @property
    def board(self) -> chess.Board:
        board = self.puzzle.board.copy()
        for move in self.line:
            board.push(move)
        return board

    @property
    def finished(self) -> bool:
        return not self.rest

    def is_right(self, move: chess.Move) -> bool:
        """Without a search. Any mate in one will do, as on Lichess."""
        board = self.board
        return after(board, move) == after(board, self.rest[0]) or board.gives_checkmate(move)

    def judge(self, move: chess.Move) -> Try:
        """Searches, unless the move `is_right`, and changes nothing. The words keep the solution secret."""
        if self.is_right(move):
            return Try(move, "right")
        board = self.board
        retry = judge_retry(board, move, self.rest[0], self.puzzle.played)
        if retry.playable:
            return Try(move, "other", retry.words)
        if not retry.accepted:
            return Try(move, "wrong", retry.words, retry.refutation)
        if self.puzzle.played:
            return Try(move, "right", f"{board.san(move)} is as good as {board.san(self.rest[0])}.")
        return Try(move, "other", f"{board.san(move)} is good too, but the puzzle has a more direct way.")

    def take(self, tried: Try) -> list[chess.Move]:
        """Returns what is played: a right move and the reply to it, or nothing."""
        if tried.kind != "right":
            self.outcome = "missed" if tried.kind == "wrong" else self.outcome
            return []
        ends = self.board.gives_checkmate(tried.move)
        played = [tried.move] if ends else [tried.move, *self.rest[1:2]]
        self.line, self.rest = self.line + played, [] if ends else self.rest[2:]
        if self.finished:
            self.outcome = self.outcome or ("helped" if self.hinted else "solved")
        return played

    def give_up(self) -> list[chess.Move]:
        """Returns the rest of the solution."""
        played, self.rest, self.outcome = self.rest, [], "missed"
        self.line = self.line + played
        return played

    def hints(self) -> tuple[str, ...]:
        """The idea, the piece and the move, for the position as it stands. It searches."""
        why, moves = _explain(self.board, self.rest), (len(self.rest) + 1) // 2
        idea, piece, move = hint_steps(why)
        if not self.puzzle.played and not _is_tactical(why):
            later = f"The point comes later: the solution has {number(moves)} moves from here."
            idea = " ".join([later] * (moves > 1) + [idea] * bool(why.reasons)) or "Only one move will do."
        return idea, piece, move

    def explanation(self) -> list[Why]:
        """Of the line's first move, and of a later one if the point shows only there. It searches."""
        board, line = self.puzzle.board, self.line
        first = _explain(board, line)
        if self.puzzle.played and line != self.puzzle.solution:
            return [replace(first, verdict="good")]
        later = (_explain(after(board, *line[:ply]), line[ply:]) for ply in range(2, len(line), 2))
        if _is_tactical(first) or not (point := next(filter(_is_tactical, later), None)):
            return [first]
        return [first, point]


def _is_tactical(why: Why) -> bool:
    return any(reason.is_tactical for reason in why.reasons)


def _explain(board: chess.Board, solution: Sequence[chess.Move]) -> Why:
    """The reasons for the first move, along this line and not another that a search might prefer."""
    end, moves = Probe().search(after(board, *solution), STUDY), (len(solution) + 1) // 2
    mate = end.score.mate()
    score = Mate(moves - mate) if mate is not None and mate <= 0 else -end.score
    outlook = Outlook(score, (*solution, *end.line), STUDY)
    with Explainer() as explainer:
        return explainer.explain(board, solution[0], outlook, outlook, "best")
