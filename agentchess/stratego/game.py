"""Stratego as a game of the core."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from agentchess.core.game import Game, IllegalAction
from agentchess.core.support.errors import InputError
from agentchess.core.support.text import quoted
from agentchess.stratego import notation
from agentchess.stratego.army import Formation, Soldier, soldiers
from agentchess.stratego.minds.catalogue import MINDS
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import SIDES
from agentchess.stratego.points import competition_points
from agentchess.stratego.position import Moved
from agentchess.stratego.protocol import read_order
from agentchess.stratego.setups import Setup
from agentchess.stratego.state import Action, State


@dataclass(frozen=True)
class Stratego(Game):
    two_square: bool = False
    """Whether a piece may go between two squares only three times in a row."""
    max_turns: int = 1000
    """The game is drawn when this turn is reached, as with the manager's `-m`. 0 is never."""
    forgiving: bool = False
    """Whether an illegal move costs only the turn, as in a log that the manager wrote under `-i`."""

    name = "stratego"
    minds = MINDS
    has_chance = False
    players: ClassVar = {
        "ucc": "agentchess.stratego.ucc:UccProgram",
        "@human": "agentchess.stratego.human:Human",
    }
    schemes: ClassVar = {"competition": competition_points}

    def __post_init__(self) -> None:
        if self.max_turns < 0:
            raise InputError(f"max_turns must be at least 0, not {self.max_turns}")

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES

    @property
    def max_plies(self) -> int | None:
        return 2 * (self.max_turns - 1) if self.max_turns else None

    def start(self, seed: int = 0, opening: Any = None) -> State:
        return State(two_square=self.two_square, max_plies=self.max_plies, forgiving=self.forgiving)

    def read_action(self, state: State, text: str) -> Action:
        if state.setting_up:
            try:
                return Setup.read(text.strip())
            except ValueError as error:
                raise IllegalAction(str(error)) from None
        if (order := read_order(text)) is None or (move := order.move()) is None:
            raise IllegalAction(f"{quoted(text)} is no move on the board")
        return move

    def write_action(self, action: Action) -> str:
        return str(action)

    def members(self, side: int, percept: Percept) -> Iterable[Soldier]:
        return soldiers(percept)

    def layout(self, side: int, percept: Percept) -> Formation:
        return Formation(percept)

    def default_action(self, percept: Percept, dice: random.Random) -> Action:
        return dice.choice(percept.moves)

    def is_move(self, state: State, action: Action) -> bool | None:
        return None if state.setting_up else True

    def percept_json(self, percept: Percept) -> dict[str, Any]:
        return notation.percept_json(percept)

    def news_json(self, news: Moved) -> dict[str, Any]:
        return notation.news_json(news)

    def scene(self, state: State) -> dict[str, Any]:
        """Each piece as its square, side, rank and origin."""
        pieces = ((square, piece) for square, piece in enumerate(state.position.board) if piece is not None)
        return {"pieces": [[square, each.side, int(each.rank or 0), each.origin] for square, each in pieces]}
