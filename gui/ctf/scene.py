"""What there is to show of one position."""

from functools import lru_cache
from typing import NamedTuple

from agentchess.core.record import Seat
from agentchess.ctf.belief import Belief
from agentchess.ctf.grid import Cell, distance
from agentchess.ctf.maps.map import Map
from agentchess.ctf.rules import Field, Incident

from ..generic.state.history import History, Turn

TRAIL = 5
"""In steps."""


class Thought(NamedTuple):
    """An agent's turn, and what it believed then."""

    position: int
    """The one that it acted in."""
    turn: Turn
    belief: Belief | None
    place: Cell
    """Where it really stood."""
    known: frozenset[Cell]
    """The cells on its own map."""
    mistaken: list[Cell]


_open_cells = lru_cache(1)(Map.open_cells)


def _map_of(belief: Belief | None, board: Map) -> tuple[frozenset[Cell], list[Cell]]:
    """Beyond the edge, all is obstacle."""
    free, blocked = (frozenset(belief.open), frozenset(belief.obstacles)) if belief else (frozenset(),) * 2
    return free | blocked, sorted((free - _open_cells(board)) | (blocked & _open_cells(board)))


class Scene:
    def __init__(self, history: History, position: int) -> None:
        self._history, self.position = history, position
        self.field: Field = history.state(position)
        self.trails: list[list[Cell]] = [[] for _ in self.field.places]
        """By seat, the cells that it has just walked through."""
        self.incidents: list[Incident] = []
        """Those of the latest step."""
        self._acted: dict[Seat, tuple[int, Cell]] = {}
        """The position and the cell of each agent's last turn in this round."""
        self._thoughts: dict[Seat, Thought] = {}

        first, latest = history.stop(position, -TRAIL)[0], history.stop(position, -1)[0]
        for at, field in enumerate(history.walk(first, position), first):
            if at > latest:
                self.incidents += field.incidents
            if field.round == self.field.round:
                self._extend_trails(field)
                if at < position:
                    seat = history.turns[at].seat
                    self._acted[seat] = at, field.places[seat]

    def last_turn(self, seat: Seat) -> Turn | None:
        return self._history.turns[self._acted[seat][0]] if seat in self._acted else None

    def thought(self, seat: Seat) -> Thought | None:
        """That of the turn which it is about to take, if that is known, or else of its last."""
        turns = self._history.turns
        is_next = self.position < len(turns) and turns[self.position].seat == seat
        if not (acted := (self.position, self.field.places[seat]) if is_next else self._acted.get(seat)):
            return None
        at, place = acted
        if seat not in self._thoughts or self._thoughts[seat].turn is not turns[at]:
            belief = Belief.from_report(turns[at].report, self.field.starts[seat])
            self._thoughts[seat] = Thought(at, turns[at], belief, place, *_map_of(belief, self.field.map))
        return self._thoughts[seat]

    def _extend_trails(self, field: Field) -> None:
        for trail, cell in zip(self.trails, field.places, strict=True):
            if trail and distance(trail[-1], cell) > 1:
                trail.clear()
            if not trail or trail[-1] != cell:
                trail.append(cell)
