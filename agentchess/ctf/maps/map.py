"""A map, and where the teams stand on it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from agentchess.core.support.errors import InputError
from agentchess.ctf.grid import SIDES, Cell, neighbours

MIN_SIZE, MAX_SIZE = 3, 100
OPEN, OBSTACLE = ".", "#"


class Map(NamedTuple):
    """It is also a game's opening, and is stored with the game."""

    name: str
    rows: tuple[str, ...]
    """From the north."""

    @classmethod
    def of(cls, name: str, size: int, obstacles: Iterable[Cell]) -> Self:
        cells, span = set(obstacles), range(size)
        return cls(name, tuple("".join(OBSTACLE if (x, y) in cells else OPEN for x in span) for y in span))

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def step_limit(self) -> int:
        return 2 * self.size**2

    def obstacles(self) -> set[Cell]:
        return self._cells(OBSTACLE)

    def open_cells(self) -> set[Cell]:
        return self._cells(OPEN)

    def base(self, side: int) -> Cell:
        return side * (self.size - 1), self.size // 2

    def start(self, side: int, number: int) -> Cell:
        """A team fills its base's column from both ends, the north first."""
        return side * (self.size - 1), self.size - 1 - number // 2 if number % 2 else number // 2

    def check(self, team_size: int = 1) -> None:
        """Raises `InputError` unless the rules allow it, for teams of this size."""
        check_size(self.size)
        for y, row in enumerate(self.rows):
            if len(row) != self.size or row.strip(OPEN + OBSTACLE):
                raise InputError(f"row {y + 1} of the map is not {self.size} cells of {OPEN} and {OBSTACLE}")
            if OBSTACLE in (row[0], row[-1]):
                raise InputError(f"row {y + 1} of the map has an obstacle in a base's column")
        if team_size > self.size:
            raise InputError(f"a team of {team_size} does not fit on a map that is {self.size} wide")

    def can_capture(self, side: int, number: int) -> bool:
        """Whether that agent has a way to the other flag. It may not cross its own base."""
        left, frontier = self.open_cells() - {self.base(side)}, [self.start(side, number)]
        for cell in frontier:
            found = left.intersection(neighbours(cell))
            left -= found
            frontier += found
        return self.base(1 - side) not in left

    def shut_in(self, team_size: int) -> list[str]:
        """The sides that have no agent with a way to the other flag."""
        halves = range(min(team_size, 2))
        return [name for side, name in enumerate(SIDES) if not any(self.can_capture(side, n) for n in halves)]

    def _cells(self, kind: str) -> set[Cell]:
        return {(x, y) for y, row in enumerate(self.rows) for x, cell in enumerate(row) if cell == kind}


def check_size(size: int) -> None:
    if not MIN_SIZE <= size <= MAX_SIZE:
        raise InputError(f"a map is from {MIN_SIZE} to {MAX_SIZE} cells wide, not {size}")
