"""What the referee asks of every kind of player."""

import chess
import chess.engine

from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.job import Job
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.record import Ply, Record


class Forfeit(Exception):
    """The player loses this game. The reason is one of those that `record` names."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(detail or reason)
        self.reason, self.detail = reason, detail


class Player:
    """Any method but `close` and `interrupt` may raise `Forfeit`. Only `play` is on the clock."""

    patient = False
    """Whether it may think for ever if the rules name no timeout."""
    retries = True
    """Whether it can be asked again after an illegal move."""
    lag = 0.0
    """The seconds that its moves may spend on their way."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant

    def check(self, limits: Limits) -> None:
        """Raises `InputError` if it cannot play at all, or not under these limits."""

    def caveats(self) -> list[str]:
        """What `check` found that makes its games less fair than they seem."""
        return []

    def begin(self, job: Job, color: chess.Color) -> None:
        """Gets ready for a game, starting first if it has to."""

    def hear(self, ply: Ply) -> None:
        """The opponent has moved. This never raises."""

    def brief(self, board: chess.Board) -> None:
        """Its turn is next."""

    def play(self, board: chess.Board, limit: chess.engine.Limit, deadline: float) -> Ply:
        """Its move, which may be nonsense. At the deadline, by `time.monotonic`, it forfeits for a hang."""
        raise NotImplementedError

    def take_back(self) -> None:
        """Its move was illegal, and it will be asked again."""

    def discard(self, forfeit: Forfeit) -> None:
        """It lost by a fault, so nothing about its state can be trusted."""

    def end(self, record: Record) -> None:
        """The game is over."""

    def interrupt(self) -> None:
        """Makes the call in hand fail soon. This alone may be called from another thread."""

    def close(self) -> None:
        """Releases all that it holds."""
