"""A game as far as it has been played, with the state at any of its positions.

Position 0 is the start, and position `n` follows the first `n` turns.
"""

import pickle
import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple, Self

from agentchess.core.game import Game, IllegalAction
from agentchess.core.record import Fault, Outcome, Penalty, Reason, Record, Seat, Step
from agentchess.core.traces.event import BOARD, Event

CHECKPOINT = 32
"""A copy of the state is kept after so many turns."""
MOST_TRACED = 100_000_000
"""Past so many packed bytes, the oldest messages are dropped."""
MOST_REPORTED = 20_000_000
"""Past so many bytes, a game is saved without its reports."""


def _packed(value: object) -> bytes:
    """As objects, a long game's reports and messages would take fifty times the memory."""
    return zlib.compress(pickle.dumps(value), 1) if value else b""


@lru_cache(256)
def _unpacked(data: bytes) -> Any:
    return pickle.loads(zlib.decompress(data)) if data else None


def copy_of(state: Any) -> Any:
    """Many times faster than `copy.deepcopy`."""
    return pickle.loads(pickle.dumps(state))


@dataclass(eq=False)
class Turn:
    """An action, or a penalty in its place."""

    seat: Seat
    played: Step | Reason
    faults: Sequence[Fault] = ()
    packed_report: bytes = b""
    packed_events: bytes = b""
    report_size: int = 0

    @classmethod
    def of(cls, played: Step | Penalty, faults: Sequence[Fault] = (), events: Sequence[Event] = ()) -> Self:
        if isinstance(played, Penalty):
            return cls(played.seat, played.reason, faults, b"", _packed(events))
        report, size = _packed(played.report), len(pickle.dumps(played.report))
        return cls(played.seat, played._replace(report=None), faults, report, _packed(events), size)

    @property
    def action(self) -> str | None:
        return self.played.action if isinstance(self.played, Step) else None

    @property
    def report(self) -> dict[str, Any]:
        return _unpacked(self.packed_report) or {}

    @property
    def events(self) -> Sequence[Event]:
        """Empty unless agents have spoken: that an action was played is no message of theirs."""
        events: Sequence[Event] = _unpacked(self.packed_events) or ()
        return events if any(event.receiver != BOARD for event in events) else ()


def in_order(steps: Sequence[Step], penalties: Sequence[Penalty], first: int = 0) -> Iterator[Step | Penalty]:
    """`first` is the number of steps before these."""
    waiting = list(reversed(penalties))
    for number, step in enumerate(steps, first):
        while waiting and waiting[-1].after <= number:
            yield waiting.pop()
        yield step
    yield from reversed(waiting)


class Snapshot(NamedTuple):
    """A history as it once stood, for another thread to make a record of."""

    frame: Record
    turns: Sequence[Turn]

    @property
    def reports_fit(self) -> bool:
        return sum(turn.report_size for turn in self.turns) <= MOST_REPORTED

    def record(self, *, reports: bool = False) -> Record:
        """Reports are left out in any case if they do not fit."""
        steps: list[Step] = []
        penalties, reports = [], reports and self.reports_fit
        for turn in self.turns:
            if isinstance(turn.played, Step):
                steps.append(turn.played._replace(report=turn.report or None) if reports else turn.played)
            else:
                penalties.append(Penalty(len(steps), turn.seat, turn.played))
        faults = tuple(fault for turn in self.turns for fault in turn.faults)
        return replace(self.frame, steps=tuple(steps), penalties=tuple(penalties), faults=faults)


class History:
    """Its states are its own copies, and are only to be read. `len` is its last position."""

    def __init__(
        self,
        game: Game,
        record: Record,
        is_stop: Callable[[Any], bool],
        describe: Callable[[Turn, Any], Iterable[str]] = lambda turn, state: (),
        trim: Callable[[Any], object] = lambda state: None,
    ) -> None:
        """Raises `IllegalAction` if the record cannot be played."""
        self.game, self._record, self._is_stop = game, replace(record, steps=(), trace=()), is_stop
        self._describe, self._trim = describe, trim
        self.present: Any = game.start(record.seed, record.opening)
        self.turns: list[Turn] = []
        self.stops = [0]
        """The positions at which a step ends."""
        self.faults: list[tuple[int, Fault]] = []
        self.notes: list[tuple[int, str]] = []
        """Like each fault, each is given with the position after its turn."""
        self.ending: Outcome | None = record.outcome if record.outcome and record.outcome.cut_off else None
        """One that the referee gave, and not the rules."""
        self._checkpoints = [_packed([self.present])]
        self._recent: dict[int, Any] = {}
        self._traced = self._untraced = 0
        faults, steps = defaultdict[int | None, list[Fault]](list), 0
        for fault in record.faults:
            faults[fault.after].append(fault)
        for played in in_order(record.steps, record.penalties):
            if isinstance(played, Step):
                own, steps = faults.pop(steps, []), steps + 1
            else:  # Several may come before the next step, and each is for one fault at most.
                own = [fault for fault in faults[steps] if fault.seat == played.seat][:1]
                faults[steps] = [fault for fault in faults[steps] if not (own and fault is own[0])]
            self.add(Turn.of(played, own))

    def __len__(self) -> int:
        return len(self.turns)

    @property
    def outcome(self) -> Outcome | None:
        return self.present.outcome or self.ending

    def add(self, turn: Turn) -> None:
        self._play(self.present, turn)
        self.turns.append(turn)
        self.faults += [(len(self), fault) for fault in turn.faults]
        self.notes += [(len(self), note) for note in self._describe(turn, self.present)]
        if self.present.outcome or self._is_stop(self.present):
            self.stops.append(len(self))
        if len(self) % CHECKPOINT == 0:
            self._trim(self.present)
            self._checkpoints.append(_packed([self.present]))
        self._traced += len(turn.packed_events)
        while self._traced > MOST_TRACED:
            oldest, self._untraced = self.turns[self._untraced], self._untraced + 1
            self._traced, oldest.packed_events = self._traced - len(oldest.packed_events), b""

    def cut(self, position: int) -> None:
        """Forgets all that came after it."""
        self.present, self.ending = copy_of(self.state(position)), None
        del self.turns[position:], self._checkpoints[position // CHECKPOINT + 1 :]
        del self.stops[bisect_right(self.stops, position) :]
        self.faults = [each for each in self.faults if each[0] <= position]
        self.notes = [each for each in self.notes if each[0] <= position]
        self._recent.clear()
        self._traced, self._untraced = sum(len(turn.packed_events) for turn in self.turns), 0

    def state(self, position: int) -> Any:
        if position not in self._recent:
            (state,) = self.walk(position, position)
            if len(self._recent) > 16:
                del self._recent[next(iter(self._recent))]
            self._recent[position] = state
        return self._recent[position]

    def walk(self, first: int, last: int) -> Iterator[Any]:
        """The state at each of these positions. It is one object, which changes."""
        (state,) = pickle.loads(zlib.decompress(self._checkpoints[first // CHECKPOINT]))
        for position in range(first - first % CHECKPOINT, last + 1):
            if position >= first:
                yield state
            if position < last:
                self._play(state, self.turns[position])

    def stop(self, position: int, by: int) -> tuple[int, int]:
        """The position so many stops on or back, and how many of them lie beyond the last."""
        if by < 0:
            return self.stops[max(0, bisect_left(self.stops, position) + by)], 0
        beyond = bisect_right(self.stops, position) + by - len(self.stops)
        return (len(self), beyond) if beyond > 0 else (self.stops[beyond - 1], 0)

    def last_turn(self, position: int, seats: Sequence[Seat] | frozenset[Seat]) -> int | None:
        """The position from which one of these seats last acted, before this one."""
        return next((at for at in reversed(range(position)) if self.turns[at].seat in seats), None)

    def snapshot(self, players: Sequence[str]) -> Snapshot:
        frame = replace(
            self._record, players=tuple(players), position=str(self.present), outcome=self.outcome
        )
        return Snapshot(frame, tuple(self.turns))

    def _play(self, state: Any, turn: Turn) -> None:
        if not isinstance(turn.played, Step):
            state.penalize(turn.seat, turn.played)
        elif turn.seat == state.to_act:
            state.apply(self.game.read_action(state, turn.played.action))
        else:
            raise IllegalAction("an action is played out of turn")
