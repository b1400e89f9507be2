"""A game of Capture the Flag as the referee keeps it."""

import re
from typing import Any

from agentchess.core.record import Record
from agentchess.ctf.grid import SIDES

RESULTS: dict[tuple[int, ...], str] = {(1, 2): "1-0", (2, 1): "0-1", (1, 1): "1/2-1/2"}


class CtfRecord(Record):
    @property
    def map_name(self) -> str:
        return str(self.opening[0])

    @property
    def score(self) -> tuple[int, int]:
        west, east = re.findall(r"score (\d+)-(\d+)", self.position)[-1]
        return int(west), int(east)

    @property
    def length(self) -> int:
        """In steps, in each of which every agent acts."""
        return int(re.findall(r"(\d+) steps", self.position)[-1])

    @property
    def result(self) -> str:
        return RESULTS.get(self.places, "*")

    @property
    def detail(self) -> str:
        """A fault never ends a game."""
        return ""

    def headline(self) -> str:
        captures = " ({} captures to {})".format(*self.score) if max(self.score) > 1 else ""
        return f"{self.result}  {self.reason}{captures}, {self.length} steps on {self.map_name}"

    def summary(self) -> dict[str, Any]:
        own = {"result": self.result, "map": self.map_name, "score": self.score, "steps": self.length}
        return super().summary() | dict(zip(SIDES, self.players, strict=True)) | own


def course_points(record: Record, side: int) -> float:
    """A point for a win, and nothing for a draw."""
    return float(record.points(side) == 1)
