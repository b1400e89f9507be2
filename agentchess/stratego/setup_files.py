"""Setups in files, and the words by which users choose one."""

import os
import random
import re
import warnings
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agentchess.core.support.errors import InputError, InputWarning, suggestion
from agentchess.core.support.files import write_atomically
from agentchess.core.support.paths import at_home
from agentchess.core.support.text import AnyPath, file_name, quoted, read_text
from agentchess.stratego.board import SIZE
from agentchess.stratego.pieces import BLUE, RED, SIDES, SYMBOLS, Rank
from agentchess.stratego.setups import PRESETS, ROWS, Setup, random_setup, shuffled_setup

HEADER = "stratego setup 1"

Source = Callable[[random.Random], Setup]

_DRAWN: dict[str, Source] = {"random": random_setup, "shuffled": shuffled_setup}
_SIDE = re.compile(r"(?:.*\s)?(red|blue)(?: setup)?:?", re.IGNORECASE)
_LOGGED = re.compile(r"\d+ RED:|Game ends ")
_CASE = str.maketrans("fSb", "FsB")


class Row(NamedTuple):
    line: int
    symbols: str


def setup_source(choice: str) -> Source:
    """`random`, `shuffled`, a preset's name, or a file, of whose setups one is drawn."""
    if choice in _DRAWN:
        return _DRAWN[choice]
    if choice in PRESETS:
        return lambda dice: PRESETS[choice]
    if re.fullmatch(r"\w*", choice) and not os.path.isfile(choice):  # noqa: PTH113 (Path raises if long)
        advice = suggestion(choice, [*_DRAWN, *PRESETS])
        raise InputError(f"there is no setup or file called {quoted(choice)}; {advice}")
    setups = read_setups(at_home(choice))
    return lambda dice: dice.choice(setups)


def write_setup(path: AnyPath, setup: Setup) -> None:
    write_atomically(path, "\n".join([HEADER, "# The front row is first.", *setup.rows(), ""]))


def read_setups(path: AnyPath) -> list[Setup]:
    """Each has its front row first, unless it stands under `RED`, as in a log."""
    name = file_name(path)
    setups = [_setup(name, side, rows) for side, rows in _blocks(name, read_text(path))]
    if not setups:
        raise InputError(f"{name} holds no setup")
    return setups


def _blocks(name: str, text: str) -> Iterator[tuple[int | None, list[Row]]]:
    """The rows of each setup, with the side from which they are seen, if the file says."""
    rows: list[Row] = []
    usual = side = None
    for number, line in enumerate(text.split("\n"), 1):
        line = " ".join(line.partition("#")[0].split())
        words = line.strip('",; ').lower()
        if _LOGGED.match(line):
            break
        if words.startswith("stratego setup"):
            if words != HEADER:
                raise InputError(f"{name}, line {number}: this AgentChess reads only '{HEADER}'")
            usual = side = BLUE
        elif heading := _SIDE.fullmatch(words):
            if rows:
                break
            side = SIDES.index(heading[1])
        elif words and not words.startswith("sep="):
            rows += (_row(name, number, part) for part in line.split("/"))
        if len(rows) >= ROWS:
            yield side, rows
            rows, side = [], usual
    if rows:
        raise InputError(f"{name}, line {rows[0].line}: this setup has {len(rows)} of its {ROWS} rows")


def _row(name: str, number: int, text: str) -> Row:
    symbols = re.sub(r'[\s,;|"]', "", text).translate(_CASE)
    if stray := next((symbol for symbol in symbols if symbol not in SYMBOLS), None):
        key = "1 (marshal) to 9 (scout), s, B and F"
        raise InputError(f"{name}, line {number}: {quoted(stray)} is no piece; the pieces are {key}")
    if len(symbols) != SIZE:
        raise InputError(f"{name}, line {number}: a row has {SIZE} pieces, not {len(symbols)}")
    return Row(number, symbols)


def _setup(name: str, side: int | None, rows: list[Row]) -> Setup:
    place, symbols = f"{name}, line {rows[0].line}", [row.symbols for row in rows]
    try:
        setup = Setup.from_board(BLUE if side is None else side, symbols)
    except ValueError as error:
        raise InputError(f"{place}: {error}") from None
    if side is None and Rank.FLAG in setup.ranks[: 2 * SIZE]:
        cause = "the flag is near the top, so the first row is taken to be the back one"
        warnings.warn(f"{place}: {cause}; write RED or BLUE above it", InputWarning, stacklevel=1)
        return Setup.from_board(RED, symbols)
    return setup
