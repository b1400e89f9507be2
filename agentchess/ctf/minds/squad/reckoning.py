"""Dead reckoning: where an agent is, how wide the board is, and whether it was just sent back.

Cells count from the agent's start. It keeps every hypothesis that fits its percepts.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from agentchess.ctf.grid import MINE, STEPS, WAIT, Cell, distance, neighbours, step
from agentchess.ctf.maps.map import MAX_SIZE, MIN_SIZE
from agentchess.ctf.percept import Directions, Percept

START: Cell = (0, 0)
MOST_HYPOTHESES = 4


class Layout(NamedTuple):
    size: int
    top: int
    """The row at the north edge."""
    base: int
    """The row of the bases."""


LAYOUTS = tuple(
    Layout(size, -row, size // 2 - row) for size in range(MIN_SIZE, MAX_SIZE + 1) for row in range(size)
)
"""The narrowest first."""


@dataclass
class Hypothesis:
    place: Cell
    layouts: tuple[Layout, ...]
    terrain: dict[Cell, bool] = field(default_factory=dict)
    """Whether each cell that it has seen is open."""

    def moved_to(self, place: Cell, percept: Percept) -> "Hypothesis | None":
        """None if the percept cannot have come from there. The terrain is shared, and not yet added to."""
        in_column = not (percept.our_base.east or percept.our_base.west)
        if in_column != (place[0] == 0):
            return None
        for direction, cell in zip(STEPS, neighbours(place), strict=True):
            if self.terrain.get(cell) == (direction in percept.obstacle):
                return None
        layouts = _fitting(self.layouts, place, percept)
        return Hypothesis(place, layouts, self.terrain) if layouts else None

    def look_round(self, obstacle: Directions) -> None:
        self.terrain[self.place] = True
        for direction, cell in zip(STEPS, neighbours(self.place), strict=True):
            self.terrain[cell] = direction not in obstacle


class Reckoning:
    def __init__(self) -> None:
        self.hypotheses: list[Hypothesis] = []
        """The likeliest first. There is none while the agent is lost."""
        self.turn = 0
        self.sent_back_from: Cell | None = None
        """Where it was tagged or blown up since its last turn, if it was."""
        self._heading: str | None = None
        self._doomed = False
        self._actions = MINE, WAIT
        """Its last two. These two put it on its start, which is where it begins."""

    @property
    def best(self) -> Hypothesis:
        return self.hypotheses[0]

    def expect(self, action: str, percept: Percept) -> None:
        """The percept shows all that can block a move, so only mines and later tags are in doubt."""
        shut = (
            percept.our_base_near and percept.our_base_near == percept.our_flag_near and not percept.has_flag
        )
        blocked = (
            action in percept.obstacle
            or action in percept.teammate_near
            or (shut and action in percept.our_base_near and action not in percept.enemy_near)
        )
        self._heading = action if action in STEPS and not blocked else None
        self._doomed = self._heading in percept.enemy_near
        self._actions = self._actions[1], action

    def update(self, percept: Percept) -> None:
        self.turn += 1
        self.sent_back_from = None
        before, self.hypotheses = self.hypotheses, []
        for earlier, place in self._candidates(before):
            if any(place == each.place for each in self.hypotheses):
                continue
            if (fitted := earlier.moved_to(place, percept)) is None:
                continue
            if self.hypotheses:
                fitted = replace(fitted, terrain=dict(fitted.terrain))
            elif place != self._onward(earlier):
                self.sent_back_from = self._onward(earlier)
            self.hypotheses.append(fitted)
        del self.hypotheses[MOST_HYPOTHESES:]
        restarts = not self.hypotheses and self._actions == (MINE, WAIT)
        if restarts and (fresh := Hypothesis(START, LAYOUTS).moved_to(START, percept)):
            self.hypotheses.append(fresh)
        for each in self.hypotheses:
            each.look_round(percept.obstacle)

    def _onward(self, hypothesis: Hypothesis) -> Cell:
        return step(hypothesis.place, self._heading) if self._heading else hypothesis.place

    def _candidates(self, before: list[Hypothesis]) -> Iterable[tuple[Hypothesis, Cell]]:
        for each in () if self._doomed else before:
            yield each, self._onward(each)
        for each in before:
            # In its own column, nothing can have hit it before an enemy has had time to cross the board.
            if self._doomed or self._onward(each)[0] or self.turn >= each.layouts[0].size - 1:
                yield each, START


def _fitting(layouts: tuple[Layout, ...], place: Cell, percept: Percept) -> tuple[Layout, ...]:
    seen = (
        percept.our_base,
        percept.our_base_near,
        percept.their_base,
        percept.their_base_near,
        percept.obstacle,
    )
    if layouts is LAYOUTS:
        return _first_fitting(*seen)
    return _narrowed(layouts, place, *seen)


@cache
def _first_fitting(*seen: Directions) -> tuple[Layout, ...]:
    return _narrowed(LAYOUTS, START, *seen)


def _narrowed(
    layouts: tuple[Layout, ...],
    place: Cell,
    ours: Directions,
    ours_near: Directions,
    theirs: Directions,
    theirs_near: Directions,
    obstacle: Directions,
) -> tuple[Layout, ...]:
    across, y = abs(place[0]), place[1]
    north, south, ahead = ours.north, ours.south, "east" if theirs.east else "west" if theirs.west else None
    # The bases' columns have no obstacles, so one ahead is short of the last, and one beside is an edge.
    least = across + (1 if ahead is None else 3 if ahead in obstacle else 2)
    most = MAX_SIZE if ahead else least
    outer, wall_north, wall_south = not (across and ahead), obstacle.north, obstacle.south

    def fits(size: int, top: int, base: int) -> bool:
        at_top, at_bottom = y == top, y == top + size - 1
        return (
            top <= y < top + size
            and (at_top == wall_north if outer else at_top <= wall_north)
            and (at_bottom == wall_south if outer else at_bottom <= wall_south)
            and (distance((across, y), (0, base)) == 1) == bool(ours_near)
            and (distance((across, y), (size - 1, base)) == 1) == bool(theirs_near)
        )

    return tuple(
        each
        for each in layouts
        if least <= each.size <= most and (each.base < y, each.base > y) == (north, south) and fits(*each)
    )
