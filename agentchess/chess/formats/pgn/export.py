"""Writes a game as PGN that any program can read, whatever its names and comments hold."""

import re

import chess.pgn

from agentchess.chess.formats.pgn.results import RESULTS
from agentchess.core.support.text import printable

COLUMNS = 79

# A comment is broken between words, but never beside its braces, inside a command such as [%clk 0:01:00],
# or before a %, which at the start of a line tells readers to skip it.
_WORD = re.compile(r"(?:\[%[^\[\]]{0,200}\]|\{ |\S| (?=[%}]))+")


def game_text(game: chess.pgn.Game) -> str:
    """The game in PGN, ended with one line feed."""
    movetext = game.accept(_Exporter(columns=COLUMNS + 1, headers=False))  # It counts a trailing space.
    return "\n".join([*(tag_text(*tag) for tag in tags_of(game).items()), "", movetext, ""])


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


class _Exporter(chess.pgn.StringExporter):
    """python-chess would write a comment on one line however long, and a result whatever it holds."""

    def visit_comment(self, comment: str | list[str]) -> None:
        for text in [comment] if isinstance(comment, str) else comment:
            for word in comment_words(text):
                self.write_token(word + " ")
                self.force_movenumber = True

    def visit_result(self, result: str) -> None:
        super().visit_result(result if result in RESULTS else "*")
