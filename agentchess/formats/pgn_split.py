"""Finds where each game of a PGN file begins and ends, without playing its moves.

Blank lines are no guide, for real files have too many or none. A game ends where the tags of the next
begin, or where moves start afresh after its result.
"""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from agentchess.errors import InputError, InputWarning
from agentchess.formats.text import quoted

MAX_GAME_LENGTH = 2_000_000

DASH = "[-\u2010-\u2014\u2212]"
_TO = rf"[ ]?(?:{DASH}|:)[ ]?"
RESULT = rf"(?<![\w/-])(?:1{_TO}0|0{_TO}1|(?:1/2|½)(?:{_TO}(?:1/2|½))?)(?![\w/-])|\*"

_BLANK = " \t\f\v\u00a0\u200b\ufeff"
_QUOTE = '["\u201c\u201d\u201e]'
_TAG_OPENING = rf"\[\s*+([A-Za-z0-9][A-Za-z0-9_+#=:-]*+)\s*+{_QUOTE}"
_TAG_START = re.compile(_TAG_OPENING)
# These must not be passed over as a title for want of their quotes.
_VITAL_TAG = re.compile(r"\[(?:Event|White|Black|Result|FEN|Variant)\s")
# Tried in turn: a tag as the standard has it, and one whose quotes or backslashes were not escaped.
_TAGS = (
    re.compile(rf'{_TAG_OPENING}((?:[^"\\]|\\.)*+)"\s*\]'),
    re.compile(rf"{_TAG_OPENING}(.*?){_QUOTE}\s*(?:\]|$)"),
)
# The first rank of a FEN can look like a move, as 5b2/8/… does.
_MOVE = r"(?:(?:[^\W\d]|[♔-♟])?[a-h]?[1-8]?[-x]?[a-h][1-8][qrbnQRBN]?(?!\w|/\w{1,8}/)|O-O|0-0)"
_FIRST_MOVE = re.compile(rf"1\s*+\.?\s*+{_MOVE}")
_MOVES = re.compile(rf"(?:\d++[\s.…]*+)?{_MOVE}|\d++\s*+\.++\s*+$")
_NUMBERED_MOVES = re.compile(rf"\d\.\s*{_MOVE}\s+{_MOVE}")
_ONLY_MOVES = re.compile(rf"(?:[\s.+#!?]|{_MOVE}|\d)*+")
_LANDMARK = re.compile(rf"[{{;()]|{_TAG_OPENING}|{RESULT}")

Place = tuple[int, int]  # A line, counted from 1, and a column.


@dataclass
class Record:
    """The text of one game, and where it stands in its file."""

    source: str
    number: int
    start: Place
    end: Place
    tags: dict[str, str] = field(default_factory=dict)
    movetext: list[str] = field(default_factory=list)
    damage: str | None = None

    @property
    def name(self) -> str:
        return f"{self.source}, game {self.number}" if self.source else f"game {self.number}"


def begins_game(line: str) -> bool:
    line = line.lstrip(_BLANK)
    return bool(_TAG_START.match(line) or _FIRST_MOVE.match(line) or _MOVES.match(line))


def split_games(lines: Iterable[str], source: str) -> Iterator[Record]:
    """Streams the games in these lines. Text without any is refused."""
    splitter = _Splitter(source)
    for line in lines:
        splitter.read(line)
        if splitter.finished:
            yield from splitter.finished
            splitter.finished.clear()
    splitter.finish_game()
    yield from splitter.finished
    if not splitter.count:
        raise InputError(f"{source or 'the text'} holds no games in PGN")


class _Splitter:
    """Each `_read_` method takes the line from a column on, and returns the column that it reached."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.finished: list[Record] = []
        self.count = 0
        self.line_number = 0
        self.after_gap = False
        self.game: Record | None = None
        self.length = 0
        self.depth = 0
        self.in_comment = False
        self.has_result = False

    def read(self, line: str) -> None:
        self.line_number += 1
        column = len(line) - len(line.lstrip(_BLANK))
        if column == len(line):
            self.after_gap = True
            return
        tag = self.in_comment and _TAGS[0].fullmatch(line.strip(_BLANK))
        if tag and (self.after_gap or tag[1] == "Event"):
            self.finish_game()  # A comment that was never closed must not swallow the games after it.
        if self.in_comment or line[column] != "%":
            while column < len(line):
                column = self._read_part(line, column)
                while column < len(line) and line[column] in _BLANK:
                    column += 1
                self.after_gap = False

    def finish_game(self) -> None:
        if self.game:
            self.count += 1
            self.finished.append(self.game)
        self.game = None
        self.length = self.depth = 0
        self.in_comment = self.has_result = False

    def _begin_game(self, column: int) -> Record:
        self.finish_game()
        place = (self.line_number, column)
        self.game = Record(self.source, self.count + 1, place, place)
        return self.game

    def _extend(self, game: Record, start: int, end: int) -> int:
        game.end = (self.line_number, end)
        self.length += end - start
        if self.length > MAX_GAME_LENGTH:
            raise InputError(f"{game.name}: longer than {MAX_GAME_LENGTH:,} characters")
        return end

    def _read_part(self, line: str, column: int) -> int:
        game = self.game
        if game and self.in_comment:
            return self._read_moves(game, line, column)
        if _TAG_START.match(line, column) or _VITAL_TAG.match(line, column):
            return self._read_tag(line, column)
        if line[column] == ";" and not (game and game.movetext):
            return len(line)
        if game and not self.has_result:
            if line[column] == "[" and not game.movetext:
                return self._read_tag(line, column)
            if not game.tags and not self.depth and _FIRST_MOVE.match(line, column):
                game = self._begin_game(column)  # A list of openings, one on each line.
            return self._read_moves(game, line, column)
        return self._read_between_games(line, column)

    def _read_between_games(self, line: str, column: int) -> int:
        game = self.game
        after_comment = column
        if line[column] == "{" and (close := line.find("}", column)) > 0:
            after_comment = len(line) - len(line[close + 1 :].lstrip(_BLANK))
        afresh = _FIRST_MOVE.match(line, after_comment)
        if afresh or _MOVES.match(line, after_comment):
            # Moves that go on after a result stay with their game, which is then refused.
            if not game or afresh or (not game.tags and game.end[0] < self.line_number):
                game = self._begin_game(column)
            return self._read_moves(game, line, column)
        if game and line[column] == "{" and not self.after_gap:
            return self._read_moves(game, line, column)

        if tag := _TAGS[0].search(line, column, column + 1000):
            return tag.start()
        if _NUMBERED_MOVES.search(line, column):
            where = f"{self.source}, line {self.line_number}".removeprefix(", ")
            message = f"{where}: skipped {quoted(line[column:])}, which is not part of a game"
            warnings.warn(message, InputWarning, stacklevel=2)
        return len(line)

    def _read_tag(self, line: str, column: int) -> int:
        tag = _TAGS[0].match(line, column) or _TAGS[1].match(line, column)
        game = self.game
        if game and self._is_title(game):
            game = self.game = None
        if not game or game.movetext or (tag and self._opens_another(game, tag[1])):
            game = self._begin_game(column)
        if not tag:
            game.damage = game.damage or f"cannot read the tag {quoted(line[column:])}"
            return self._extend(game, column, len(line))
        game.tags[tag[1]] = re.sub(r'\\(["\\])', r"\1", tag[2]) if "\\" in tag[2] else tag[2]
        return self._extend(game, column, tag.end())

    def _opens_another(self, game: Record, tag: str) -> bool:
        """Whether this tag begins a new game, although the last one has had no moves."""
        if tag == "Event":
            return self.after_gap or tag in game.tags
        return self.after_gap and tag in game.tags

    def _is_title(self, game: Record) -> bool:
        """Whether what began like a game was only a heading above the tags, as in '1. e4 for beginners'."""
        if game.tags or game.damage or self.has_result:
            return False
        text = " ".join(game.movetext)
        return not _NUMBERED_MOVES.search(text) and not _ONLY_MOVES.fullmatch(text)

    def _read_moves(self, game: Record, line: str, start: int) -> int:
        column, end = start, len(line)
        while True:
            if self.in_comment:
                column = line.find("}", column) + 1
                if not column:
                    break
                self.in_comment = False
            mark = _LANDMARK.search(line, column)
            if not mark or mark[0] == ";":
                break
            column = mark.end()
            if mark[0] == "{":
                self.in_comment = True
            elif mark[0] == "(":
                self.depth += 1
            elif mark[0] == ")":
                self.depth = max(self.depth - 1, 0)
            elif mark[0][0] == "[":
                end = mark.start()
                break
            elif not self.depth:
                self.has_result = True
                end = column
                break
        game.movetext.append(line[start:end])
        return self._extend(game, start, end)
