"""What the listener asks an army to decide."""

import random
from dataclasses import dataclass

import chess
import chess.engine

from agentchess.actors.memory import SharedMemory

STOP, PONDERING = 0, 1


@dataclass(frozen=True)
class Signals:
    """Flags in shared memory. An agent that is busy thinking reads no messages, but can read these.

    Compiled code may poll the byte `memory.buffer[STOP]`. Both flags are set afresh for each decision.
    """

    memory: SharedMemory

    @property
    def stopped(self) -> bool:
        """Whether the answer is wanted now."""
        return bool(self.memory.buffer[STOP])

    @property
    def pondering(self) -> bool:
        """Whether this is the opponent's time. The limit starts to count when this turns false."""
        return bool(self.memory.buffer[PONDERING])

    def stop(self) -> None:
        self.memory.buffer[STOP] = 1

    def end_pondering(self) -> None:
        self.memory.buffer[PONDERING] = 0

    def reset(self, *, stopped: bool, pondering: bool) -> None:
        self.memory.buffer[STOP] = stopped
        self.memory.buffer[PONDERING] = pondering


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
