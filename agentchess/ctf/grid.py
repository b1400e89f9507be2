"""Cells, directions and actions."""

from typing import Any

Cell = tuple[int, int]
"""x counts eastwards and y southwards."""

STEPS: dict[str, Cell] = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
WAIT, MINE = "wait", "mine"
ACTIONS = (*STEPS, WAIT, MINE)
SIDES = "west", "east"


def step(cell: Cell, direction: str) -> Cell:
    dx, dy = STEPS[direction]
    return cell[0] + dx, cell[1] + dy


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """In the order of `STEPS`."""
    x, y = cell
    return (x, y - 1), (x, y + 1), (x + 1, y), (x - 1, y)


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def as_action(said: Any) -> str:
    """Raises `ValueError`, with what was wanted, unless it names an action."""
    if isinstance(said, str) and (word := said.strip().lower()) in ACTIONS:
        return word
    raise ValueError(f"one of {', '.join(map(repr, ACTIONS))}")
