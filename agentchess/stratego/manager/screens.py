"""What is shown of the game as it is played, and the printed board."""

import math
import sys
import time
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from agentchess.stratego.board import LAKES, SIZE, SQUARES
from agentchess.stratego.manager.referee import Referee, Ruling, Watcher
from agentchess.stratego.pieces import BLUE, RED, Piece
from agentchess.stratego.protocol import COLOURS, QUIT

_CLEAR, _PLAIN = "\x1b[H\x1b[2J", "\x1b[0;7;0m"


class Scene(NamedTuple):
    board: tuple[Piece | None, ...]
    """Without the ranks that are to be hidden."""
    turn: int
    side: int | None
    """Whose turn it is. None at the end."""
    caption: str
    """The last move, or the result."""


Screen = Callable[[Scene], None]


class Stopped(Exception):
    """Whoever is watching has had enough."""


class Audience(Watcher):
    def __init__(
        self, screens: Sequence[Screen], hidden: Collection[int], stall: float, wait: Callable[[float], None]
    ) -> None:
        self._screens, self._hidden, self._stall, self._wait = screens, hidden, stall, wait
        self._fought: set[int] = set()

    def before_move(self, referee: Referee, side: int) -> None:
        if not self._screens:
            return
        board, last = referee.position.board, referee.rulings[-1] if referee.rulings else Ruling("")
        if (moved := last.moved) and moved.defender is not None and (survivor := board[moved.move.target]):
            self._fought.add(survivor.origin)
        # Two people at one screen each see their own.
        hidden = [1 - side] if all(player.human for player in referee.players) else self._hidden
        shown = tuple(
            piece._replace(rank=None)
            if piece and piece.side in hidden and piece.origin not in self._fought
            else piece
            for piece in board
        )
        self._show(Scene(shown, referee.turn, side, last.echo))

    def after_move(self) -> None:
        if self._stall:
            self._wait(self._stall)

    def at_end(self, referee: Referee, result: str) -> None:
        self._show(Scene(tuple(referee.position.board), referee.turn, None, result))

    def _show(self, scene: Scene) -> None:
        for screen in self._screens:
            screen(scene)


def wait_at_terminal(seconds: float) -> None:
    if math.isfinite(seconds):
        time.sleep(seconds)
        return
    print(f"Press Enter for the next move, or type {QUIT}.", file=sys.stderr)
    if sys.stdin.readline().strip().upper() == QUIT:
        raise Stopped


def print_board(scene: Scene) -> None:
    """The heading names the side that has just moved, as in the competition's manager."""
    heading = "Final State" if scene.side is None else f"{COLOURS[1 - scene.side]}:"
    squares = [_coloured(square, scene.board[square]) for square in SQUARES]
    rows = ("".join(squares[start : start + SIZE]) for start in SQUARES[::SIZE])
    gap = "" if scene.side is None else "\n"
    print(f"{_CLEAR if sys.stdout.isatty() else ''}{scene.turn} {heading}", *rows, gap, sep="\n", flush=True)


def _coloured(square: int, piece: Piece | None) -> str:
    if piece is None:
        return f"\x1b[1;37;47m#{_PLAIN}" if square in LAKES else f".{_PLAIN}"
    colour = {RED: 1, BLUE: 4}[piece.side]
    if piece.rank is None:
        return f"\x1b[1;3{colour};4{colour}m#{_PLAIN}"
    return f"\x1b[1;3{colour};40m{piece.rank.symbol}{_PLAIN}"
