"""A game's board as the web page shows it."""

from collections.abc import Mapping
from typing import NamedTuple


class Picture(NamedTuple):
    svg: str
    """A whole SVG document. One that is used many times is stored once."""
    x: float
    y: float
    width: float
    height: float


class Stage(NamedTuple):
    """All lengths are in one unit of the game's choosing, from the top left corner."""

    width: float
    height: float
    pictures: tuple[Picture, ...]
    """The later lie on top."""
    places: Mapping[str, tuple[float, float]]
    """Where the agents stand. The others are shown beside the board."""
    reach: float
    """How far from its place a click still picks an agent."""
