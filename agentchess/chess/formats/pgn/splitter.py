"""Finds where each game of a PGN file begins and ends, without playing its moves.

Blank lines are no guide, for real files have too many or none. A game ends where the tags of the next
begin, or where moves start afresh after its result.
"""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from agentchess.chess.formats.addresses import ADDRESS, how_to_export
from agentchess.chess.formats.fen import find_fen
from agentchess.chess.formats.pgn.results import RESULT, closing_forfeit
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import quoted

MAX_GAME_LENGTH = 2_000_000

_BLANK = " \t\f\v\u00a0\u200b\ufeff"
_QUOTE = '["\u201c\u201d\u201e]'
_TAG_OPENING = rf"\[\s*+([A-Za-z0-9][A-Za-z0-9_+#=:-]*+)\s*+{_QUOTE}"
_TAG_START = re.compile(_TAG_OPENING)
# These must not be passed over as a title for want of their quotes.
_VITAL_TAG = re.compile(r"\[(?:Event|White|Black|Result|FEN|Variant)\s")
# Tried in turn: a tag as the standard has it, and one whose quotes or backslashes were not escaped.
_TAGS = (
    re.compile(rf'{_TAG_OPENING}((?>(?:[^"\\]++|\\.)*))"\s*\]'),
    re.compile(rf"{_TAG_OPENING}(.*?){_QUOTE}\s*(?:\]|$)"),
)
# The first rank of a FEN can look like a move, as 5b2/8/… does.
MOVE = r"(?:(?:[^\W\d]|[♔-♟])?[a-h]?[1-8]?[-x]?[a-h][1-8][qrbnQRBN]?(?!\w|/\w{1,8}/)|O-O|0-0)"
_FIRST_MOVE = re.compile(rf"1\s*+\.?\s*+{MOVE}")
_MOVES = re.compile(rf"(?:\d++[\s.…]*+)?{MOVE}|\d++\s*+\.++\s*+$")
_NUMBERED_MOVES = re.compile(rf"\d\.\s*{MOVE}\s+{MOVE}")
_NUMBERED_MOVE = re.compile(rf"\b\d++\s*+[.…]++\s*+{MOVE}")
_HEADING = re.compile(rf"{MOVE}\s++[^\W\d]{{3,}}+\b")  # As in "h7 sacrifices".
_ONLY_MOVES = re.compile(rf"(?>(?:[\s.+#!?]++|{MOVE}|\d)*)")
_LANDMARK = re.compile(rf"[{{}};()]|{_TAG_OPENING}|{RESULT}")

Place = tuple[int, int]  # A line, counted from 1, and a column.


@dataclass
class GameText:
    """The text of one game, and where it stands in its file."""

    source: str
    number: int
    start: Place
    end: Place
    tags: dict[str, str] = field(default_factory=dict)
    movetext: list[str] = field(default_factory=list)
    damage: str | None = None
    fen: str | None = None
    """One that stands above the moves, but not in a tag."""
    tag_places: list[tuple[str, Place, Place]] = field(default_factory=list)
    movetext_places: list[Place] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.source}, game {self.number}" if self.source else f"game {self.number}"


def begins_game(line: str) -> bool:
    line = line.lstrip(_BLANK)
    if _HEADING.match(line):
        return False
    return bool(_TAG_START.match(line) or _FIRST_MOVE.match(line) or _MOVES.match(line))


def begins_with_numbered_move(text: str) -> bool:
    return bool(_NUMBERED_MOVE.match(text.lstrip(_BLANK)))


def split_games(lines: Iterable[str], source: str) -> Iterator[GameText]:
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
        advice = f", only an address: {how_to_export(splitter.address)}" if splitter.address else ""
        raise InputError(f"{source or 'the text'} holds no games in PGN{advice}")
    splitter.drop_fen()


class _Splitter:
    """Each `_read_` method takes the line from a column on, and returns the column that it reached."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.finished: list[GameText] = []
        self.count = 0
        self.line_number = 0
        self.after_gap = False
        self.game: GameText | None = None
        self.length = 0
        self.depth = 0
        self.in_comment = False
        self.open_braces = 0
        self.has_result = False
        self.fen: tuple[int, str] | None = None
        self.address: str | None = None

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
        self.length = self.depth = self.open_braces = 0
        self.in_comment = self.has_result = False

    def _begin_game(self, column: int) -> GameText:
        self.finish_game()
        place = (self.line_number, column)
        self.game = GameText(self.source, self.count + 1, place, place)
        if self.fen:
            self.game.fen, self.fen = self.fen[1], None
        return self.game

    def drop_fen(self) -> None:
        if self.fen:
            self._report_skipped(*self.fen)
        self.fen = None

    def _report_skipped(self, line_number: int, text: str) -> None:
        where = f"{self.source}, line {line_number}".removeprefix(", ")
        warnings.warn(
            f"{where}: skipped {quoted(text)}, which is not part of a game", InputWarning, stacklevel=2
        )

    def _extend(self, game: GameText, start: int, end: int) -> int:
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
        if game and not self.has_result and self._follows_forfeit(game, line, column):
            self.has_result = True
        if fen := self._bare_fen(line, column):
            return self._read_fen(line, fen)
        if line[column] == ";" and not (game and game.movetext):
            return len(line)
        if game and not self.has_result:
            if line[column] == "[" and not game.movetext:
                return self._read_tag(line, column)
            if not game.tags and not self.depth and _FIRST_MOVE.match(line, column):
                game = self._begin_game(column)  # A list of openings, one on each line.
            return self._read_moves(game, line, column)
        return self._read_between_games(line, column)

    def _follows_forfeit(self, game: GameText, line: str, column: int) -> bool:
        """A forfeit can look like a move, so it is known for the end only once other text follows a gap."""
        if not self.after_gap or not game.movetext or self.depth or line[column] in "{($*":
            return False
        if _MOVES.match(line, column) or re.match(RESULT, line[column : column + 20]):
            return False
        return closing_forfeit(" ".join(game.movetext[-2:]), game.tags.get("Result", "")) is not None

    def _bare_fen(self, line: str, column: int) -> re.Match[str] | None:
        """A FEN that stands alone or after a label, and is not just mentioned among the moves."""
        if (
            self.depth
            or self.open_braces
            or line[:column].strip(_BLANK)
            or not (fen := find_fen(line, column))
        ):
            return None
        label, game = line[column : fen.start()], self.game
        if game and game.movetext and not self.has_result:
            return None if game.tags or _LANDMARK.search(label) or _MOVES.match(label) else fen
        return None if "{" in label or _NUMBERED_MOVES.search(label) or _TAG_START.search(label) else fen

    def _read_fen(self, line: str, fen: re.Match[str]) -> int:
        if self.game and not self.game.movetext:
            self.game.fen = fen[0]
        else:
            self.finish_game()
            if self.count:
                self.drop_fen()
            self.fen = self.line_number, fen[0]
        moves = _NUMBERED_MOVE.search(line, fen.end())
        return moves.start() if moves else len(line)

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
            self._report_skipped(self.line_number, line[column:])
        if not self.count and (address := ADDRESS.match(line, column)):
            self.address = address[0]
        return len(line)

    def _read_tag(self, line: str, column: int) -> int:
        tag = _TAGS[0].match(line, column) or _TAGS[1].match(line, column)
        game = self.game
        if game and self._is_title(game):
            self.fen = (game.start[0], game.fen) if game.fen else None
            game = self.game = None
        if not game or game.movetext or (tag and self._opens_another(game, tag[1])):
            game = self._begin_game(column)
        if not tag:
            game.damage = game.damage or f"cannot read the tag {quoted(line[column:])}"
            return self._extend(game, column, len(line))
        game.tags[tag[1]] = re.sub(r'\\(["\\])', r"\1", tag[2]) if "\\" in tag[2] else tag[2]
        game.tag_places.append((tag[1], (self.line_number, column), (self.line_number, tag.end())))
        return self._extend(game, column, tag.end())

    def _opens_another(self, game: GameText, tag: str) -> bool:
        """Whether this tag begins a new game, although the last one has had no moves."""
        if tag == "Event":
            return self.after_gap or tag in game.tags
        return self.after_gap and tag in game.tags

    def _is_title(self, game: GameText) -> bool:
        """Whether what began like a game was only a heading above the tags, as in '1. e4 for beginners'."""
        if game.tags or game.damage or self.has_result:
            return False
        text = " ".join(game.movetext)
        return not _NUMBERED_MOVES.search(text) and not _ONLY_MOVES.fullmatch(text)

    def _read_moves(self, game: GameText, line: str, start: int) -> int:
        column, end = start, len(line)
        while True:
            if self.in_comment:
                close = line.find("}", column)
                self.open_braces += line.count("{", column, close if close >= 0 else end)
                if close < 0:
                    break
                column, self.in_comment = close + 1, False
            mark = _LANDMARK.search(line, column)
            if not mark or (mark[0] == ";" and not self.open_braces):
                break
            column = mark.end()
            if mark[0] == "{":
                self.in_comment = True
            elif mark[0] in "};":
                self.open_braces = max(self.open_braces - (mark[0] == "}"), 0)
            elif mark[0] == "(":
                self.depth += 1
            elif mark[0] == ")":
                self.depth = max(self.depth - 1, 0)
            elif mark[0][0] == "[":
                end = mark.start()
                break
            # After a { inside a comment, this may be the rest of an outer comment.
            elif not self.depth and (not self.open_braces or column >= len(line.rstrip())):
                self.has_result = True
                end = column
                break
        game.movetext.append(line[start:end])
        game.movetext_places.append((self.line_number, start))
        return self._extend(game, start, end)
