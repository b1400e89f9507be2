"""Pieces glide from one position to the next."""

import time

import chess

SECONDS = 0.16
MOST_CHANGES = 8
"""Positions that differ by more pieces than this are not worth joining."""


class Animation:
    def __init__(self) -> None:
        self.origins: dict[chess.Square, chess.Square] = {}
        """For each piece under way, by the square that it is bound for, the square that it left."""
        self.fading: dict[chess.Square, chess.Piece] = {}
        self._pieces: dict[chess.Square, chess.Piece] = {}
        self._began = 0.0

    @property
    def progress(self) -> float:
        return min(1, (time.monotonic() - self._began) / SECONDS) if self.origins else 1

    def follow(
        self, pieces: dict[chess.Square, chess.Piece], dropped: chess.Square | None, *, glide: bool
    ) -> None:
        if pieces == self._pieces:
            return
        gone = {square: piece for square, piece in self._pieces.items() if pieces.get(square) != piece}
        come = {square: piece for square, piece in pieces.items() if self._pieces.get(square) != piece}
        self._pieces, self._began, self.origins, self.fading = pieces, time.monotonic(), {}, {}
        if not glide or len(gone) + len(come) > MOST_CHANGES:
            return
        for square, piece in come.items():
            if alike := [origin for origin in gone if gone[origin] == piece]:
                origin = min(alike, key=lambda origin: chess.square_distance(origin, square))
                del gone[origin]
                if square != dropped:
                    self.origins[square] = origin
        self.fading = gone
