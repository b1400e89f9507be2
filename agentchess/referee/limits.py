"""How long a player may think."""

import re
from dataclasses import dataclass
from typing import NamedTuple, Self

from agentchess.errors import InputError
from agentchess.formats.text import quoted

_NUMBER = r"[0-9]{1,7}(?:\.[0-9]*)?|\.[0-9]+"
_TIME_CONTROL = re.compile(rf"(?:([0-9]{{1,4}})/)?(?:([0-9]{{1,4}}):)?({_NUMBER})(?:\+({_NUMBER}))?")


class TimeControl(NamedTuple):
    seconds: float
    increment: float = 0.0
    moves: int = 0
    """After this many moves the seconds are given again. With 0 they have to last the game."""

    @classmethod
    def read(cls, text: str) -> Self:
        """Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`."""
        if not (match := _TIME_CONTROL.fullmatch(re.sub(r"\s*([+/])\s*", r"\1", text.strip()))):
            raise InputError(f"a time control is in seconds, such as 10+0.1 or 40/60, not {quoted(text)}")
        moves, minutes, seconds, increment = (float(part or 0) for part in match.groups())
        if not minutes and not seconds:
            raise InputError(f"the time control {quoted(text)} leaves no time for the first move")
        return cls(60 * minutes + seconds, increment, int(moves))

    def __str__(self) -> str:
        """As PGN's TimeControl tag has it."""
        moves = f"{self.moves}/" if self.moves else ""
        increment = f"+{self.increment:.10g}" if self.increment else ""
        return f"{moves}{self.seconds:.10g}{increment}"


@dataclass(frozen=True)
class Limits:
    """With none set, the player chooses its own effort."""

    tc: TimeControl | None = None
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


class Clock:
    def __init__(self, control: TimeControl) -> None:
        self.control = control
        self.left = control.seconds
        self._moves = 0

    @property
    def moves_to_go(self) -> int | None:
        return self.control.moves - self._moves % self.control.moves if self.control.moves else None

    def spend(self, seconds: float) -> None:
        self.left -= seconds

    def press(self) -> None:
        """The move is made."""
        new_period = self.moves_to_go == 1
        self.left = max(self.left, 0) + self.control.increment + (self.control.seconds if new_period else 0)
        self._moves += 1
