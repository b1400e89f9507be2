"""Writes a game as PGN that any program can read, whatever its names and comments hold."""

import re

import chess
import chess.pgn

from agentchess.chess.formats.pgn.results import RESULTS
from agentchess.core.support.text import printable

COLUMNS = 79

# A comment is broken between words, but never beside its braces, inside a command such as [%clk 0:01:00],
# or before a %, which at the start of a line tells readers to skip it.
_WORD = re.compile(r"(?:\[%[^\[\]]{0,200}\]|\{ |\S| (?=[%}]))+")


def game_text(game: chess.pgn.Game) -> str:
    """The game in PGN, ended with one line feed."""
    tags = tags_of(game)
    words = [*game.accept(_Movetext()), tags["Result"]]
    return "\n".join([*(tag_text(*tag) for tag in tags.items()), "", *_wrapped(words), ""])


def tags_of(game: chess.pgn.Game) -> dict[str, str]:
    """The tags as they are written, in their order."""
    headers = chess.pgn.Headers()
    headers.update({re.sub(r"\W", "_", name): printable(value) for name, value in game.headers.items()})
    if headers["Result"] not in RESULTS:
        headers["Result"] = "*"
    if "FEN" in headers:
        headers["SetUp"] = "1"
    return dict(headers)


def tag_text(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def comment_text(comment: str) -> str:
    # PGN has no way to escape a brace.
    return " ".join(printable(comment).replace("{", "(").replace("}", ")").split())


def comment_words(comment: str) -> list[str]:
    """The comment with its braces, in the pieces between which a line may end."""
    return _WORD.findall(f"{{ {text} }}") if (text := comment_text(comment)) else []


def move_number(board: chess.Board, offset: int = 0) -> str:
    return f"{board.fullmove_number + offset}{'.' if board.turn == chess.WHITE else '...'}"


def _wrapped(words: list[str]) -> list[str]:
    lines = [words[0]]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) > COLUMNS:
            lines.append(word)
        else:
            lines[-1] += " " + word
    return lines


class _Movetext(chess.pgn.BaseVisitor[list[str]]):
    """Collects the words of the moves, comments and variations."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self.needs_number = True
        self.has_moves = False

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        number = ""
        if board.turn == chess.WHITE or self.needs_number:
            number = move_number(board) + " "
        self.words.append(number + board.san(move))
        self.needs_number = False
        self.has_moves = True

    def visit_nag(self, nag: int) -> None:
        if self.has_moves:
            self.words.append(f"${nag}")

    def visit_comment(self, comment: str | list[str]) -> None:
        for text in [comment] if isinstance(comment, str) else comment:
            if words := comment_words(text):
                self.words += words
                self.needs_number = True

    def begin_variation(self) -> None:
        self.words.append("(")
        self.needs_number = True
        self.has_moves = False

    def end_variation(self) -> None:
        self.words.append(")")
        self.needs_number = True

    def result(self) -> list[str]:
        return self.words
