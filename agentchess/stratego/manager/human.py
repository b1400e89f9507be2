"""A person at the terminal."""

import sys
from collections.abc import Sequence

from agentchess.core.support.status import say
from agentchess.core.support.text import printable
from agentchess.stratego.board import SIZE
from agentchess.stratego.manager.player import Player
from agentchess.stratego.pieces import RED, SIDES, Piece
from agentchess.stratego.protocol import SURRENDER, board_lines
from agentchess.stratego.setups import PRESETS, ROWS, Setup


def default_setup(side: int) -> Setup:
    """The competition's manager turns it over for Red, and not round."""
    return PRESETS["default"].mirrored() if side == RED else PRESETS["default"]


class Human(Player):
    name, title, human = "human", "@human", True

    def __init__(self, setup: Setup | None, *, sees_board: bool) -> None:
        self._setup, self._sees_board = setup, sees_board

    def set_up(self, side: int, opponent: str) -> list[str]:
        if self._setup is not None:
            return self._setup.rows(side)
        default_rows, first = default_setup(side).rows(side), "back" if side == RED else "front"
        say(f"You are {SIDES[side].title()}. Type {ROWS} rows of {SIZE} pieces, the {first} row first,")
        say("from 1 (marshal) to 9 (scout), s (spy), B (bomb) and F (flag), or DEFAULT for these:")
        for row in default_rows:
            say(row)
        rows: list[str] = []
        for line in sys.stdin:
            rows += line.split()
            if rows and rows[0].upper() == "DEFAULT":
                return default_rows
            if len(rows) >= ROWS:
                try:
                    return Setup.from_board(side, rows).rows(side)
                except ValueError as error:
                    say(f"That will not do: {error}. Try again.")
                    rows = []
        return []

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        if not self._sees_board:
            say("  " + " ".join(map(str, range(SIZE))))
            for y, row in enumerate(board_lines(board, side)):
                say(f"{y} {' '.join(row)}")
        say(f"{SIDES[side].title()} to move: X Y UP|DOWN|LEFT|RIGHT [STEPS], or {SURRENDER}")
        line = sys.stdin.readline()
        return line.strip().upper() if line else SURRENDER

    def tell(self, line: str) -> None:
        say(printable(line))
