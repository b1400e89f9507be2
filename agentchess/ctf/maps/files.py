"""The course's file format: the width N, and then N² cells from the north-west, with 1 for an obstacle."""

import re
from collections.abc import Iterator
from pathlib import Path

from agentchess.core.support.errors import InputError
from agentchess.core.support.files import write_atomically
from agentchess.core.support.text import AnyPath, file_name, printable, quoted, read_lines
from agentchess.ctf.maps.map import MAX_SIZE, MIN_SIZE, OBSTACLE, Map

Lines = dict[int, list[str]]
"""The cells on each line that has any, by its number."""


def read_map(path: AnyPath) -> Map:
    """Raises `InputError`, with the line and the cause."""

    def refusal(line: int, cause: str) -> InputError:
        return InputError(f"{file_name(path)}, line {line}: {cause}")

    words = _words(path)
    first, width = next(words, (0, ""))
    if not width:
        raise InputError(f"{file_name(path)} is empty: a map begins with its width")
    if not re.fullmatch("[0-9]+", width):
        raise refusal(first, f"a map begins with its width, not with {quoted(width)}")
    if len(width) > 9 or not MIN_SIZE <= (size := int(width)) <= MAX_SIZE:
        raise refusal(
            first, f"a map begins with its width, from {MIN_SIZE} to {MAX_SIZE}, not {quoted(width)}"
        )

    lines: Lines = {}
    for count, (line, word) in enumerate(words):
        if word not in ("0", "1"):
            raise refusal(line, f"a cell is 0 or 1, with a space after it, not {quoted(word)}")
        lines.setdefault(line, []).append(word)
        if count > 2 * size**2:
            break
    if fault := _miscount(lines, size, first):
        raise refusal(*fault)

    cells = [(line, word) for line, row in lines.items() for word in row]
    obstacles = {
        (index % size, index // size): line for index, (line, word) in enumerate(cells) if word == "1"
    }
    for (x, _), line in obstacles.items():
        if x in (0, size - 1):
            raise refusal(line, f"no obstacle may stand in the {'last' if x else 'first'} column, a base's")
    return Map.of(printable(Path(path).stem), size, obstacles)


def write_map(path: AnyPath, board: Map) -> None:
    board.check()
    rows = (" ".join("1" if cell == OBSTACLE else "0" for cell in row) for row in board.rows)
    write_atomically(path, "\n".join([str(board.size), *rows, ""]))


def _words(path: AnyPath) -> Iterator[tuple[int, str]]:
    """A spreadsheet's commas are as good as spaces. As in the course, a slash begins a comment."""
    for number, line in enumerate(read_lines(path), 1):
        for word in re.findall(r"[^\s,;]+", line.partition("/")[0]):
            yield number, word


def _miscount(lines: Lines, size: int, first: int) -> tuple[int, str] | None:
    """Lines need not be rows. But where they seem meant to be, an uneven one would shift all the rest."""
    total, uneven = sum(map(len, lines.values())), [line for line, row in lines.items() if len(row) != size]
    if uneven and (len(lines) == size or (total != size**2 and len(lines) > 1)):
        return uneven[0], f"the map is {size} wide, and this row has {len(lines[uneven[0]])} cells"
    if total < size**2:
        return max(lines, default=first), f"the map ends after {total} of its {size**2} cells"
    if total > size**2:
        numbers = [line for line, row in lines.items() for _ in row]
        return numbers[size**2], f"the map is {size} wide, and goes on after its {size**2} cells"
    return None
