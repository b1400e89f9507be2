"""What the referee asks of every kind of player."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from agentchess.core.actors.layout import Layout
from agentchess.core.actors.messages import Erred, Replaced
from agentchess.core.game import Game
from agentchess.core.record import Log, Outcome, Reason, Seat, Side
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Allowance, Limits
from agentchess.core.traces.event import Event


class Forfeit(Exception):
    """The player has failed or given up. The game says what that costs."""

    def __init__(self, reason: Reason, detail: str = "") -> None:
        super().__init__(detail or reason)
        self.reason, self.detail = reason, detail


class Seating(NamedTuple):
    """What a player may know as a game begins."""

    side: Side
    opening: Any
    """Only its `Game.briefing`."""
    conditions: Conditions
    limits: tuple[Limits, ...]
    """By side."""
    seed: int
    """Its own, and not the game's."""
    traced: bool = False
    explained: bool = False
    percept: Any = None
    """That of its first seat."""
    memory: bytes | None = None
    """For a player that learns, what it has learned in the games before."""


class Reply(NamedTuple):
    action: str
    """It may be nonsense."""
    messages: int | None = None
    report: dict[str, Any] | None = None
    seconds: float = 0.0
    """By its own account, for one that has a `lag`."""
    by_default: bool = False
    """Whether the action was played for it, since none of its agents gave one."""


class Player:
    """Plays all the seats of a side. Only `act` is on the clock.

    Any method but `hear`, `close` and `interrupt` may raise `Forfeit`.
    """

    patient = False
    """Whether it may think for ever if the conditions name no timeout."""
    retries = True
    """Whether it can be asked again after an illegal move."""
    recovers = False
    """Whether it starts again by itself what it has discarded, and so needs no `begin` and no old news."""
    lag = 0.0
    """The seconds that its moves may spend on their way."""
    trace: Callable[[Event], None] | None = None
    """A mind gives this to its actors."""
    on_hang: Callable[[float], None] | None = None
    """A mind calls this with the seconds that one of its agents has cost it."""
    memory: bytes | None = None
    """After `end`, what a player that learns has learned."""
    log = Log()
    """Of this game, or of its loading."""
    stuck_at = ""
    """The line of a user's file that it had reached when its time ran out, if that is known."""

    def __init__(self, game: Game, entrant: Entrant, folder: str | None = None) -> None:
        """Relative paths start from `folder`."""
        self.game, self.entrant = game, entrant
        self.slips: list[tuple[Reason, str]] = []
        """The faults of its agents that it has made up for. The referee takes them out."""

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        """Raises `InputError` if it cannot play under these limits. Returns its caveats."""
        return []

    def begin(self, seating: Seating) -> None:
        """Gets ready for a game, starting first if it has to. After a fault, it is the same game again."""

    def hear(self, seat: Seat, news: Sequence[Any], seconds: float) -> None:
        """What one of its seats is told, and how long the action took that brought this about."""

    def brief(self, seat: Seat) -> None:
        """This seat's turn is next."""

    def locate(self, layout: Layout) -> None:
        """Where its agents truly stand, for the link between them alone."""

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        """At the deadline, by `time.monotonic`, it forfeits for a hang."""
        raise NotImplementedError

    def take_trace(self) -> list[Event]:
        """What its agents have said since the last call, timed by `time.perf_counter`. It never raises."""
        return []

    def slip(self, failure: Replaced | Erred) -> None:
        self.slips.append((Reason(failure.kind), f"{failure.agent}: {failure.cause}"))

    def take_back(self) -> None:
        """Its action was illegal, and the game goes on without it."""

    def discard(self, forfeit: Forfeit) -> None:
        """After this fault, nothing about its state can be trusted."""

    def end(self, outcome: Outcome) -> None:
        """The game is over."""

    def interrupt(self) -> None:
        """Makes the call in hand fail soon. This alone may be called from another thread."""

    def close(self) -> None:
        """Releases all that it holds."""
