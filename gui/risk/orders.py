"""The action that a person is putting together, click by click. Nothing here draws."""

from collections.abc import Callable

from agentchess.risk.actions import Action, Attack, EndTurn, Fortify, MoveIn, Pick, Place
from agentchess.risk.dice import ATTACK_DICE
from agentchess.risk.legality import destinations
from agentchess.risk.percept import NOBODY, Percept, Phase

ALL = 10**9


class Orders:
    view: Percept

    def __init__(self, act: Callable[[Action], object], tell: Callable[[str], object]) -> None:
        self._act, self._tell = act, tell
        self.source: int | None = None
        self.target: int | None = None
        self.batch = 1
        """The armies that one click places."""
        self.dice = ATTACK_DICE
        self._amount, self._done_attacking = ALL, False

    def see(self, view: Percept) -> None:
        """Keeps as much of the choice as still makes sense."""
        self.view, self._amount = view, ALL
        if view.conquest:
            self.source, self.target = view.conquest.source, view.conquest.target
        elif view.phase is not Phase.ATTACK:
            self.source, self.target, self._done_attacking = None, None, False
        else:
            if self.target is not None and view.owners[self.target] == view.seat:
                self.source, self.target = self.target if self._can_start(self.target) else self.source, None
            if self.source is not None and not self._can_start(self.source):
                self.source = self.target = None

    @property
    def phase(self) -> Phase:
        """To the rules, the attacks end only with the first army that fortifies."""
        return Phase.FORTIFY if self._done_attacking and self.view.phase is Phase.ATTACK else self.view.phase

    @property
    def amounts(self) -> range:
        """How many may move, if that is the question."""
        if conquest := self.view.conquest:
            return range(conquest.least, conquest.most + 1)
        if self.phase is Phase.FORTIFY and self.source is not None and self.target is not None:
            return range(1, self.view.movable(self.source) + 1)
        return range(0)

    @property
    def amount(self) -> int:
        return min(self._amount, self.amounts[-1]) if self.amounts else 0

    @property
    def most_dice(self) -> int:
        return 0 if self.source is None else min(ATTACK_DICE, self.view.armies[self.source] - 1)

    def candidates(self) -> list[int]:
        """The countries that a click would go on with."""
        view = self.view
        if view.phase is Phase.PICK:
            return view.countries_of(NOBODY)
        if view.phase in (Phase.SETUP, Phase.PLACE):
            return view.mine()
        if view.conquest:
            return []
        if self.source is None:
            return [each for each in view.mine() if self._can_start(each)]
        return self._ends(self.source)

    def click(self, country: int | None, *, with_all: bool = False) -> None:
        view = self.view
        if country is None:
            self.clear()
        elif view.phase is Phase.PICK:
            self._act(Pick(country))
        elif view.phase in (Phase.SETUP, Phase.PLACE):
            self._act(Place(country, min(ALL if with_all else self.batch, view.to_place)))
        elif country == self.target:
            self.confirm()
        elif view.conquest:
            self._tell("Choose first how many armies move in.")
        elif country == self.source:
            self.clear()
        elif self.source is not None and country in self._ends(self.source):
            self.target, self._amount = country, ALL
        elif self._can_start(country):
            self.source, self.target = country, None
        elif self.phase is Phase.ATTACK and (attackers := self._attackers_of(country)):
            self.source, self.target = max(attackers, key=view.armies.__getitem__), country
        else:
            self._tell(self._why_not(country))

    def choose_amount(self, amount: int) -> None:
        if self.amounts:
            self._amount = max(self.amounts[0], min(amount, self.amounts[-1]))

    def confirm(self) -> None:
        """Attacks until it is done, or moves the amount."""
        if self.view.conquest:
            self._act(MoveIn(self.amount))
        elif self.source is not None and self.target is not None:
            ends = self.source, self.target
            self._act(Fortify(*ends, self.amount) if self.phase is Phase.FORTIFY else Attack(*ends))

    def throw(self) -> None:
        if self.phase is Phase.ATTACK and self.source is not None and self.target is not None:
            self._act(Attack(self.source, self.target, min(self.dice, self.most_dice)))

    def switch(self) -> None:
        """From attacking to fortifying, or back while no army has moved."""
        if self.view.phase is Phase.ATTACK:
            self._done_attacking ^= True
            self.clear()

    def end_turn(self) -> None:
        self._act(EndTurn())

    def clear(self) -> None:
        if not self.view.conquest:
            self.source = self.target = None

    def _ends(self, source: int) -> list[int]:
        return destinations(self.view, source) if self.phase is Phase.FORTIFY else self.view.enemies(source)

    def _can_start(self, country: int) -> bool:
        view = self.view
        return view.owners[country] == view.seat and view.movable(country) > 0 and bool(self._ends(country))

    def _attackers_of(self, country: int) -> list[int]:
        view = self.view
        return [
            each for each in view.friends(country) if self._can_start(each) and country in view.enemies(each)
        ]

    def _why_not(self, country: int) -> str:
        view, name, moving = self.view, self.view.map.names[country], self.phase is Phase.FORTIFY
        if view.owners[country] != view.seat:
            return f"{name} is not yours." if moving else f"You have no army to spare next to {name}."
        if view.armies[country] == 1:
            return f"{name} has only one army, which must stay."
        if not view.movable(country):
            return f"The armies in {name} have moved already."
        return f"{name} has no neighbour of yours." if moving else f"{name} has no enemy next to it."
