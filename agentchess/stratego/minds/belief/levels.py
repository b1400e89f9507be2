"""How well the pieces play."""

from typing import NamedTuple


class Level(NamedTuple):
    depth: int
    """For how many plies after its own move a piece looks for threats."""
    lapses: float
    """The share of turns on which the pieces bid without thinking."""
    watchful: bool
    """Whether they draw conclusions from the enemy's conduct."""


LEVELS = {
    1: Level(0, 0.95, False),
    2: Level(0, 0.8, False),
    3: Level(0, 0.5, False),
    4: Level(1, 0.2, True),
    5: Level(3, 0.0, True),
}
