"""Where the members of a team stand, which says who is a neighbour and who is in range."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar

SUPERVISOR = "supervisor"
"""Its key among the places."""


class Layout:
    """Each game has a subclass. Only the link reads it, so it may know more than the members do."""

    near: ClassVar[int] = 1
    """Up to this many steps away, a teammate is a neighbour."""

    def locate(self) -> Mapping[str, Any]:
        """The place of each member by its name, and of the `SUPERVISOR`. It is called only when needed."""
        return {}

    def steps(self, one: Any, other: Any) -> int:
        """Between two places. By default they are cells, and a step goes along a row or a column."""
        return int(abs(one[0] - other[0]) + abs(one[1] - other[1]))

    def reaches(self, sender: str, receiver: str, steps: int) -> bool:
        """Whoever has no place is in range of everyone."""
        places = self._places
        if sender not in places or receiver not in places:
            return True
        return self.steps(places[sender], places[receiver]) <= steps

    def neighbours(self, name: str, members: Iterable[str]) -> list[str]:
        """Whoever has no place has none."""
        placed = [each for each in members if each in self._places] if name in self._places else []
        return [each for each in placed if each != name and self.reaches(name, each, self.near)]

    @cached_property
    def _places(self) -> Mapping[str, Any]:
        return self.locate()
