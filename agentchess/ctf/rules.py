"""A game in progress."""

from typing import Any, NamedTuple

from agentchess.core.game import IllegalAction
from agentchess.core.record import Outcome, Reason, Seat, Side
from agentchess.ctf.grid import ACTIONS, MINE, STEPS, WAIT, Cell, neighbours, step
from agentchess.ctf.maps.map import Map
from agentchess.ctf.percept import DIRECTIONS, Percept, sight

CAPTURE, STEP_LIMIT = "capture", "step limit"
PICKUP, TAG, BLAST = "pickup", "tag", "blast"


class NewRound(NamedTuple):
    """The only news: the board is as it was at the start, and the agents are made anew."""

    round: int


class Incident(NamedTuple):
    kind: str
    """`pickup`, `tag`, `blast` or `capture`."""
    seat: Seat
    cell: Cell


class Field:
    """Seats take turns between the sides: agent `seat // 2` of side `seat % 2`."""

    def __init__(self, board: Map, team_size: int = 2, target: int = 1) -> None:
        board.check(team_size)
        self.map, self.target = board, target
        self.bases = board.base(0), board.base(1)
        self.starts = tuple(board.start(seat % 2, seat // 2) for seat in range(2 * team_size))
        self.score = [0, 0]
        self.round = 0
        self.lead: Side = 0
        """The side that acts first in this step."""
        self.incidents: list[Incident] = []
        """What the last action brought about. No agent is told."""
        self.outcome: Outcome | None = None
        self._all_steps = 0
        self._open = board.open_cells()
        self._set_up()

    def _set_up(self) -> None:
        self.places = list(self.starts)
        self.carriers: list[Seat | None] = [None, None]
        """Who carries each side's flag."""
        self.mines: dict[Cell, Side] = {}
        """With the side that planted each."""
        self.round += 1
        self.steps = 0
        """Those of this round that are complete. In a step, every agent acts once."""
        self._acted = 0
        self._scorers: list[Side] = []
        """Their captures count at the end of the step."""

    @property
    def to_act(self) -> Seat | None:
        return None if self.outcome else self._acted ^ self.lead

    def flag(self, side: Side) -> Cell:
        carrier = self.carriers[side]
        return self.bases[side] if carrier is None else self.places[carrier]

    def observe(self, seat: Seat) -> Percept:
        side, here = seat % 2, self.places[seat]
        ours, theirs = self.places[side::2], self.places[1 - side :: 2]
        our_flag, their_flag = self.flag(side), self.flag(1 - side)
        north, south, east, west = (cell not in self._open for cell in neighbours(here))
        return Percept(
            *sight(here, [our_flag]),
            *sight(here, [their_flag]),
            *sight(here, [self.bases[side]]),
            *sight(here, [self.bases[1 - side]]),
            *sight(here, ours),
            *sight(here, theirs),
            DIRECTIONS[north | south << 1 | east << 2 | west << 3],
            self.carriers[1 - side] == seat,
            # As in the course, a team also has a flag that came home under one of its agents.
            their_flag in ours,
            our_flag in theirs,
        )

    def news(self, seat: Seat, since: int) -> list[NewRound]:
        return [NewRound(number + 1) for number in range(since, self.round)]

    def apply(self, action: str) -> None:
        if (seat := self.to_act) is None or action not in ACTIONS:
            raise IllegalAction("the game is over" if seat is None else f"{action!r} is no action")
        self.incidents = []
        if action == MINE:
            self.mines[self.places[seat]] = seat % 2
        else:
            if action in STEPS and self._may_enter(seat, cell := step(self.places[seat], action)):
                self.places[seat] = cell
            self._arrive(seat)
        self._acted += 1
        if self._acted == len(self.places):
            self._end_step()

    def penalize(self, seat: Seat, reason: Reason) -> None:
        """An agent that fails waits."""
        if reason == Reason.RESIGNATION:
            self.outcome = self.outcome or Outcome((1, 2) if seat % 2 else (2, 1), reason)
        elif seat == self.to_act:
            self.apply(WAIT)

    def standing(self) -> tuple[int, int]:
        west, east = self.score
        return 1 + (east > west), 1 + (west > east)

    def scene(self) -> dict[str, Any]:
        """All that a picture shows, as JSON values."""
        return {
            "rows": list(self.map.rows),
            "agents": [list(cell) for cell in self.places],
            "flags": [list(self.flag(side)) for side in (0, 1)],
            "mines": [list(cell) for cell in self.mines],
        }

    def __str__(self) -> str:
        """`w` and `e` are agents, in capitals if they carry. `F` and `_` are bases, and `*` mines."""
        marks = dict.fromkeys(self.mines, "*")
        marks |= {base: "F" if self.carriers[side] is None else "_" for side, base in enumerate(self.bases)}
        marks |= {
            cell: ("WE" if seat in self.carriers else "we")[seat % 2] for seat, cell in enumerate(self.places)
        }
        rows = (
            " ".join(marks.get((x, y), cell) for x, cell in enumerate(row))
            for y, row in enumerate(self.map.rows)
        )
        action = f", action {self._acted + 1}" if self._acted else ""
        return "\n".join([*rows, f"score {self.score[0]}-{self.score[1]}, {self._all_steps} steps{action}"])

    def _may_enter(self, seat: Seat, cell: Cell) -> bool:
        side = seat % 2
        if cell not in self._open or cell in self.places[side::2]:
            return False
        # Nobody sits on its own flag, but to score or to tag an enemy there.
        is_home = cell == self.bases[side] == self.flag(side)
        return not is_home or seat in self.carriers or cell in self.places[1 - side :: 2]

    def _arrive(self, seat: Seat) -> None:
        """What follows every action but planting, whether or not the agent moved."""
        side, here = seat % 2, self.places[seat]
        if here == self.bases[1 - side] and self.carriers[1 - side] is None:
            self.carriers[1 - side] = seat
            self.incidents.append(Incident(PICKUP, seat, here))
        if here in self.places[1 - side :: 2]:
            for tagged in [each for each, cell in enumerate(self.places) if cell == here]:
                self._send_back(tagged, TAG)
        if self.mines.pop(self.places[seat], None) is not None:
            self._send_back(seat, BLAST)
        if seat in self.carriers and here == self.bases[side]:
            self._scorers.append(side)
            self.incidents.append(Incident(CAPTURE, seat, here))

    def _send_back(self, seat: Seat, cause: str) -> None:
        """Even if a teammate stands there. The two then share the cell until one leaves it."""
        self.incidents.append(Incident(cause, seat, self.places[seat]))
        self.places[seat] = self.starts[seat]
        self.carriers = [None if carrier == seat else carrier for carrier in self.carriers]

    def _end_step(self) -> None:
        self.steps, self._acted, self.lead = self.steps + 1, 0, 1 - self.lead
        self._all_steps += 1
        for side in self._scorers:
            self.score[side] += 1
        if max(self.score) >= self.target:
            self.outcome = Outcome(self.standing(), CAPTURE)
        elif self._scorers:
            self._set_up()
        elif self.steps == self.map.step_limit:
            self.outcome = Outcome(self.standing(), STEP_LIMIT)
