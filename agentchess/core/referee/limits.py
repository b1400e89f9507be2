"""How long a player may think."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted

_NUMBER = r"[0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+"
_PERIOD = re.compile(rf"(?:([0-9]{{1,4}})/)?({_NUMBER})(?:\+({_NUMBER}))?")
_WITH_MINUTES = re.compile(r"([0-9]+/)?([0-9]{1,4}):([0-5]?[0-9](?:\.[0-9]*)?)(\+[^:]*)?")

PREPARE_SECONDS = 600.0
"""On another machine, a mind may have to compile first."""
CLASS_LOAD_SECONDS, CLASS_MEMORY = 20.0, 1024


class TimeControl(NamedTuple):
    seconds: float
    increment: float = 0.0
    moves: int = 0
    """After this many moves the seconds are given again. With 0 they have to last the game."""

    @classmethod
    def read(cls, text: str) -> "TimeControl | Periods":
        """Reads `[MOVES/]SECONDS[+INCREMENT]`, or several of them with colons between."""
        periods = []
        for field in _in_seconds(re.sub(r"\s*([+/:])\s*", r"\1", text.strip())).split(":"):
            if not (match := _PERIOD.fullmatch(field)):
                raise InputError(f"a time control is in seconds, such as 10+0.1 or 40/60, not {quoted(text)}")
            moves, seconds, increment = (float(part or 0) for part in match.groups())
            if not seconds and not increment:
                raise InputError(f"the time control {quoted(text)} leaves no time for a move")
            periods.append(cls(seconds, increment, int(moves)))
        if not all(period.moves for period in periods[:-1]):
            raise InputError(f"in the time control {quoted(text)}, each period but the last needs MOVES/")
        return periods[0] if len(periods) == 1 else Periods(tuple(periods))

    @property
    def periods(self) -> tuple["TimeControl", ...]:
        return (self,)

    def __str__(self) -> str:
        """As `read` takes it."""
        moves = f"{self.moves}/" if self.moves else ""
        increment = f"+{self.increment:.10g}" if self.increment else ""
        return f"{moves}{self.seconds:.10g}{increment}"


class Periods(NamedTuple):
    """Time controls that follow one another. The last holds for the rest of the game."""

    periods: tuple[TimeControl, ...]

    def __str__(self) -> str:
        return ":".join(map(str, self.periods))


def _in_seconds(text: str) -> str:
    """`5:30` is minutes and seconds. So are `40/5:00` and `40/1:30`, but `40/60:30` is two periods."""
    if not (match := _WITH_MINUTES.fullmatch(text)):
        return text
    moves, minutes, seconds, increment = match.groups("")
    two_digits = seconds[:2].isdigit() and len(seconds) > 1
    if moves and not (two_digits and (seconds.startswith("0") or int(minutes) < float(seconds))):
        return text
    return f"{moves}{60 * int(minutes) + float(seconds):.10g}{increment}"


@dataclass(frozen=True)
class Limits:
    """With none set, the player chooses its own effort."""

    tc: TimeControl | Periods | None = None
    movetime: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        if self.tc and self.movetime:
            raise InputError("give either a time control or a time for each move, not both")

    def over(self, common: "Limits") -> "Limits":
        """These limits, with the common ones filling the gaps."""
        timing = self if self.tc or self.movetime else common
        return Limits(timing.tc, timing.movetime, self.nodes or common.nodes, self.depth or common.depth)


@dataclass(frozen=True)
class Caps:
    """How the process of a user's file is kept."""

    memory: int = 0
    """Megabytes, or 0 for no limit."""
    load_timeout: float | None = None
    """None leaves it to the game."""
    classroom: bool = False
    """Whether the file runs in its own folder, and where that is quick, in a new process for each game."""
    logged: bool = False
    """Whether what it prints is kept with the game, and not shown."""
    exact_lines: bool = False
    """Whether the line of each `return` is noted, which is slow."""


class Clock:
    def __init__(self, control: TimeControl | Periods, moves_made: int = 0) -> None:
        """The moves of the opening count towards a period, as in a score sheet. They earn no increment."""
        self.period, *self._later = control.periods
        self.left = self.period.seconds or self.period.increment
        self._moves = 0
        for _ in range(moves_made):
            self._count_move()

    @property
    def moves_to_go(self) -> int | None:
        return self.period.moves - self._moves if self.period.moves else None

    def spend(self, seconds: float) -> None:
        self.left -= seconds

    def press(self) -> None:
        """The move is made."""
        self.left = max(self.left, 0) + self.period.increment
        self._count_move()

    def _count_move(self) -> None:
        self._moves += 1
        if self._moves == self.period.moves:
            self.period, self._moves = self._later.pop(0) if self._later else self.period, 0
            self.left += self.period.seconds


class Allowance(NamedTuple):
    """What a player may spend on one action."""

    limits: Limits
    clocks: tuple[Clock | None, ...]
    """By side."""
