"""What a user's country agent subclasses, and what it sees."""

import operator
from dataclasses import dataclass

from agentchess.core.actors.learning import Learner
from agentchess.core.actors.talk import Talker
from agentchess.risk.actions import Action, Attack, Fortify, MoveIn, Pick, Place
from agentchess.risk.map import Continent
from agentchess.risk.percept import NOBODY, Percept


@dataclass(frozen=True, repr=False)
class Country:
    """One country as things stand. Its verbs make actions to bid for."""

    view: Percept
    number: int

    @property
    def name(self) -> str:
        return self.view.map.names[self.number]

    @property
    def continent(self) -> Continent:
        return self.view.map.continent_of[self.number]

    @property
    def owner(self) -> int | None:
        """A seat, or None while the country is still to be picked."""
        return None if (owner := self.view.owners[self.number]) == NOBODY else owner

    @property
    def armies(self) -> int:
        return self.view.armies[self.number]

    @property
    def movable(self) -> int:
        """How many may fortify from here."""
        return self.view.movable(self.number)

    @property
    def enemies(self) -> list["Country"]:
        return [Country(self.view, each) for each in self.view.enemies(self.number)]

    @property
    def friends(self) -> list["Country"]:
        return [Country(self.view, each) for each in self.view.friends(self.number)]

    def chance(self, enemy: "Country") -> float:
        """Of taking that country with all the armies that can leave this one."""
        from agentchess.risk.tables import win_chance  # NumPy is slow to load.

        return win_chance(max(self.armies - 1, 0), enemy.armies)

    def pick(self) -> Action:
        return Pick(self.number)

    def place(self, armies: int = 1) -> Action:
        return Place(self.number, operator.index(armies))

    def attack(self, enemy: "Country", dice: int | None = None) -> Action:
        """Until done, or one throw of so many dice."""
        return Attack(self.number, enemy.number, None if dice is None else operator.index(dice))

    def move_in(self, armies: int) -> Action:
        return MoveIn(operator.index(armies))

    def fortify(self, friend: "Country", armies: int | None = None) -> Action:
        """With all that may move, unless a number is given."""
        return Fortify(self.number, friend.number, self.movable if armies is None else operator.index(armies))

    def __repr__(self) -> str:
        return f"<{self.name}: {self.armies}>"


class CountryAgent(Talker, Learner):
    """Subclass it, and write `bid`. Each country has an agent of its own for the whole game."""

    def bid(self, country: Country, view: Percept) -> tuple[float, Action] | None:
        """A price and an action, or None. The action with the highest price is played."""
        raise NotImplementedError

    def confer(self, country: Country, view: Percept) -> None:
        """Called in every country, whoever owns it. What it tells or asks is settled before any bid."""
