"""All that the Review tab shows of a review. It is worked out once, and off the window's thread."""

from typing import NamedTuple

import chess
import chess.pgn

from agentchess.review import MoveReview, Review, win_chance
from agentchess.review.accuracy import accuracy
from agentchess.review.annotation import sign
from agentchess.review.mistakes import mistakes
from agentchess.review.phases import PHASES
from agentchess.review.reasons.geometry import after
from agentchess.review.remarks import praise_text
from agentchess.review.report import summary
from agentchess.review.turning_points import turn_text, turning_points

from .line import numbered

PLIES = 8


class ShownLine(NamedTuple):
    name: str
    ply: int
    """Of the position that it starts from."""
    board: chess.Board
    moves: tuple[chess.Move, ...]
    sans: tuple[str, ...]


class Digest:
    def __init__(self, record: chess.pgn.Game, review: Review) -> None:
        self.review = review
        self.chances = tuple(map(win_chance, review.evaluations))
        self.accuracies = {
            color: [accuracy(review, color, phase) for phase in (None, *PHASES)] for color in chess.COLORS
        }
        self.summaries = {color: summary(review, color) for color in chess.COLORS}
        self.mistakes = {color: mistakes(record, review, color) for color in chess.COLORS}
        self.key_moves = [each for each in review.moves if each.judgement or each.praise]
        self.turns = {each.ply: turn_text(each) for each in turning_points(review)}
        self.labels = ["Start"]
        """Such as `3… a6?`, by ply."""
        self.lines: dict[int, list[ShownLine]] = {}
        """An error's refutation and better line, and what is expected after a move that is praised."""
        board = record.board()
        for each in review.moves:
            self.labels.append(numbered(board, each.move) + sign(each))
            if each.judgement or each.praise:
                self.lines[each.ply] = _lines(board, each)
            board.push(each.move)

    def note(self, reviewed: MoveReview) -> str:
        if turn := self.turns.get(reviewed.ply):
            return f"Turning point: {turn}"
        return praise_text(reviewed)


def _lines(board: chess.Board, reviewed: MoveReview) -> list[ShownLine]:
    ply, played = reviewed.ply, after(board, reviewed.move)
    lines = [_line("Refutation" if reviewed.judgement else "Then", ply, played, reviewed.reply)]
    if reviewed.judgement:
        lines.append(_line("Better", ply - 1, board, reviewed.best_line))
    return [line for line in lines if line.moves]


def _line(name: str, ply: int, board: chess.Board, moves: tuple[chess.Move, ...]) -> ShownLine:
    sans = tuple(map(board.copy(stack=False).san_and_push, moves[:PLIES]))
    return ShownLine(name, ply, board.copy(stack=False), moves[:PLIES], sans)
