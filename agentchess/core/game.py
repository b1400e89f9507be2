"""What a game supplies. From this it gets matches, tournaments, tuning, resumption and users' agents."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol

from agentchess.core.actors.mind import Identity
from agentchess.core.plugins.catalogue import Catalogue
from agentchess.core.record import Outcome, Reason, Record, Seat, Side, Step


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
    """The rules. A subclass's fields are its options."""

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

    @property
    def seats(self) -> Sequence[Side]:
        """The side of each seat."""
        return range(len(self.sides))

    def seats_of(self, side: Side) -> list[Seat]:
        return [seat for seat, owner in enumerate(self.seats) if owner == side]

    def members(self, side: Side, percept: Any) -> Iterable[Identity]:
        """The agents of the side's team, as things stand."""
        return [SeatHolder(f"{self.sides[side]}.seat-{seat}", seat) for seat in self.seats_of(side)]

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

    def standing(self, state: Any) -> tuple[int, ...]:
        """The places when the move limit is reached."""
        return (1,) * len(self.sides)

    def seed_word(self, side: Side) -> str:
        """What stands for the side in the text that its player's seed is drawn from."""
        return str(side)

    def settings(self) -> dict[str, Any]:
        """What a results file holds of the game, and compares on resuming."""
        return {"game": self.name} | dataclasses.asdict(self)


def replay(game: Game, record: Record, steps: int | None = None) -> State:
    """The state after a stored game, or after its first steps."""
    state, penalties = game.start(record.seed, record.opening), list(record.penalties)
    for number, step in enumerate([*record.steps[:steps], None]):
        while penalties and penalties[0].after == number:
            _, seat, reason = penalties.pop(0)
            state.penalize(seat, reason)
        if step is not None:
            if step.seat != state.to_act:
                raise IllegalAction(f"step {number + 1} is played out of turn")
            state.apply(game.read_action(state, step.action))
    return state


def check_record(game: Game, record: Record) -> None:
    """Raises `ValueError` unless the steps are legal, and lead to the last position and the outcome."""
    sides, seats = len(game.sides), len(game.seats)
    if record.outcome is None or not len(record.players) == len(record.places) == sides:
        raise ValueError(f"it is not a finished game of {sides} sides")
    if any(fault.side >= sides for fault in record.faults):
        raise ValueError("a fault is nobody's")
    if any(penalty.seat >= seats for penalty in record.penalties):
        raise ValueError("a penalty is nobody's")
    state = replay(game, record)
    if str(state) != record.position:
        raise ValueError("its moves do not lead to its last position")
    if not record.outcome.cut_off and (state.outcome and state.outcome.places) != record.places:
        raise ValueError("its moves do not lead to its result")
