"""Risk for PettingZoo: the board as a vector, and every action as a number."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agentchess.core.environment.encoding import Encoding
from agentchess.core.game import IllegalAction
from agentchess.core.support.text import AnyPath
from agentchess.risk.actions import Action, Attack, EndTurn, Fortify, MoveIn, Pick, Place, Trade
from agentchess.risk.cards import JOKER, SYMBOLS, best_set
from agentchess.risk.diagram import diagram
from agentchess.risk.legality import destinations, objection
from agentchess.risk.map import read_map
from agentchess.risk.percept import NOBODY, Percept, Phase
from agentchess.risk.rules import Risk
from agentchess.risk.state import Board

AMOUNTS = "least", "half", "most"
LARGEST = 10**6
"""A greater count is shown as this."""


class RiskEncoding(Encoding):
    masked = True
    game: Risk

    def __init__(
        self,
        players: int = 6,
        map: AnyPath | None = None,
        countries: str = "dealt",
        cards: str = "fixed",
        fortify: str = "step",
        rounds: int = 100,
    ) -> None:
        self.game = Risk(
            players, countries, cards, fortify, rounds, "" if map is None else read_map(map).text
        )
        world = self.game.map
        borders = [(each, other) for each in world.countries for other in world.neighbours[each]]
        pairs = (
            [(each, other) for each in world.countries for other in world.countries if each != other]
            if fortify == "chain"
            else borders
        )
        self.actions: list[tuple[Any, ...]] = [
            ("end",),
            ("trade",),
            *(("move", amount) for amount in AMOUNTS),
            *(("pick", each) for each in world.countries),
            *(("place", each, amount) for each in world.countries for amount in AMOUNTS),
            *(("attack", *border, how) for border in borders for how in ("throw", "until done")),
            *(("fortify", *pair, amount) for pair in pairs for amount in AMOUNTS),
        ]
        """What each number stands for."""
        self._numbers = {meaning: number for number, meaning in enumerate(self.actions)}
        self._size = len(self.observe(self.game.start(0), 0))

    def observation_space(self, seat: int) -> Any:
        return spaces.Box(0, LARGEST, (self._size,), np.float32)

    def action_space(self, seat: int) -> Any:
        return spaces.Discrete(len(self.actions))

    def observe(self, state: Board, seat: int) -> NDArray[np.float32]:
        view, sides = state.observe(seat), self.game.side_count
        seats = [(seat + later) % sides for later in range(sides)]
        countries = np.zeros((len(view.owners), sides + 4), np.float32)
        countries[:, :sides] = np.equal.outer(view.owners, seats) * np.array(view.armies)[:, None]
        countries[:, sides] = view.unmoved
        countries[[card for card in view.cards if card != JOKER], sides + 1] = 1
        if view.conquest is not None:
            countries[view.conquest.source, sides + 2] = countries[view.conquest.target, sides + 3] = 1
        symbols = [
            sum(card != JOKER and card % len(SYMBOLS) == kind for card in view.cards)
            for kind in range(len(SYMBOLS))
        ]
        rest = [
            *(view.hands[each] for each in seats),
            *(view.playing[each] for each in seats),
            *(view.to_act == each for each in seats),
            *(view.phase is phase for phase in Phase),
            *symbols,
            *(
                view.cards.count(JOKER),
                view.to_place,
                view.conquered,
                view.set_value,
                view.last_round - view.round,
            ),
        ]
        return np.array(np.concatenate([countries.ravel(), rest]).clip(0, LARGEST), np.float32)

    def mask(self, state: Board, seat: int) -> NDArray[np.int8]:
        view, mask = state.observe(seat), np.zeros(len(self.actions), np.int8)
        for meaning in _candidates(view):
            if (action := _action(view, meaning)) is not None and objection(view, action) is None:
                mask[self._numbers[meaning]] = 1
        return mask

    def action(self, state: Board, number: int) -> Action:
        if (
            state.to_act is None
            or (action := _action(state.observe(state.to_act), self.actions[number])) is None
        ):
            raise IllegalAction(f"{self.actions[number]} cannot be played now")
        return action

    def render(self, state: Board) -> str:
        return diagram(self.game, state).plain


def _candidates(view: Percept) -> Iterator[tuple[Any, ...]]:
    """All that may be legal, without trying every action of the space."""
    yield from (("end",), ("trade",), *(("move", amount) for amount in AMOUNTS))
    yield from (("pick", each) for each in view.countries_of(NOBODY))
    for country in view.mine():
        if view.to_place:
            yield from (("place", country, amount) for amount in AMOUNTS)
        elif view.armies[country] > 1:
            yield from (
                ("attack", country, each, how)
                for each in view.enemies(country)
                for how in ("throw", "until done")
            )
            yield from (
                ("fortify", country, each, amount)
                for each in destinations(view, country)
                for amount in AMOUNTS
            )


def _action(view: Percept, meaning: tuple[Any, ...]) -> Action | None:
    match meaning:
        case ("end",):
            return EndTurn()
        case ("trade",):
            cards = best_set(view.cards, view.mine())
            return Trade(cards) if cards else None
        case "move", amount if view.conquest:
            return MoveIn(_amount(amount, view.conquest.least, view.conquest.most))
        case "pick", country:
            return Pick(country)
        case "place", country, amount:
            return Place(country, _amount(amount, 1, view.to_place))
        case "attack", source, target, how:
            return Attack(source, target, min(3, view.armies[source] - 1) if how == "throw" else None)
        case "fortify", source, target, amount:
            return Fortify(source, target, _amount(amount, 1, view.movable(source)))
    return None


def _amount(amount: str, least: int, most: int) -> int:
    return {"least": least, "half": max(least, math.ceil(most / 2)), "most": most}[amount]
