"""Many boards at once, as arrays. Each is a row of 64 squares, which hold a kind, plus 8 if it is black."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.terms import KNIGHT, NOBODY, PAWN, QUEEN

BLACK_BIT = 8
LETTERS = np.frombuffer(b"1PNBRQK  pnbrqk", np.uint8)
UPSIDE_DOWN = np.arange(64) ^ 56


class Boards(NamedTuple):
    squares: NDArray[np.uint8]
    turns: NDArray[np.uint8]

    def take(self, rows: NDArray[Any]) -> "Boards":
        return Boards(self.squares[rows], self.turns[rows])


def boards_of(positions: NDArray[Any]) -> Boards:
    """From the kernel's records."""
    black = np.ascontiguousarray(positions["sides"][:, 1]).view(np.uint8)
    colours = np.unpackbits(black, bitorder="little").reshape(-1, 64) * np.uint8(BLACK_BIT)
    return Boards(positions["squares"] | colours, positions["turn"].copy())


def placements(boards: Boards) -> list[bytes]:
    """The first field of each FEN, with a 1 for every empty square."""
    text = np.full((len(boards.turns), 8, 9), ord("/"), np.uint8)
    text[:, :, :8] = LETTERS[boards.squares[:, UPSIDE_DOWN]].reshape(-1, 8, 8)
    fields: list[bytes] = np.ascontiguousarray(text.reshape(-1, 72)[:, :71]).view("S71").ravel().tolist()
    return fields


def play(boards: Boards, moves: NDArray[Any]) -> None:
    """Makes a move on each board that has one. None may be castling."""
    rows = np.flatnonzero(moves)
    origin, target, manner = moves[rows] & 63, moves[rows] >> 6 & 63, moves[rows] >> 12
    piece = boards.squares[rows, origin]
    in_passing = (piece & 7 == PAWN) & ((origin ^ target) & 7 != 0) & (boards.squares[rows, target] == NOBODY)
    boards.squares[rows[in_passing], target[in_passing] ^ 8] = NOBODY
    boards.squares[rows, origin] = NOBODY
    promoted = (manner >= KNIGHT) & (manner <= QUEEN)
    boards.squares[rows, target] = np.where(promoted, piece & BLACK_BIT | manner, piece)
    boards.turns[rows] ^= 1


def movers_view(boards: Boards) -> NDArray[np.uint8]:
    """The squares, with the board turned and the colours swapped where Black is to move."""
    turned = boards.squares.reshape(-1, 8, 8)[:, ::-1].reshape(-1, 64)
    turned = turned ^ (turned != NOBODY) * np.uint8(BLACK_BIT)
    return np.where(boards.turns[:, None] != 0, turned, boards.squares)
