"""Capture the Flag for the referee."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

from agentchess.core.game import Game, IllegalAction
from agentchess.core.record import Seat, Side
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.ctf.grid import SIDES, STEPS, WAIT, as_action, step
from agentchess.ctf.maps.choice import maps_in_turn
from agentchess.ctf.maps.making import BUILT_IN
from agentchess.ctf.maps.map import MAX_SIZE, Map
from agentchess.ctf.minds.catalogue import MINDS
from agentchess.ctf.minds.team import Formation, Runner, agent_name
from agentchess.ctf.percept import Percept
from agentchess.ctf.record import CtfRecord, course_points
from agentchess.ctf.rules import Field, NewRound


@dataclass(frozen=True)
class CaptureTheFlag(Game):
    """An opening is a `Map`, which no player is shown."""

    team_size: int = 2
    score: int = 1
    """The captures that win."""
    talk: bool = False

    name = "ctf"
    minds = MINDS
    record_class = CtfRecord
    schemes: ClassVar = {"course": course_points}

    def __post_init__(self) -> None:
        if not 1 <= self.team_size <= MAX_SIZE:
            raise InputError(f"a team has from 1 to {MAX_SIZE} agents, not {self.team_size}")
        if self.score < 1:
            raise InputError(f"the score to win must be at least 1, not {self.score}")

    @property
    def sides(self) -> Sequence[str]:
        return SIDES

    @property
    def seats(self) -> Sequence[Side]:
        return (0, 1) * self.team_size

    @property
    def separate_seats(self) -> bool:
        return not self.talk

    def start(self, seed: int, opening: Any) -> Field:
        match opening:
            case (str(name), [*rows]) if all(isinstance(row, str) for row in rows):
                return Field(Map(name, tuple(rows)), self.team_size, self.score)
        raise InputError("its opening is not a map")

    def read_action(self, state: Field, text: str) -> str:
        try:
            return as_action(text)
        except ValueError as wanted:
            raise IllegalAction(f"{quoted(text)} is not {wanted}") from None

    def write_action(self, action: str) -> str:
        return action

    def agent_name(self, seat: Seat) -> str:
        return agent_name(seat)

    def members(self, side: Side, percept: Percept) -> Sequence[Runner]:
        return _runners(side, self.team_size, self.talk)

    def secret_layout(self, state: Field, side: Side) -> Formation | None:
        return Formation(side, state.places[side::2], state.bases[side]) if self.talk else None

    def default_action(self, percept: Percept, dice: random.Random) -> str:
        return WAIT

    def renews(self, item: NewRound) -> bool:
        return item.round > 1

    def openings(self, seed: int) -> Iterator[Map]:
        return maps_in_turn(list(BUILT_IN))

    def opening_key(self, opening: Map) -> Any:
        return opening[1]

    def is_move(self, state: Field, action: str) -> bool:
        """A step into a wall is none."""
        if action not in STEPS or state.to_act is None:
            return False
        return step(state.places[state.to_act], action) in state.map.open_cells()

    def standing(self, state: Field) -> tuple[int, ...]:
        return state.standing()

    def scene(self, state: Field) -> dict[str, Any]:
        return state.scene()


@cache
def _runners(side: Side, team_size: int, talk: bool) -> tuple[Runner, ...]:
    return tuple(Runner(agent_name(seat), seat, talk) for seat in range(side, 2 * team_size, 2))
