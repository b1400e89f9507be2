"""What makes moves for the window, off its thread: a mind of ours, or another program."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import chess
from chess.engine import Limit

from agentchess import Control, Decision

from .report import MoveReport


@dataclass
class Request:
    board: chess.Board
    limit: Limit | None
    lines: int
    on_progress: Callable[[Decision], None]

    def __post_init__(self) -> None:
        self.control = Control()
        self.cancelled = False

    def cancel(self) -> None:
        self.cancelled = True
        self.control.stop()


class EnginePlayer(Protocol):
    name: str | None
    """What it calls itself, once it has started."""

    def start(self, on_status: Callable[[str], None]) -> None: ...

    def think(self, request: Request) -> MoveReport: ...

    def interrupt(self) -> None:
        """Ends its work for good. This alone is called from another thread, and at any time."""

    def close(self) -> None: ...
