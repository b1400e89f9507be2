"""Which square is where."""

from typing import NamedTuple

import chess
from pygame import FRect

from ...toolkit.paint.canvas import Point


class Grid(NamedTuple):
    rect: FRect
    flipped: bool

    @property
    def side(self) -> float:
        return self.rect.width / 8

    def square(self, square: chess.Square) -> FRect:
        file, rank = chess.square_file(square), chess.square_rank(square)
        column, row = (7 - file, rank) if self.flipped else (file, 7 - rank)
        return FRect(
            self.rect.left + column * self.side, self.rect.top + row * self.side, self.side, self.side
        )

    def center(self, square: chess.Square) -> Point:
        return self.square(square).center

    def at(self, point: Point) -> chess.Square | None:
        column, row = (int((point[axis] - self.rect[axis]) // self.side) for axis in (0, 1))
        if not (0 <= column < 8 and 0 <= row < 8):
            return None
        return chess.square(7 - column, row) if self.flipped else chess.square(column, 7 - row)
