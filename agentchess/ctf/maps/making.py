"""The course's five maps, and random ones."""

import itertools
import random

from agentchess.ctf.grid import Cell
from agentchess.ctf.maps.map import Map, check_size

_OBSTACLES: dict[str, set[Cell]] = {
    "empty": set(),
    "simple": {(x, y) for x in (2, 3, 6, 7) for y in (2, 3, 6, 7)},
    "traps": {(x, y) for x in range(2, 8) for y in (1, 3, 5, 7)} | {(2, 0), (7, 2), (2, 4), (7, 6)},
    "wall": {(x, y) for x in (4, 5) for y in range(9)},
    "x": {(x, y) for y in range(1, 9) for x in (y, 9 - y)} - {(7, 2), (2, 7)},
}
BUILT_IN = {name: Map.of(name, 10, cells) for name, cells in _OBSTACLES.items()}


def scatter(size: int, dice: random.Random, *, mirrored: bool = False) -> set[Cell]:
    """Draws a quarter as many obstacles as there are cells. Some fall on each other."""
    draws = size**2 // (8 if mirrored else 4)
    cells = {(dice.randrange(1, size - 1), dice.randrange(size)) for _ in range(draws)}
    return cells | {(size - 1 - x, y) for x, y in cells if mirrored}


def random_map(size: int, seed: int, *, mirrored: bool = False) -> Map:
    """One on which every agent has a way to the other flag. A mirrored one is the same for both sides."""
    check_size(size)
    name = f"{'mirrored' if mirrored else 'random'}:{size}"
    dice = random.Random(f"{name} {seed}")
    while True:
        drawn = Map.of(name, size, scatter(size, dice, mirrored=mirrored))
        if all(itertools.starmap(drawn.can_capture, itertools.product((0, 1), repeat=2))):
            return drawn
