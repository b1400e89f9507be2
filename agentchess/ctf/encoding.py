"""Capture the Flag in numbers, for PettingZoo."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agentchess.core.environment.encoding import Encoding
from agentchess.core.record import Seat
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.grid import ACTIONS
from agentchess.ctf.maps.choice import choose_map, is_random
from agentchess.ctf.maps.map import Map
from agentchess.ctf.rules import Field

BITS = 55


class CtfEncoding(Encoding):
    def __init__(self, map: str | os.PathLike[str] = "simple", team_size: int = 2, score: int = 1) -> None:
        self.game = CaptureTheFlag(team_size, score)
        # A path is a file, even if it has the name of a built-in map.
        self._choice = map if isinstance(map, str) else str(Path(map).absolute())
        self._team_size = team_size
        self._map = choose_map(self._choice, 0, team_size)

    def opening(self, seed: int) -> Map:
        return choose_map(self._choice, seed, self._team_size) if is_random(self._choice) else self._map

    def observation_space(self, seat: Seat) -> spaces.Space[Any]:
        return spaces.Box(0, 1, (BITS,), np.int8)

    def action_space(self, seat: Seat) -> spaces.Space[Any]:
        return spaces.Discrete(len(ACTIONS))

    def observe(self, state: Field, seat: Seat) -> NDArray[np.int8]:
        return np.array(state.observe(seat).bits(), np.int8)

    def action(self, state: Field, number: int) -> str:
        return ACTIONS[number]

    def scores(self, state: Field) -> Sequence[float]:
        west, east = state.score
        return west - east, east - west
