"""Lichess's table of puzzles, as it is published or as a spreadsheet saves it."""

import csv
import itertools
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chess

from agentchess.chess.formats.fen import find_fen, read_fen
from agentchess.chess.formats.notation import read_move
from agentchess.core.support.errors import InputError, InputWarning
from agentchess.core.support.text import quoted

# The early editions had no header.
_COLUMNS = "puzzleid", "fen", "moves", "rating", "ratingdeviation", "popularity", "nbplays", "themes"
_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 1000
FORMAT, VERSION = "agentchess-puzzles", 1
_STAMP = re.compile(rf"\W*{FORMAT}\W+([0-9]{{1,9}})")


class Puzzle(NamedTuple):
    name: str
    board: chess.Board
    """After the opponent's move, which is the first in the table."""
    solution: list[chess.Move]
    rating: int | None
    themes: list[str]
    played: chess.Move | None = None
    """For a player's own mistake: the move that was made in the game."""
    remark: str = ""
    """What the review said of that move."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def begins_puzzles(line: str) -> bool:
    return _layout(line) is not None


def rows_in(lines: Iterable[str], name: str) -> Iterator[Row]:
    """Streams the rows below the header. Their moves are not played, so this is quick."""
    rest = iter(lines)
    if (found := _first_row(rest, name)) is None:
        return
    above, first, (delimiter, columns) = found
    reader = csv.reader(
        (f"{line}\n" for line in itertools.chain([first], rest)), delimiter=delimiter, skipinitialspace=True
    )
    try:
        for row in reader:
            number, cells = above + reader.line_num, dict(zip(columns, map(str.strip, row), strict=False))
            fen = cells.get("fen", "")
            if "/" in fen and not row[0].lstrip().startswith("#"):  # Nearly all of five million rows.
                yield Row(number, cells)
                continue
            text = " ".join(row).strip()
            if not text or text.startswith("#") or _heading(fen) == "fen":
                continue
            if fen or cells.get("moves") or find_fen(text):
                yield Row(number, cells)
            else:
                remark = f"{name}, line {number}: skipped {quoted(text)}, which is not a puzzle"
                warnings.warn(remark, InputWarning, stacklevel=2)
    except csv.Error as error:
        raise InputError(f"{name}, line {above + reader.line_num}: {error}") from None


def build_puzzle(row: Row, name: str) -> Puzzle:
    cells = row.cells
    try:
        board = read_fen(cells.get("fen", ""))
        end = board.copy()
        for word in cells.get("moves", "").split():
            end.push(read_move(end, word))
        if not end.move_stack or len(end.move_stack) % 2 or not all(end.move_stack):
            raise InputError("the moves must begin with the opponent's and end with the solver's")
        rating = read_rating(cells.get("rating", ""))
    except InputError as error:
        raise InputError(f"{name}, line {row.line}: {error}") from None
    board.push(end.move_stack[0])
    themes = list(dict.fromkeys(cells.get("themes", "").split()))
    return Puzzle(cells.get("puzzleid") or f"line {row.line}", board, end.move_stack[1:], rating, themes)


def table_text(puzzles: Iterable[Puzzle]) -> str:
    """Our own files have those of Lichess's columns that we can fill, under a line with their version."""
    lines = [f"# {FORMAT} {VERSION}", "PuzzleId,FEN,Moves,Rating,Themes"]
    for each in puzzles:
        before = each.board.copy(stack=1)
        moves = " ".join(move.uci() for move in (before.pop(), *each.solution))
        lines.append(f"{each.name},{before.fen()},{moves},{each.rating},{' '.join(each.themes)}")
    return "\n".join(lines) + "\n"


def read_rating(text: str) -> int | None:
    if not text:
        return None
    if len(text) <= 4 and text.isascii() and text.isdigit():
        return int(text)
    # A spreadsheet may write an exponent, mark the thousands, or add decimals.
    if re.fullmatch(r"[0-9](?:\.[0-9]{1,20})?[Ee]\+?0?[0-3]", text):
        return round(float(text))
    if not (whole := re.fullmatch(r"([0-9][,.'\s]?[0-9]{3}|[0-9]{1,3})(?:[.,]0{1,2})?", text)):
        raise InputError(f"the rating {quoted(text)} is not a whole number")
    return int(re.sub(r"\D", "", whole[1]))


def _first_row(lines: Iterator[str], name: str) -> tuple[int, str, tuple[str, tuple[str, ...]]] | None:
    """How many lines are above it, its text and its layout."""
    for number, line in enumerate(itertools.islice(lines, _MOST_TITLE_LINES)):
        if (stamp := _STAMP.match(line)) and int(stamp[1]) > VERSION:
            raise InputError(f"{name} was written by a newer AgentChess: upgrade to read it")
        if layout := _layout(line):
            return number, line, layout
    return None


def _layout(line: str) -> tuple[str, tuple[str, ...]] | None:
    """The delimiter and the columns, if this line is the header or a first row without one."""
    for delimiter in _DELIMITERS:
        cells = _cells(line, delimiter)
        if {"fen", "moves"} <= set(headings := tuple(map(_heading, cells))):
            return delimiter, headings
        if len(cells) > 3 and find_fen(cells[1]) and re.match(r"(?:[a-h][1-8]){2}", cells[2]):
            return delimiter, _COLUMNS
    return None


def _heading(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.lower())


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [
            cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        ]
    except csv.Error:
        return []
