"""A game of Risk in progress."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

from agentchess.core.game import IllegalAction
from agentchess.core.record import Outcome, Reason
from agentchess.risk.actions import Action, Attack, EndTurn, Fortify, MoveIn, Pick, Place, Trade
from agentchess.risk.cards import COUNTRY_BONUS, FIXED_VALUE, FULL_HAND, JOKER, JOKERS, rising_value, without
from agentchess.risk.dice import ATTACK_DICE, DEFENCE_DICE, Throw, throws
from agentchess.risk.legality import objection
from agentchess.risk.map import Map
from agentchess.risk.percept import NOBODY, Conquest, Percept, Phase

FIRST_ARMIES = {2: 40, 3: 35, 4: 30, 5: 25, 6: 20}
SETUP_ARMIES = 4
"""How many of them a player places at a time."""
CLASSIC_COUNTRIES = 42
"""On another map, those numbers are in proportion to its size."""

LAST_PLAYER, STALEMATE = "last player", "stalemate"


class Battle(NamedTuple):
    defender: int
    attacker_lost: int
    defender_lost: int
    last_throw: Throw
    conquered: bool
    eliminated: bool


class News(NamedTuple):
    """An action, as everyone sees it. Nobody is told which card another has drawn or taken."""

    seat: int
    action: Action
    battle: Battle | None = None


class Board:
    def __init__(
        self, world: Map, seats: int, seed: int, *, picked: bool, rising: bool, fortifying: str, rounds: int
    ) -> None:
        self.map, self._rising, self._fortifying, self._rounds = world, rising, fortifying, rounds
        self._chance = random.Random(seed)
        size = len(world.countries)
        self.owners, self.armies = [NOBODY] * size, [0] * size
        self.hands: list[list[int]] = [[] for _ in range(seats)]
        self.phase, self.round = Phase.PICK, 0
        self.log: list[News] = []
        self._steps = 0
        self._seat = self._to_place = self._traded = 0
        self._reserves = [math.ceil(FIRST_ARMIES[seats] * size / CLASSIC_COUNTRIES)] * seats
        self._deck: list[int] = []
        self._discards = [*world.countries, *[JOKER] * JOKERS]
        self._left_at: dict[int, int] = {}
        """For each seat that is out, how many actions had been played."""
        self._unmoved: list[int] | None = None
        self._conquest: Conquest | None = None
        self._conquered = False
        self._view: Percept | None = None
        if not picked:
            for number, country in enumerate(self._chance.sample(world.countries, size)):
                self._claim(country, number % seats)
            self._seat = seats - 1
            self._next_turn()

    @property
    def to_act(self) -> int | None:
        return None if self.phase is Phase.OVER else self._seat

    @property
    def outcome(self) -> Outcome | None:
        if self.phase is not Phase.OVER:
            return None
        return Outcome(self.places(), STALEMATE if len(self.hands) - len(self._left_at) > 1 else LAST_PLAYER)

    def places(self) -> tuple[int, ...]:
        """By who has lasted longest. All who are still playing share the first."""
        lasted = [self._left_at.get(seat, math.inf) for seat in range(len(self.hands))]
        return tuple(1 + sum(other > own for other in lasted) for own in lasted)

    def observe(self, seat: int) -> Percept:
        if self._view is None or self._view.seat != seat:
            armies = tuple(self.armies)
            self._view = Percept(
                self.map,
                seat,
                self.to_act,
                self.phase,
                self.round,
                self._steps,
                tuple(self.owners),
                armies,
                armies if self._unmoved is None else tuple(self._unmoved),
                self._to_place,
                self._conquest,
                self._conquered,
                tuple(self.hands[seat]),
                tuple(map(len, self.hands)),
                tuple([each not in self._left_at for each in range(len(self.hands))]),
                self._set_value(),
                self._rising,
                self._fortifying,
                self._rounds,
            )
        return self._view

    def news(self, seat: int, since: int) -> Sequence[News]:
        return self.log[since:]

    def forget(self, keep: int) -> None:
        """All but so much of the log. It is for a board that is often copied, and tells no player news."""
        del self.log[:-keep]

    def apply(self, action: Action) -> None:
        if cause := objection(self.observe(self._seat), action):
            raise IllegalAction(cause)
        self.log.append(News(self._seat, action))
        self._steps += 1
        match action:
            case Attack():
                self._attack(action)
            case Place():
                self._place(action)
            case MoveIn():
                self._move_in(action.armies)
            case Fortify():
                self._fortify(action)
            case EndTurn():
                self._end_turn()
            case Trade():
                self._trade(action.cards)
            case Pick():
                self._claim(action.country, self._seat)
                self._next_turn()
        self._view = None

    def penalize(self, seat: int, reason: Reason) -> None:
        """The player is out. Its armies stay where they are, and its cards go to whoever takes the last."""
        self._left_at.setdefault(seat, self._steps)
        if self._is_decided():
            self.phase = Phase.OVER
        elif seat == self.to_act:
            self._next_turn()
        self._view = None

    def __str__(self) -> str:
        held = " ".join(f"{owner}:{armies}" for owner, armies in zip(self.owners, self.armies, strict=True))
        turn = f"round {self.round}, seat {self._seat}, {self.phase}, {self._to_place} to place"
        return f"{turn}; {held}; cards {self.hands}; {self._traded} traded; out {list(self._left_at)}"

    def _claim(self, country: int, seat: int) -> None:
        self.owners[country], self.armies[country] = seat, 1
        self._reserves[seat] -= 1

    def _trade(self, cards: tuple[int, ...]) -> None:
        self.hands[self._seat] = without(self.hands[self._seat], cards)
        self._discards += sorted(cards)
        self._to_place += self._set_value()
        self._traded += 1
        for card in cards:
            if card != JOKER and self.owners[card] == self._seat:
                self.armies[card] += COUNTRY_BONUS

    def _set_value(self) -> int:
        return rising_value(self._traded) if self._rising else FIXED_VALUE

    def _place(self, placing: Place) -> None:
        self.armies[placing.country] += placing.armies
        self._to_place -= placing.armies
        if not self._to_place and self.phase is Phase.SETUP:
            self._next_turn()
        elif not self._to_place:
            self.phase = Phase.ATTACK

    def _attack(self, attack: Attack) -> None:
        source, target, armies = attack.source, attack.target, self.armies
        attackers, defenders, defender = armies[source] - 1, armies[target], self.owners[target]
        while attackers and defenders:
            possible = throws(attack.dice or min(attackers, ATTACK_DICE), min(defenders, DEFENCE_DICE))
            throw = possible[int(self._chance.random() * len(possible))]
            attackers -= throw.attacker_lost
            defenders -= throw.defender_lost
            if attack.dice:
                break
        lost = armies[source] - 1 - attackers, armies[target] - defenders
        armies[source], armies[target] = attackers + 1, defenders
        if not defenders:
            self._conquer(Conquest(source, target, len(throw.attack), attackers))
        battle = Battle(defender, *lost, throw, not defenders, defender not in self.owners)
        self.log[-1] = News(self._seat, attack, battle)

    def _conquer(self, conquest: Conquest) -> None:
        defender, self.owners[conquest.target] = self.owners[conquest.target], self._seat
        self.armies[conquest.source] -= conquest.least
        self.armies[conquest.target] = conquest.least
        self._conquered, self._conquest, self.phase = True, conquest, Phase.MOVE_IN
        if defender not in self.owners:
            self._left_at.setdefault(defender, self._steps)
            self.hands[self._seat] += self.hands[defender]
            self.hands[defender] = []
        if self._is_decided():
            self._conquest, self.phase = None, Phase.OVER
        elif conquest.least == conquest.most:
            self._move_in(conquest.most)

    def _move_in(self, armies: int) -> None:
        assert self._conquest is not None
        self.armies[self._conquest.source] -= armies - self._conquest.least
        self.armies[self._conquest.target] = armies
        self._conquest = None
        self.phase = Phase.PLACE if len(self.hands[self._seat]) >= FULL_HAND else Phase.ATTACK

    def _fortify(self, move: Fortify) -> None:
        self.phase, self._unmoved = Phase.FORTIFY, self._unmoved or list(self.armies)
        self._unmoved[move.source] -= move.armies
        self.armies[move.source] -= move.armies
        self.armies[move.target] += move.armies
        if self._fortifying == "single":
            self._end_turn()

    def _end_turn(self) -> None:
        if self._conquered and not self._deck:
            self._deck, self._discards = self._chance.sample(self._discards, len(self._discards)), []
        if self._conquered and self._deck:
            self.hands[self._seat].append(self._deck.pop())
        self._next_turn()

    def _next_turn(self) -> None:
        self._to_place, self._conquered, self._conquest, self._unmoved = 0, False, None, None
        seats = len(self.hands)
        order = [(self._seat + step) % seats for step in range(1, seats + 1)]
        playing = [seat for seat in order if seat not in self._left_at]
        if NOBODY in self.owners:
            self._seat = playing[0]
        elif placing := [seat for seat in playing if self._reserves[seat] > 0]:
            self._seat, self.phase = placing[0], Phase.SETUP
            at_a_time = math.ceil(SETUP_ARMIES * len(self.owners) / CLASSIC_COUNTRIES)
            self._to_place = min(at_a_time, self._reserves[self._seat])
            self._reserves[self._seat] -= self._to_place
        else:
            self._begin_turn(playing[0] if self.round else min(playing))

    def _begin_turn(self, seat: int) -> None:
        new_round = not self.round or seat <= self._seat
        if new_round and self.round == self._rounds:
            self.phase = Phase.OVER
            return
        self.round += new_round
        self._seat, self.phase, self._view = seat, Phase.PLACE, None
        self._to_place = self.observe(seat).income(seat)
        self._view = None

    def _is_decided(self) -> bool:
        return len(self._left_at) >= len(self.hands) - 1
