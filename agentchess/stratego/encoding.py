"""Stratego as numbers, for PettingZoo. Each side sees the board from its own end."""

import random

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agentchess.core.environment.encoding import Encoding
from agentchess.core.game import IllegalAction
from agentchess.core.record import Seat
from agentchess.core.support.errors import InputError
from agentchess.stratego.board import DIRECTIONS, HOMES, LAKES, SIZE, SQUARES, Move, coordinates
from agentchess.stratego.game import Stratego
from agentchess.stratego.notation import diagram
from agentchess.stratego.pieces import ARMY, BLUE, Rank
from agentchess.stratego.protocol import Order
from agentchess.stratego.setup_files import setup_source
from agentchess.stratego.setups import Setup
from agentchess.stratego.state import Action, State

WAYS = list(DIRECTIONS)
LONGEST = SIZE - 1
MOVES = len(SQUARES) * len(WAYS) * LONGEST
"""The actions from here on each place a rank."""

OWN, ENEMY = 0, len(Rank)
UNKNOWN, LAKE, MOVED, REVEALED, CAME_FROM, WENT_TO, NEXT_PLACE, OWN_LOST = range(
    2 * len(Rank), 2 * len(Rank) + 8
)
ENEMY_LOST = OWN_LOST + len(Rank)
PLANES = ENEMY_LOST + len(Rank)


def turned(seat: Seat, square: int) -> int:
    """Between the board and the side's own view of it, either way."""
    return square if seat == BLUE else SQUARES[-1] - square


class StrategoEncoding(Encoding):
    masked = True
    game: Stratego

    def __init__(self, setup: str = "random", two_square: bool = False, max_turns: int = 1000) -> None:
        """With `setup="own"`, each side places its pieces in forty steps."""
        if not isinstance(max_turns, int) or max_turns == 1:
            raise InputError(f"max_turns must be 0, or a whole number from 2, not {max_turns!r}")
        self.game = Stratego(bool(two_square), max_turns)
        self._source = None if setup == "own" else setup_source(str(setup))
        self._dice = random.Random()
        self._placed: list[Rank] = []

    def observation_space(self, seat: Seat) -> spaces.Box:
        return spaces.Box(0, 1, (SIZE, SIZE, PLANES), np.float32)

    def action_space(self, seat: Seat) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(MOVES + len(Rank))

    def opening(self, seed: int) -> None:
        self._dice.seed(seed)

    def reset(self, state: State) -> None:
        self._placed = []
        for _ in self.game.sides:
            if self._source is not None:
                state.apply(self._source(self._dice))

    def observe(self, state: State, seat: Seat) -> NDArray[np.float32]:
        percept, planes = state.observe(seat), np.zeros((len(SQUARES), PLANES), np.float32)
        planes[list(LAKES), LAKE] = 1
        for square, piece in enumerate(percept.board):
            if piece is not None:
                kind = UNKNOWN if piece.rank is None else piece.rank + (OWN if piece.side == seat else ENEMY)
                planes[turned(seat, square), [kind, MOVED, REVEALED]] = 1, piece.moved, piece.revealed
        for move in percept.recent[1 - seat][-1:]:
            planes[turned(seat, move.source), CAME_FROM] = planes[turned(seat, move.target), WENT_TO] = 1
        for piece in percept.captured:
            assert piece.rank is not None
            planes[:, piece.rank + (OWN_LOST if piece.side == seat else ENEMY_LOST)] += 1
        planes[:, OWN_LOST:] /= 2 * list(ARMY.values())
        if state.setting_up and state.to_act == seat:
            planes[HOMES[BLUE][: len(self._placed)], self._placed] = 1
            planes[HOMES[BLUE][len(self._placed)], NEXT_PLACE] = 1
        return planes.reshape(SIZE, SIZE, PLANES)

    def mask(self, state: State, seat: Seat) -> NDArray[np.int8]:
        mask = np.zeros(MOVES + len(Rank), np.int8)
        if state.setting_up:
            mask[MOVES:] = [self._placed.count(rank) < ARMY[rank] for rank in Rank]
            return mask
        for source, target in state.observe(seat).moves:
            move = Move(turned(seat, source), turned(seat, target))
            mask[(move.source * len(WAYS) + WAYS.index(move.direction)) * LONGEST + move.steps - 1] = 1
        return mask

    def action(self, state: State, number: int) -> Action | None:
        seat = state.to_act
        assert seat is not None
        if state.setting_up:
            return self._place(number)
        place, steps = divmod(number, LONGEST)
        square, way = divmod(place, len(WAYS))
        if number >= MOVES or (move := Order(*coordinates(square), WAYS[way], steps + 1).move()) is None:
            raise IllegalAction(f"{number} is no move on the board")
        return Move(turned(seat, move.source), turned(seat, move.target))

    def render(self, state: State) -> str:
        return "\n".join(diagram(state.position.board))

    def _place(self, number: int) -> Setup | None:
        placed, self._placed = self._placed, []
        if number < MOVES or placed.count(rank := Rank(number - MOVES)) == ARMY[rank]:
            raise IllegalAction(f"{number} places no piece that is left")
        if len(placed) + 1 == len(HOMES[BLUE]):
            return Setup((*placed, rank))
        self._placed = [*placed, rank]
        return None
