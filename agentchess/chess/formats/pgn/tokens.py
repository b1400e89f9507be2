"""Cuts the moves of one game into tokens, so that every character is accounted for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentchess.chess.formats.pgn.results import DASH, RESULT, closing_forfeit
from agentchess.chess.formats.pgn.splitter import MOVE

PARAGRAPH = "\n\n"
"""A blank line inside a comment."""

# Numeric annotation glyphs, by the signs that annotators write for them.
_GLYPHS = {
    **{"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "□": 7, "=": 10, "∞": 13, "~": 13},
    **{"+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17},
    **{"+-": 18, "-+": 19, "+--": 20, "--+": 21, "=/∞": 44, "↑": 36, "→": 40, "⇆": 132, "N": 146, "TN": 146},
    **{"⨀": 22, "⊙": 22, "⟳": 32, "⨁": 138, "Δ": 140, "∆": 140, "⌓": 142},
}
_TOKEN = re.compile(
    rf"""[\s\u200b\ufeff]*+(?:
        (?P<result>{RESULT})
        |(?P<number>(?P<digits>[1-9][0-9]{{0,5}})(?:\s*[.…]+|(?=\s)))
        |(?P<noise>\(?e\.p\.?\)?[+\#]?|ep\b|[.…]+|[+\#]+(?![^\s)])|,)
        |(?P<comment>\{{[^}}]*+\}})
        |(?P<remark>;)
        |(?P<glyph>\$[0-9]{{1,3}})(?![0-9])
        |(?P<open>\()
        |(?P<close>\))
        |(?P<word>[\w♔-♟](?>(?:\([QRBN]\)|(?!e\.p)[^\s{{}}();$!?.,*±∓⩲⩱∞□])*)|[!?]+|[^\s{{}}();$]+|\S)
    )""",
    re.VERBOSE,
)
_SIGN_AFTER_MOVE = re.compile(r"(.*[1-8OQRBN][+#]??)(\+/?[-=]|[-=]/?\+|=)")
MOVES_AFTER_SEMICOLON = re.compile(
    rf";[ \t]*+(?:\{{[^{{}}]*+\}}[ \t]*+)?(?P<number>\d++[ ]*+[.…]*+[ ]*+)?{MOVE}"
)
_RESULT_AFTER_SEMICOLON = re.compile(rf";[ \t]*+(?:{RESULT})")


class Token(NamedTuple):
    kind: str
    """`word`, `number`, `glyph`, `comment`, `remark`, `open`, `close`, `result`, `separator` or `noise`."""
    start: int
    end: int
    text: str
    """For a comment or a remark, its words."""
    value: int = 0
    """Of a number or a glyph."""


def tokens_of(movetext: str, tagged_result: str, *, separators: bool = False) -> Iterator[Token]:
    """With `separators`, a semicolon before a move does not begin a remark."""
    forfeit = closing_forfeit(movetext, tagged_result)
    closers = _closers(movetext)
    column = 0
    while found := _TOKEN.match(movetext, column):
        kind = found.lastgroup or ""
        start, column = found.span(kind)
        text = found[kind]
        if forfeit and start == forfeit.start():
            column = forfeit.end()
            yield Token("result", start, column, forfeit[0])
        elif kind == "word":
            yield from _word(text, start, column)
        elif kind == "number":
            yield Token(kind, start, column, text, int(found["digits"]))
        elif kind == "glyph":
            yield Token(kind, start, column, text, int(text[1:]))
        elif kind == "comment":
            column = closers.get(start, column)
            yield Token(kind, start, column, " ".join(movetext[start + 1 : column - 1].split()))
        elif kind != "remark":
            yield Token(kind, start, column, text)
        elif separators and (
            MOVES_AFTER_SEMICOLON.match(movetext, start) or _RESULT_AFTER_SEMICOLON.match(movetext, start)
        ):
            yield Token("separator", start, column, text)
        else:
            column = len(movetext) if (end := movetext.find("\n", start)) < 0 else end
            yield Token(kind, start, column, " ".join(movetext[start + 1 : column].split()))


def _closers(movetext: str) -> dict[int, int]:
    """Where each comment ends whose braces pair off. By the standard, any other ends at its first }."""
    closers, opened = {}, []
    for mark in re.finditer("[{}]", movetext):
        if mark[0] == "{":
            opened.append(mark.start())
        elif opened:
            closers[opened.pop()] = mark.end()
    return closers


def _word(text: str, start: int, end: int) -> Iterator[Token]:
    sign = text if text.isascii() else re.sub(DASH, "-", text)
    if sign in _GLYPHS or sign[0] in "!?":
        yield Token("glyph", start, end, text, _GLYPHS.get(sign) or _GLYPHS[sign[:2]])
    elif sign[-1] in "+-=" and (joined := _SIGN_AFTER_MOVE.fullmatch(sign)):
        yield Token("word", start, start + joined.end(1), joined[1])
        yield Token("glyph", start + joined.end(1), end, joined[2], _GLYPHS[joined[2]])
    else:
        yield Token("word", start, end, text)
