"""Risk as a game of the core. The defaults are the rules that the thesis played under."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from agentchess.core.actors.mind import Identity
from agentchess.core.game import Game
from agentchess.core.record import Side
from agentchess.core.support.errors import InputError, suggestion
from agentchess.risk.actions import Action, EndTurn, read_action, write_action
from agentchess.risk.map import Map, classic_map, parse_map
from agentchess.risk.minds.catalogue import MINDS
from agentchess.risk.minds.default import by_default
from agentchess.risk.minds.members import Theatre, team_of
from agentchess.risk.percept import Percept
from agentchess.risk.state import Board, News

COLOURS = "blue", "orange", "green", "yellow", "purple", "red"
SIDE_COUNTS = range(2, len(COLOURS) + 1)
CHOICES = {
    "countries": ("dealt", "picked"),
    "cards": ("fixed", "rising"),
    "fortify": ("step", "chain", "single"),
}
MOST_ROUNDS = 1000


@dataclass(frozen=True)
class Risk(Game):
    side_count: int = 6
    countries: str = "dealt"
    cards: str = "fixed"
    fortify: str = "step"
    """Each army may move one `step`, or along a `chain`; or there is a `single` move to a neighbour."""
    rounds: int = 100
    """After these, the game is a stalemate."""
    map_text: str = ""
    """A map's `text`, so that a stored game needs no other file. Empty for the classic map."""

    name = "risk"
    minds = MINDS
    players = {"mind": "agentchess.risk.player:RiskPlayer"}  # noqa: RUF012

    def __post_init__(self) -> None:
        if self.side_count not in SIDE_COUNTS:
            raise InputError(f"Risk is for 2 to 6 players, not {self.side_count}")
        for option, choices in CHOICES.items():
            if (value := getattr(self, option)) not in choices:
                raise InputError(f"{option} cannot be {value!r}; {suggestion(str(value), choices)}")
        if self.rounds not in range(1, MOST_ROUNDS + 1):
            raise InputError(f"a game has 1 to {MOST_ROUNDS:,} rounds, not {self.rounds}")
        if len(self.map.countries) < self.side_count:
            raise InputError(
                f"the map has {len(self.map.countries)} countries, too few for {self.side_count} players"
            )

    @property
    def map(self) -> Map:
        return parse_map(self.map_text) if self.map_text else classic_map()

    @property
    def sides(self) -> Sequence[str]:
        return COLOURS[: self.side_count]

    def start(self, seed: int, opening: Any = None) -> Board:
        picked, rising = self.countries == "picked", self.cards == "rising"
        return Board(
            self.map,
            self.side_count,
            seed,
            picked=picked,
            rising=rising,
            fortifying=self.fortify,
            rounds=self.rounds,
        )

    def read_action(self, state: Board, text: str) -> Action:
        return read_action(state.map, text)

    def write_action(self, action: Action) -> str:
        return write_action(self.map, action)

    def members(self, side: Side, percept: Percept) -> Iterable[Identity]:
        return team_of(COLOURS[side], self.map)

    def layout(self, side: Side, percept: Percept) -> Theatre:
        return Theatre(COLOURS[side], percept)

    def default_action(self, percept: Percept, dice: random.Random) -> Action:
        return by_default(percept)

    def is_move(self, state: Board, action: Action) -> bool:
        return not isinstance(action, EndTurn)

    def standing(self, state: Board) -> tuple[int, ...]:
        return state.places()

    def percept_json(self, percept: Percept) -> dict[str, Any]:
        world = self.map
        borders = {
            key: [world.keys[each] for each in near]
            for key, near in zip(world.keys, world.neighbours, strict=True)
        }
        continents = [
            {"name": each.name, "bonus": each.bonus, "countries": [world.keys[c] for c in each.countries]}
            for each in world.continents
        ]
        return percept.content() | {"neighbours": borders, "continents": continents}

    def news_json(self, item: News) -> dict[str, Any]:
        battle = item.battle and item.battle._asdict() | {"last_throw": item.battle.last_throw._asdict()}
        return {"seat": item.seat, "action": self.write_action(item.action), "battle": battle}

    def scene(self, state: Board) -> dict[str, Any]:
        board = {"owners": list(state.owners), "armies": list(state.armies), "map": self.map_text}
        return {"round": state.round, "phase": state.phase.value} | board
