"""New text for a part of a file, made of new words and of pieces of the old text in their old bytes."""

import bisect
import itertools

from agentchess.chess.formats.pgn.export import COLUMNS
from agentchess.chess.formats.pgn.splitter import Place
from agentchess.chess.formats.pgn.tokens import PARAGRAPH
from agentchess.core.support.encoding import Line, encode
from agentchess.core.support.text import tidy_lines

_LINE_END = ("\n", "\r")


class Draft:
    """Offsets count the characters of the old lines, joined."""

    def __init__(self, lines: list[Line], first_line: int, encoding: str, line_end: str) -> None:
        self.old = "".join(line.text for line in lines)
        self._lines, self._first_line = lines, first_line
        self._starts = [0, *itertools.accumulate(len(line.text) for line in lines)]
        self._encoding, self._line_end = encoding, line_end
        self._pieces: list[Line] = []
        self._column = 0
        self._line_encoding: str | None = None
        self._copied_to: int | None = None
        self.must_end_line = False
        """Set after text that makes a comment of the rest of its line."""

    def offset(self, place: Place) -> int:
        return self._starts[place[0] - self._first_line] + place[1]

    def copy(self, start: int, end: int) -> None:
        index = bisect.bisect_right(self._starts, start) - 1
        while start < end:
            stop = min(end, self._starts[index + 1])
            self._put(self.old[start:stop], self._lines[index].encoding)
            start, index = stop, index + 1
        self._copied_to = end

    def copy_word(self, start: int, end: int, *, glued: bool = False) -> None:
        """Copies a word with the space before it. Only if `glued` may it touch a new neighbour."""
        if start != self._copied_to and self._column and not (glued or self.old[start].isspace()):
            self.write(" ")
        self.copy(start, end)

    def write(self, text: str) -> None:
        self._put(text.replace("\n", self._line_end), self._encoding)
        self._copied_to = None

    def write_word(self, word: str) -> None:
        if word == PARAGRAPH:
            self.write(word)
            return
        wraps = self.must_end_line or self._column + 1 + len(word) > COLUMNS
        if self._column:
            self.write("\n" if wraps else " ")
        self.write(word)

    def data(self) -> bytes:
        return b"".join(encode(*piece) for piece in self._pieces)

    def lines(self) -> list[str]:
        """The new text as it will be read."""
        return tidy_lines("".join(piece.text for piece in self._pieces))

    def _put(self, text: str, encoding: str) -> None:
        # A line is read in one encoding.
        clashes = not text.isascii() and self._line_encoding not in (None, encoding)
        if clashes or (self.must_end_line and not text.lstrip(" \t").startswith(_LINE_END)):
            self._pieces.append(Line(self._line_end, encoding))
            self._column, self._line_encoding = 0, None
        self.must_end_line = False
        self._pieces.append(Line(text, encoding))
        self._column += len(text)
        if text.endswith(_LINE_END):
            self._column, self._line_encoding = 0, None
        elif not text.isascii():
            self._line_encoding = encoding
