"""The puzzles that come with the program."""

from collections import Counter
from collections.abc import Container
from functools import cache
from pathlib import Path

from agentchess.chess.formats.puzzles import Puzzle, Row, build_puzzle, rows_in
from agentchess.core.support.text import read_lines

FILE = Path(__file__).with_suffix(".txt")


class Builtin:
    def count(self) -> int:
        return len(_rows())

    def themes(self) -> dict[str, int]:
        return Counter(theme for row in _rows() for theme in row.cells["themes"].split())

    def nearest(self, rating: int, theme: str | None, seen: Container[str]) -> Puzzle | None:
        rows = [
            row
            for row in _rows()
            if row.cells["puzzleid"] not in seen and theme in (None, *row.cells["themes"].split())
        ]
        row = min(rows, key=lambda row: abs(int(row.cells["rating"]) - rating), default=None)
        return row and build_puzzle(row, FILE.name)


@cache
def _rows() -> list[Row]:
    return list(rows_in(read_lines(FILE), FILE.name))
