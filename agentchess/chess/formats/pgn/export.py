"""Writes a game as PGN that any program can read, whatever its names and comments hold."""

import re
from collections.abc import Iterable, Iterator

import chess.pgn

from agentchess.chess.formats.pgn.results import RESULTS
from agentchess.chess.formats.pgn.tokens import PARAGRAPH
from agentchess.chess.formats.pgn.tree import walk
from agentchess.core.support.text import printable

COLUMNS = 79

# A comment is broken between words, but never beside its braces, inside a command such as [%clk 0:01:00],
# or before a % or a [, which at the start of a line tell readers to skip it, or that a game begins.
_WORD = re.compile(r"\n\n|(?:\[%[^\[\]\n]{0,200}\]|\{ |\S| (?=[%}]|\[(?!%)))+")
_UNSAFE_PARAGRAPH = re.compile(r"\n\n(?=%|\[(?!%))")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")


def game_text(game: chess.pgn.Game) -> str:
    """The game in PGN, ended with one line feed."""
    tags = tags_of(game)
    movetext = _lines([*_words(game), tags["Result"]])
    return "\n".join([*(tag_text(*tag) for tag in tags.items()), "", *movetext, ""])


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
    """The comment as it reads back. PGN has no way to escape a brace, and its line ends are only spaces."""
    if not comment.isprintable():
        paragraphs = (printable(each).strip() for each in _BLANK_LINE.split(comment))
        comment = _UNSAFE_PARAGRAPH.sub(" ", PARAGRAPH.join(filter(None, paragraphs)))
    comment = comment.replace("{", "(").replace("}", ")")
    return PARAGRAPH.join(" ".join(each.split()) for each in comment.split(PARAGRAPH))


def comment_words(comment: str) -> list[str]:
    """The comment with its braces, in the pieces between which a line may end. One may be a `PARAGRAPH`."""
    return _WORD.findall(f"{{ {text} }}") if (text := comment_text(comment)) else []


def _words(game: chess.pgn.Game) -> Iterator[str]:
    def comments(texts: list[str]) -> list[str]:
        return [word for text in texts for word in comment_words(text)]

    yield from comments(game.comments)
    needs_number = True
    for step in walk(game):
        if isinstance(step, str):
            yield step
            needs_number = True
            continue
        node = step.node
        before, after = comments(node.starting_comments), comments(node.comments)
        yield from before
        yield from (f"${nag}" for nag in sorted(node.starting_nags))
        if step.turn == chess.WHITE or needs_number or before:
            yield f"{step.number}{'.' if step.turn == chess.WHITE else '...'}"
        yield step.san
        yield from (f"${nag}" for nag in sorted(node.nags))
        yield from after
        needs_number = bool(after)


def _lines(words: Iterable[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if word == PARAGRAPH:
            yield from (line, "")
            line = ""
        elif line and len(line) + 1 + len(word) > COLUMNS:
            yield line
            line = word
        else:
            line = f"{line} {word}" if line else word
    yield line
