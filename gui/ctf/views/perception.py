"""What one agent perceives and believes, on the board."""

import itertools

from pygame import FRect

from agentchess.core.record import Seat
from agentchess.ctf.grid import STEPS, distance
from agentchess.ctf.rules import Field

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import Canvas
from ..scene import Thought
from .symbols import TEAM, TEAM_INK, draw_symbol
from .terrain import Grid

# A percept's field, its name, its symbol, and whether it is the other team's.
THINGS = (
    ("their_flag", "Their flag", "flag", True),
    ("their_base", "Their base", "base", True),
    ("enemy", "An enemy", "agent", True),
    ("our_flag", "Our flag", "flag", False),
    ("our_base", "Our base", "base", False),
    ("teammate", "A teammate", "agent", False),
)
MOST_MARKS = 300


def draw_bearings(canvas: Canvas, grid: Grid, frame: FRect, field: Field, seat: Seat) -> None:
    """On each edge of the frame, the things that it perceives in that direction."""
    percept, (x, y) = field.observe(seat), grid.center(field.places[seat])
    edges = {
        "north": frame.top + 11,
        "south": frame.bottom - 11,
        "east": frame.right - 11,
        "west": frame.left + 11,
    }
    for direction, (dx, _) in STEPS.items():
        things = [
            (name, seat % 2 ^ theirs) for key, _, name, theirs in THINGS if direction in getattr(percept, key)
        ]
        reach = 10 * len(things)
        low, high, along = (
            (grid.rect.top, grid.rect.bottom, y) if dx else (grid.rect.left, grid.rect.right, x)
        )
        first = max(low + reach, min(along, high - reach)) - reach + 10
        for index, (name, side) in enumerate(things):
            point = first + 20 * index, edges[direction]
            draw_symbol(canvas, name, side, point[::-1] if dx else point, 17 if name == "flag" else 15)


def draw_belief(canvas: Canvas, grid: Grid, seat: Seat, thought: Thought) -> None:
    if (belief := thought.belief) is None:
        return
    side = seat % 2
    for index, corners in enumerate(belief.enemies[:20]):
        first, last = (grid.square((_within(grid, x), _within(grid, y))) for x, y in corners)
        inset = -3 - 6 * (index % 2)  # Two frames often share an edge.
        box = first.union(last).clip(grid.rect).inflate(inset, inset)
        if min(box.size) > 0:
            canvas.frame(box, TEAM[1 - side], 2, 4)
            corner = FRect(box.right - 20 if index % 2 else box.left + 2, box.top + 2, 18, 18)
            draw_symbol(canvas, "agent", 1 - side, corner.center, 18)
            canvas.text("?", corner, TEAM_INK[1 - side], 11, bold=True, align="center")
    for start, end in itertools.pairwise([belief.place or thought.place, *belief.plan[:MOST_MARKS]]):
        if grid.holds(start) and grid.holds(end) and distance(start, end) == 1:
            for share in 0.5, 1:
                point = grid.center(
                    (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share)
                )
                draw_symbol(canvas, "dot", side, point, max(6, grid.side / 4.5))
    for cell in filter(grid.holds, belief.mines[:MOST_MARKS]):
        draw_symbol(canvas, "mine", side, grid.center(cell), grid.side * 0.6, 170)
    for cell in itertools.islice(filter(grid.holds, thought.mistaken), MOST_MARKS):
        canvas.disc(grid.center(cell), grid.side * 0.42, colors.BAD)
        canvas.icon("close", grid.center(cell), colors.WHITE, max(4, grid.side * 0.36))
    if belief.place and belief.place != thought.place and grid.holds(belief.place):
        draw_symbol(canvas, "ghost", side, grid.center(belief.place), grid.side * 0.8)


def _within(grid: Grid, coordinate: int) -> int:
    return max(-1, min(coordinate, grid.size))
