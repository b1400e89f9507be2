"""What the listener asks an army to decide."""

import random
from dataclasses import dataclass
from typing import Any

import chess
import chess.engine

from agentchess.core.actors.control import Signals


@dataclass(frozen=True)
class Question:
    board: chess.Board
    """The position, with at least the moves since the last capture or pawn move. Copy it to change it."""
    moves: tuple[chess.Move, ...]
    """The legal moves that may be played. It is empty when the game is over."""
    limit: chess.engine.Limit | None
    """None leaves the effort to the mind. A limit with nothing set means until stopped."""
    lines: int
    """How many of the best moves are wanted with exact scores."""
    seed: int
    began: float
    """When the listener was asked, by `time.monotonic`. The clock has been running since."""
    signals: Signals

    def dice(self) -> random.Random:
        """Random numbers that depend on the seed and the position alone, wherever the actors run."""
        board = self.board
        return random.Random(f"{self.seed} {board.ply()} {board.occupied_co} {board.pawns}")

    def content(self) -> dict[str, Any]:
        limit = vars(self.limit) if self.limit else {}
        return {"fen": self.board.fen()} | {name: value for name, value in limit.items() if value is not None}
