"""All that an agent is told: 55 answers of yes or no."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from agentchess.ctf.grid import STEPS, Cell


class Directions(tuple[str, ...]):
    """Those in which something lies, such as `("north", "east")`. Each is also a true or false field."""

    __slots__ = ()

    @property
    def north(self) -> bool:
        return "north" in self

    @property
    def south(self) -> bool:
        return "south" in self

    @property
    def east(self) -> bool:
        return "east" in self

    @property
    def west(self) -> bool:
        return "west" in self


DIRECTIONS = [Directions(name for bit, name in enumerate(STEPS) if mask >> bit & 1) for mask in range(16)]
"""By a mask with 1 for north, 2 for south, 4 for east and 8 for west."""


class Percept(NamedTuple):
    """A thing is *near* in the next cell. Otherwise it is north if it is in any row further north."""

    our_flag_near: Directions
    our_flag: Directions
    their_flag_near: Directions
    their_flag: Directions
    our_base_near: Directions
    our_base: Directions
    their_base_near: Directions
    their_base: Directions
    teammate_near: Directions
    teammate: Directions
    enemy_near: Directions
    enemy: Directions
    obstacle: Directions
    """In the next cell. The edge of the board is one."""
    has_flag: bool
    we_have_flag: bool
    they_have_flag: bool

    def bits(self) -> tuple[bool, ...]:
        """The fields in their order, each of the first thirteen as north, south, east and west."""
        return *(name in field for field in self[:13] for name in STEPS), *self[13:]

    def content(self) -> dict[str, Any]:
        """As JSON values."""
        return {name: each if isinstance(each, bool) else list(each) for name, each in self._asdict().items()}


def sight(place: Cell, cells: Iterable[Cell]) -> tuple[Directions, Directions]:
    """Where these cells lie from a place: next to it, and anywhere."""
    x, y = place
    near = anywhere = 0
    for other_x, other_y in cells:
        mask = (other_y < y) | (other_y > y) << 1 | (other_x > x) << 2 | (other_x < x) << 3
        anywhere |= mask
        if abs(other_x - x) + abs(other_y - y) == 1:
            near |= mask
    return DIRECTIONS[near], DIRECTIONS[anywhere]
