"""Opening books: our own named main lines, and Polyglot files."""

import functools
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

import chess
import chess.polyglot

from agentchess.core.support.errors import InputError
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import file_name, unreadable

BUILTIN = "builtin"
MAIN_LINE_PLIES = 8


class BookMove(NamedTuple):
    move: chess.Move
    weight: int
    name: str | None


class Opening(NamedTuple):
    name: str
    moves: tuple[chess.Move, ...]


class Book(Protocol):
    def moves(self, board: chess.Board) -> list[BookMove]:
        """The book's legal moves in this position, however it was reached, heaviest first."""

    def close(self) -> None: ...


def open_book(source: str) -> Book:
    """The built-in book, or the Polyglot file at this path."""
    return _builtin() if source == BUILTIN else _PolyglotBook(source)


def opening_name(board: chess.Board) -> str | None:
    """The name of the latest position in the board's history that has one."""
    book = _builtin()
    board = board.copy()
    while True:
        if name := book.names.get(_key(board)):
            return name
        if not board.move_stack:
            return None
        board.pop()


def balanced_openings() -> list[Opening]:
    """Main lines that end in distinct and roughly level positions, for matches."""
    return list(_builtin().balanced)


def _key(board: chess.Board) -> Hashable:
    """What makes two positions the same. It is many times quicker to compute than a Polyglot hash."""
    pieces = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    en_passant = board.ep_square if board.has_legal_en_passant() else None
    return pieces, board.occupied_co[chess.WHITE], board.turn, board.clean_castling_rights(), en_passant


def _heaviest_first(moves: list[BookMove]) -> list[BookMove]:
    return sorted(moves, key=lambda entry: -entry.weight)


@dataclass
class _BuiltinBook:
    names: dict[Hashable, str] = field(default_factory=dict)
    balanced: list[Opening] = field(default_factory=list)
    # For each position and move, the main lines that go on with it.
    lines: defaultdict[Hashable, dict[chess.Move, list[str]]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def moves(self, board: chess.Board) -> list[BookMove]:
        found = []
        for move, names in self.lines.get(_key(board), {}).items():
            move = board.find_move(move.from_square, move.to_square)  # Chess960 spells castling otherwise.
            after = board.copy(stack=False)
            after.push(move)
            name = self.names.get(_key(after), names[0] if len(names) == 1 else None)
            found.append(BookMove(move, len(names), name))
        return _heaviest_first(found)

    def close(self) -> None:
        """There is nothing to release, and every engine in the process shares this book."""


@functools.cache
def _builtin() -> _BuiltinBook:
    book = _BuiltinBook()
    board = chess.Board()
    played: list[str] = []
    keys = [_key(board)]
    for name, sans, level in named_lines():
        # Neighbouring entries begin alike, so only the moves that differ are played.
        while played != sans[: len(played)]:
            played.pop()
            keys.pop()
            board.pop()
        for san in sans[len(played) :]:
            board.push_san(san)
            played.append(san)
            keys.append(_key(board))

        book.names[keys[-1]] = name
        if len(sans) >= MAIN_LINE_PLIES:
            for key, move in zip(keys, board.move_stack, strict=False):
                book.lines[key].setdefault(move, []).append(name)
            if level:
                book.balanced.append(Opening(name, tuple(board.move_stack)))
    return book


def named_lines() -> Iterator[tuple[str, list[str], bool]]:
    """Each entry of the built-in book: its name, its moves, and whether it is level."""
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            name, moves = line.split(": ")
            yield name, moves.removesuffix("~").split(), not moves.endswith("~")


class _PolyglotBook:
    ENTRY_BYTES = 16
    SAMPLES = 1024

    def __init__(self, source: str) -> None:
        path = at_home(source)
        try:
            if not path.is_file():
                path.stat()
                raise InputError(f"{file_name(source)} is not a file: a book is {BUILTIN} or a Polyglot file")
            size = path.stat().st_size
            if not size or size % self.ENTRY_BYTES:
                raise InputError(f"{file_name(source)} is not a Polyglot book, or is empty or cut short")
            self._reader = chess.polyglot.open_reader(path)
        except OSError as error:
            raise unreadable(source, error) from None

        # The format has no signature, but its entries are sorted, and their moves leave the top bit clear.
        count = len(self._reader)
        sample = [self._reader[index] for index in range(0, count, max(count // self.SAMPLES, 1))]
        keys = [entry.key for entry in sample]
        if keys != sorted(keys) or not any(keys) or any(e.raw_move >> 12 > 4 for e in sample if e.key):
            self.close()
            raise InputError(f"{file_name(source)} is not a Polyglot book")

    def moves(self, board: chess.Board) -> list[BookMove]:
        weights: Counter[chess.Move] = Counter()
        for entry in self._reader.find_all(board):
            weights[entry.move] += entry.weight
        return _heaviest_first([BookMove(move, weight, None) for move, weight in weights.items()])

    def close(self) -> None:
        self._reader.close()
