"""The lines that pass between a manager and a program."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from agentchess.stratego.board import DIRECTIONS, LAKES, SIZE, SQUARES, Move, square_at
from agentchess.stratego.pieces import BY_SYMBOL, SYMBOLS, Piece, Rank
from agentchess.stratego.position import Moved

COLOURS = "RED", "BLUE"
START, SURRENDER, QUIT = "START", "SURRENDER", "QUIT"

_INTEGER = r"[-+]?+[0-9]++"
_ORDER = re.compile(rf"\s*({_INTEGER})\s*({_INTEGER})\s*(\S+)(?:\s*({_INTEGER})|\s*(\S))?", re.ASCII)
_FIGHT = re.compile(rf" (?:KILLS|DIES|BOTHDIE) ([{SYMBOLS}]) ([{SYMBOLS}])$")
_GROUND = ["+" if square in LAKES else "." for square in SQUARES]
_LARGEST = 2**31 - 1


class Order(NamedTuple):
    """A move as a player has worded it, which may be anywhere."""

    x: int
    y: int
    direction: str
    steps: int

    def move(self) -> Move | None:
        """None if it leaves the board, or goes nowhere."""
        (dx, dy), (x, y, _, steps) = DIRECTIONS[self.direction], self
        source, target = square_at(x, y), square_at(x + steps * dx, y + steps * dy)
        return None if source is None or target is None or steps < 1 else Move(source, target)


def read_order(line: str) -> Order | None:
    """As C++ reads it: what follows the number of steps is ignored, and a word in its place counts as 0."""
    if not (match := _ORDER.match(line)) or match[3] not in DIRECTIONS:
        return None
    x, y, steps = _number(match[1]), _number(match[2]), _number(match[4] or ("0" if match[5] else "1"))
    return Order(x, y, match[3], steps) if max(abs(x), abs(y)) <= _LARGEST else None


def read_moved(side: int, line: str) -> Moved | None:
    """What the manager tells of a move. None for a turn that was lost. Raises `ValueError` for nonsense."""
    if fought := _FIGHT.search(line):
        ranks: tuple[Rank, ...] = BY_SYMBOL[fought[1]], BY_SYMBOL[fought[2]]
        words = line[: fought.start()]
    elif line.endswith(" OK"):
        ranks, words = (), line.removesuffix(" OK")
    else:
        return None
    if (order := read_order(words)) is None:
        return None
    if (move := order.move()) is None:
        raise ValueError("it is not on the board")
    return Moved(side, move, *ranks)


def greeting(side: int, opponent: str) -> str:
    return f"{COLOURS[side]} {opponent} {SIZE} {SIZE}"


def board_lines(board: Sequence[Piece | None], side: int) -> list[str]:
    """An enemy is `#`, even when its rank is known."""
    text = "".join(
        [
            ground
            if piece is None
            else "#"
            if piece.side != side or piece.rank is None
            else SYMBOLS[piece.rank]
            for piece, ground in zip(board, _GROUND, strict=True)
        ]
    )
    return [text[start : start + SIZE] for start in range(0, len(text), SIZE)]


def _number(digits: str) -> int:
    """Python refuses to convert very many digits, and a dozen are as far off the board as any more."""
    if len(digits) <= 12:
        return int(digits)
    size = int(digits.lstrip("+-").lstrip("0")[:12] or 0)
    return -size if digits.startswith("-") else size
