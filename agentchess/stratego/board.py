"""Squares and moves. A square is `10 * y + x`, counted from the top left."""

from collections.abc import Sequence
from typing import NamedTuple

SIZE = 10
SQUARES = range(SIZE * SIZE)
LAKES = frozenset(SIZE * y + x for y in (4, 5) for x in (2, 3, 6, 7))
HOMES = range(40), range(60, 100)
"""Where each side sets up."""

DIRECTIONS = {"UP": (0, -1), "DOWN": (0, 1), "LEFT": (-1, 0), "RIGHT": (1, 0)}

MOST_REPEATS = 3
"""Under the two-square rule, how often in a row a piece may cross the same border."""


def square_at(x: int, y: int) -> int | None:
    return SIZE * y + x if 0 <= x < SIZE and 0 <= y < SIZE else None


def coordinates(square: int) -> tuple[int, int]:
    return square % SIZE, square // SIZE


def distance(first: int, second: int) -> int:
    """In steps, as if there were no lakes."""
    return abs(first % SIZE - second % SIZE) + abs(first // SIZE - second // SIZE)


class Move(NamedTuple):
    source: int
    target: int

    @property
    def direction(self) -> str:
        if self.source // SIZE == self.target // SIZE:
            return "RIGHT" if self.target > self.source else "LEFT"
        return "DOWN" if self.target > self.source else "UP"

    @property
    def is_straight(self) -> bool:
        return self.source // SIZE == self.target // SIZE or self.source % SIZE == self.target % SIZE

    @property
    def steps(self) -> int:
        return distance(self.source, self.target)

    def __str__(self) -> str:
        """As the manager reads it: `0 3 DOWN`, or `0 3 DOWN 2` for a scout that runs."""
        x, y = coordinates(self.source)
        return f"{x} {y} {self.direction}" + (f" {self.steps}" if self.steps > 1 else "")


def _ray(source: int, dx: int, dy: int) -> tuple[Move, ...]:
    (x, y), moves = coordinates(source), []
    while (target := square_at(x := x + dx, y := y + dy)) is not None and target not in LAKES:
        moves.append(Move(source, target))
    return tuple(moves)


RAYS = tuple(tuple(ray for step in DIRECTIONS.values() if (ray := _ray(each, *step))) for each in SQUARES)
"""For each square and direction, the moves up to the edge or a lake, the shortest first."""
NEIGHBOURS = tuple(tuple(ray[0].target for ray in rays) for rays in RAYS)


def repeats(recent: Sequence[Move], move: Move) -> bool:
    """Whether the two-square rule forbids the move. `recent` are the side's last moves with one piece.

    A scout cannot escape the rule by the length of its runs: it is enough that all cross one border.
    """
    if len(recent) < MOST_REPEATS or recent[-1].target != move.source:
        return False
    moves = (*recent, move)
    if len({abs(each.target - each.source) < SIZE for each in moves}) > 1:
        return False
    return max(map(min, moves)) < min(map(max, moves))
