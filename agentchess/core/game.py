"""What a game supplies. From this it gets matches, tournaments, tuning, resumption and users' agents."""

import dataclasses
import itertools
import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, Self

import msgspec

from agentchess.core.actors.layout import Layout
from agentchess.core.actors.mind import Identity
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.plugins.specs import split_spec
from agentchess.core.record import Outcome, Reason, Record, Seat, Side, Step
from agentchess.core.traces.event import plain


class IllegalAction(ValueError):
    """The text is no action, or the rules do not allow it now."""


class State(Protocol):
    """A game in progress. `str` gives its position, hidden parts included."""

    @property
    def to_act(self) -> Seat | None:
        """Seats need not alternate. None once the game is over."""

    @property
    def outcome(self) -> Outcome | None: ...

    def observe(self, seat: Seat) -> Any:
        """All that this seat may know now, and no more. It must pickle."""

    def news(self, seat: Seat, since: int) -> Sequence[Any]:
        """What the seat has been told, after the first `since` items. From 0, it briefs a new player."""

    def apply(self, action: Any) -> None:
        """Plays for the seat that is to act, or raises `IllegalAction` and changes nothing."""

    def penalize(self, seat: Seat, reason: Reason) -> None:
        """Takes its move, its seat or the game from one that has failed or resigned, and so nears the end.

        A player who cannot begin is penalized out of turn, and even if that of another has ended the game.
        """


class SeatHolder(NamedTuple):
    """The member of a team that stands for a seat."""

    name: str
    seat: Seat

    def content(self) -> dict[str, Any]:
        return {"seat": self.seat}


@dataclass(frozen=True)
class Game:
    """The rules. A subclass's fields are its options, which every player knows."""

    name: ClassVar[str]
    minds: ClassVar[Catalogue[Any]]

    @property
    def sides(self) -> Sequence[str]:
        """Their names, such as `white`."""
        raise NotImplementedError

    def start(self, seed: int, opening: Any) -> State:
        """All chance comes from the seed, which no player is given."""
        raise NotImplementedError

    def read_action(self, state: Any, text: str) -> Any:
        """Raises `IllegalAction` for nonsense."""
        raise NotImplementedError

    def write_action(self, action: Any) -> str:
        raise NotImplementedError

    # The rest has defaults.

    has_chance: ClassVar[bool] = True
    """Without it every seed is 0, so that a game that repeats another is seen to."""
    record_class: ClassVar[type[Record]] = Record
    players: ClassVar[Mapping[str, str]] = {}
    """Its own kinds of player, such as `uci` or `@human`, each as `module:Class`."""
    huge_files: ClassVar[tuple[str, ...]] = ()
    """The suffixes of players' files whose names fix their contents, so that only the size is compared."""
    timeout: ClassVar[float] = 60.0
    """The seconds for an action that no clock limits, unless the conditions name others."""
    agent_seconds: ClassVar[float] = 5.0
    """Likewise for one answer of one agent."""
    schemes: ClassVar[Mapping[str, Callable[[Record, Side], float]]] = {}
    """By name, its own ways to give a side points for a game of a tournament."""

    @property
    def seats(self) -> Sequence[Side]:
        """The side of each seat."""
        return range(len(self.sides))

    def seats_of(self, side: Side) -> list[Seat]:
        return [seat for seat, owner in enumerate(self.seats) if owner == side]

    def members(self, side: Side, percept: Any) -> Iterable[Identity]:
        """The agents of the side's team, as things stand."""
        return [SeatHolder(f"{self.sides[side]}.seat-{seat}", seat) for seat in self.seats_of(side)]

    def layout(self, side: Side, percept: Any) -> Layout | None:
        """Where those agents stand, which says who is a neighbour and who is in range of a link."""
        return None

    def secret_layout(self, state: Any, side: Side) -> Layout | None:
        """The same, for a game whose percept does not tell. It goes to the team's link, and to no mind."""
        return None

    def default_action(self, percept: Any, dice: random.Random) -> Any:
        """A legal action, for a team whose link has let too few replies through for an answer."""
        raise NotImplementedError(f"{self.name} has no action for a team that is cut off")

    @property
    def separate_seats(self) -> bool:
        """Whether a program is started once for each seat, so that teammates share no memory."""
        return False

    def trusts(self, mind: str) -> bool:
        """Whether a mind is sure not to hang, and so may play in the referee's own process."""
        return split_spec(mind)[0] in self.minds.built_in

    def briefing(self, opening: Any, side: Side) -> Any:
        """What the side may know of the opening. No player is given more of it."""
        return None

    def renews(self, news: Any) -> bool:
        """Whether a player who is told this is made afresh, and forgets all that came before it."""
        return False

    def percept_json(self, percept: Any) -> Any:
        """What a program is sent of it."""
        return _as_json(percept)

    def news_json(self, news: Any) -> Any:
        return _as_json(news)

    def read_report(self, report: dict[str, Any]) -> dict[str, Any]:
        """What is kept of all that a program says about its action."""
        return report

    def scene(self, state: Any) -> dict[str, Any] | None:
        """The whole position as JSON values, for those who read a trace. No agent is sent it."""
        return None

    def openings(self, seed: int) -> Iterator[Any]:
        """Where games start by default, without end. Each is a JSON value, with tuples for lists."""
        return itertools.repeat(None)

    def opening_key(self, opening: Any) -> Any:
        """The part of an opening that bears on play."""
        return opening

    def moves_made(self, opening: Any, side: Side) -> int:
        """Those of the opening, which count towards a clock's period."""
        return 0

    def adjudicate(self, state: Any, steps: Sequence[Step]) -> Outcome | None:
        """Called before each turn, and may end the game early."""
        return None

    def is_move(self, state: Any, action: Any) -> bool | None:
        """False for waiting, which alone earns no points in a tournament. None for setting up."""
        return True

    def standing(self, state: Any) -> tuple[int, ...]:
        """The places when the move limit is reached."""
        return (1,) * len(self.sides)

    def seed_word(self, side: Side) -> str:
        """What stands for the side in the text that its player's seed is drawn from."""
        return str(side)

    def settings(self) -> dict[str, Any]:
        """What a results file holds of the game, and compares on resuming."""
        return {"game": self.name} | dataclasses.asdict(self)

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """The reverse. It raises `msgspec.ValidationError` for a value of the wrong type."""
        return msgspec.convert(settings, cls)


def _as_json(value: Any) -> Any:
    """What a trace would record of it."""
    return plain(value.content() if callable(getattr(value, "content", None)) else value)


def states(game: Game, record: Record) -> Iterator[State]:
    """One state, as it stands before each step of a stored game, and after the last."""
    state, penalties = game.start(record.seed, record.opening), deque(record.penalties)
    for number, step in enumerate([*record.steps, None]):
        while penalties and penalties[0].after == number:
            _, seat, reason = penalties.popleft()
            state.penalize(seat, reason)
        yield state
        if step is not None:
            if step.seat != state.to_act:
                raise IllegalAction(f"step {number + 1} is played out of turn")
            state.apply(game.read_action(state, step.action))


def replay(game: Game, record: Record, steps: int | None = None) -> State:
    """The state after a stored game, or after its first steps."""
    return deque(itertools.islice(states(game, record), len(record.steps[:steps]) + 1), maxlen=1)[0]


def check_record(game: Game, record: Record, *, finished: bool = True) -> None:
    """Raises `ValueError` unless the steps are legal, and lead to the last position and the outcome."""
    sides, seats = len(game.sides), len(game.seats)
    if len(record.players) != sides or (len(record.places) != sides and (finished or record.outcome)):
        raise ValueError(f"it is not a finished game of {sides} sides")
    if any(fault.side >= sides for fault in record.faults):
        raise ValueError("a fault is nobody's")
    if any(penalty.seat >= seats for penalty in record.penalties):
        raise ValueError("a penalty is nobody's")
    state = replay(game, record)
    if str(state) != record.position:
        raise ValueError("its moves do not lead to its last position")
    if (
        record.outcome
        and not record.outcome.cut_off
        and (state.outcome and state.outcome.places) != record.places
    ):
        raise ValueError("its moves do not lead to its result")
