"""A file of puzzles, such as Lichess's five million, as an index on the disk. Neither is held in memory."""

import heapq
import itertools
import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from agentchess.chess.formats.puzzles import Puzzle, Row, build_puzzle, read_rating, rows_in
from agentchess.core.support.database import Tables, index_database
from agentchess.core.support.errors import InputError
from agentchess.core.support.files import replacing, reporting_failure
from agentchess.core.support.text import file_name, read_lines
from agentchess.review.puzzles.difficulty import estimate

TABLES = Tables(
    "imported puzzles",
    (
        # `themes` has one character for each, so that the index alone answers a search, and is small.
        """CREATE TABLE puzzles (
            number INTEGER PRIMARY KEY, name TEXT NOT NULL, fen TEXT NOT NULL, moves TEXT NOT NULL,
            rating INTEGER NOT NULL, themes TEXT NOT NULL
        )""",
        "CREATE INDEX by_rating ON puzzles (rating, number, themes)",
        "CREATE TABLE themes (name TEXT PRIMARY KEY, code TEXT NOT NULL, puzzles INTEGER NOT NULL)",
    ),
)
BATCH, MOST_THEMES = 5_000, 5_000
CACHE_KILOBYTES = 24_000
"""Enough for one page of the index for each rating, so that it is only ever added to in memory."""
RESERVED = "builtin", "mistakes"

_FEN = re.compile(r"(?:[1-8pnbrqkPNBRQK]+/){7}[1-8pnbrqkPNBRQK]+ [wb] ")
_MOVES = re.compile(r"(?:(?:[a-h][1-8][a-h][1-8][qrbn]?(?: |$)){2})+")


class Import(NamedTuple):
    name: str
    puzzles: int
    left_out: int
    first_fault: str

    def __str__(self) -> str:
        words = f"Imported {self.puzzles:,} puzzle{'s' * (self.puzzles != 1)} as {self.name}."
        return words + f" Left out {self.left_out:,}, such as {self.first_fault}." * bool(self.left_out)


class Imported:
    def __init__(self, folder: Path, name: str) -> None:
        self.name, self.database = name, index_database(folder, f"puzzles/{name}", TABLES)

    def count(self) -> int:
        with self.database.reading() as database:
            return int(database.execute("SELECT max(number) FROM puzzles").fetchone()[0] or 0)

    def themes(self) -> dict[str, int]:
        with self.database.reading() as database:
            return dict(database.execute("SELECT name, puzzles FROM themes").fetchall())

    def nearest(self, rating: int, theme: str | None, seen: Container[str]) -> Puzzle | None:
        """Reads outwards from the rating. A row whose moves turn out illegal is passed over."""
        with self.database.reading() as database:
            codes = dict(database.execute("SELECT name, code FROM themes").fetchall())
            if theme is not None and theme not in codes:
                return None
            names = {code: name for name, code in codes.items()}
            query = "SELECT * FROM puzzles WHERE rating {} ? AND instr(themes, ?) ORDER BY rating {}"
            ways = (
                database.execute(query.format(*way), (rating, codes.get(theme, "")))
                for way in ((">=", "ASC"), ("<", "DESC"))
            )
            for row in heapq.merge(*ways, key=lambda row: abs(row["rating"] - rating)):
                if row["name"] not in seen:
                    with suppress(InputError):
                        return _puzzle(row, [names[code] for code in row["themes"]])
        return None


def imported_names(folder: Path) -> list[str]:
    return sorted(path.stem for path in (folder / "indexes" / "puzzles").glob("[!.]*.sqlite"))


def import_puzzles(path: Path, folder: Path, on_count: Callable[[int], None] = lambda count: None) -> Import:
    """Takes the place of an earlier import of that name, but only once it is whole."""
    stem = re.sub(r"(?i)(\.(csv|tsv|txt|zst|gz|bz2|xz))+$", "", path.name)
    name = re.sub(r"[^\w-]+", "-", stem).strip("-")[:60] or "puzzles"
    target = Imported(folder, f"{name}-file" if name.lower() in RESERVED else name)
    reader = _Reader(file_name(path))
    rows = reader.tidy(rows_in(read_lines(path), reader.name))
    if not (batch := list(itertools.islice(rows, BATCH))):
        cause = reader.first_fault or f"{reader.name} has no puzzles: it needs the columns FEN and Moves"
        raise InputError(cause)

    with reporting_failure(target.database.path):
        target.database.path.parent.mkdir(parents=True, exist_ok=True)
    count = 0
    with replacing(target.database.path) as draft, replace(target.database, path=draft).writing() as database:
        database.execute(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
        while batch:
            database.executemany("INSERT INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?)", batch)
            reader.count(row[-1] for row in batch)
            on_count(count := count + len(batch))
            batch = list(itertools.islice(rows, BATCH))
        database.executemany("INSERT INTO themes VALUES (?, ?, ?)", reader.themes())
    return Import(target.name, count, reader.left_out, reader.first_fault)


class _Reader:
    def __init__(self, name: str) -> None:
        self.name, self.left_out, self.first_fault = name, 0, ""
        self._codes: dict[str, str] = {}
        self._counts = Counter[str]()

    def tidy(self, rows: Iterable[Row]) -> Iterator[tuple[str, str, str, int, str]]:
        """To play every row's moves would take an hour, so only those of an unusual row are played here."""
        for row in rows:
            cells = row.cells
            fen, moves, rating = cells.get("fen", ""), cells.get("moves", ""), None
            with suppress(InputError):
                rating = read_rating(cells.get("rating", ""))
            if rating is None or not (_FEN.match(fen) and _MOVES.fullmatch(moves)):
                try:
                    puzzle = build_puzzle(row, self.name)
                except InputError as error:
                    self.left_out, self.first_fault = self.left_out + 1, self.first_fault or str(error)
                    continue
                rating = puzzle.rating or estimate(puzzle.board, puzzle.solution)
            themes = "".join(map(self._code, dict.fromkeys(cells.get("themes", "").split())))
            yield cells.get("puzzleid") or f"{fen} {moves}", fen, moves, rating, themes

    def count(self, themes: Iterable[str]) -> None:
        self._counts.update("".join(themes))

    def themes(self) -> list[tuple[str, str, int]]:
        return [(name, code, self._counts[code]) for name, code in self._codes.items()]

    def _code(self, theme: str) -> str:
        if theme not in self._codes:
            if len(self._codes) == MOST_THEMES:
                raise InputError(f"{self.name} has more than {MOST_THEMES:,} different themes")
            self._codes[theme] = chr(ord("!") + len(self._codes))
        return self._codes[theme]


def _puzzle(row: sqlite3.Row, themes: list[str]) -> Puzzle:
    built = build_puzzle(Row(row["number"], {"fen": row["fen"], "moves": row["moves"]}), "")
    return built._replace(name=row["name"], rating=row["rating"], themes=themes)
