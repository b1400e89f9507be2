"""What a player sees: all of the board, and of the cards only its own."""

from enum import StrEnum
from typing import Any, NamedTuple

from agentchess.core.traces.event import plain
from agentchess.risk.actions import card_key
from agentchess.risk.cards import FULL_HAND, symbol
from agentchess.risk.map import Continent, Map

NOBODY = -1
LEAST_INCOME, COUNTRIES_PER_ARMY = 3, 3


class Phase(StrEnum):
    PICK = "pick"
    SETUP = "setup"
    """Placing the first armies."""
    PLACE = "place"
    """Trading cards, and placing armies."""
    ATTACK = "attack"
    MOVE_IN = "move in"
    FORTIFY = "fortify"
    OVER = "over"


class Conquest(NamedTuple):
    """While the attacker chooses how many move in. The least stand in the target already."""

    source: int
    target: int
    least: int
    most: int


class Percept(NamedTuple):
    map: Map
    seat: int
    """Whose view this is."""
    to_act: int | None
    phase: Phase
    round: int
    """0 until the first armies are placed."""
    step: int
    """How many actions have been played."""
    owners: tuple[int, ...]
    """By country, like `armies` and `unmoved`."""
    armies: tuple[int, ...]
    unmoved: tuple[int, ...]
    """Those that have not fortified in this turn."""
    to_place: int
    conquest: Conquest | None
    conquered: bool
    """Whether this turn has earned its card."""
    cards: tuple[int, ...]
    hands: tuple[int, ...]
    """By seat, how many cards."""
    playing: tuple[bool, ...]
    """By seat. The armies of one that has resigned or failed stay, and only defend."""
    set_value: int
    """The armies for the next set that is traded."""
    rising: bool
    fortifying: str
    last_round: int

    @property
    def must_trade(self) -> bool:
        return self.phase is Phase.PLACE and len(self.cards) >= FULL_HAND

    def countries_of(self, seat: int) -> list[int]:
        return [country for country, owner in enumerate(self.owners) if owner == seat]

    def mine(self) -> list[int]:
        return self.countries_of(self.seat)

    def enemies(self, country: int) -> list[int]:
        """Its neighbours that are not this seat's."""
        owners, seat = self.owners, self.seat
        return [each for each in self.map.neighbours[country] if owners[each] != seat]

    def friends(self, country: int) -> list[int]:
        """Its neighbours that are this seat's."""
        owners, seat = self.owners, self.seat
        return [each for each in self.map.neighbours[country] if owners[each] == seat]

    def cluster(self, country: int) -> list[int]:
        """The country, and those of its owner that a chain joins to it, the nearest first."""
        owners, neighbours = self.owners, self.map.neighbours
        owner, found, seen = owners[country], [country], {country}
        for here in found:
            for each in neighbours[here]:
                if owners[each] == owner and each not in seen:
                    seen.add(each)
                    found.append(each)
        return found

    def holder(self, continent: Continent) -> int:
        """The seat that owns all of it, or `NOBODY`."""
        owners = self.owners[continent.countries[0] : continent.countries[-1] + 1]
        return owners[0] if owners.count(owners[0]) == len(owners) else NOBODY

    def income(self, seat: int) -> int:
        """The armies that its turn would begin with."""
        bonuses = sum([each.bonus for each in self.map.continents if self.holder(each) == seat])
        return max(LEAST_INCOME, self.owners.count(seat) // COUNTRIES_PER_ARMY) + bonuses

    def strengths(self) -> list[int]:
        """By seat, all its armies."""
        totals = [0] * len(self.hands)
        for owner, armies in zip(self.owners, self.armies, strict=True):
            totals[owner] += armies
        return totals

    def movable(self, country: int) -> int:
        """How many may fortify from there."""
        return min(self.unmoved[country], self.armies[country] - 1)

    def content(self) -> dict[str, Any]:
        """As JSON values, with countries by their keys. The map is left out."""
        keys, conquest = self.map.keys, self.conquest
        fields = self._asdict() | {
            "phase": self.phase.value,
            "owners": {
                key: None if each == NOBODY else each for key, each in zip(keys, self.owners, strict=True)
            },
            "armies": dict(zip(keys, self.armies, strict=True)),
            "unmoved": dict(zip(keys, self.unmoved, strict=True)),
            "conquest": conquest
            and conquest._asdict() | {"source": keys[conquest.source], "target": keys[conquest.target]},
            "cards": [{"country": card_key(self.map, card), "symbol": symbol(card)} for card in self.cards],
            "hands": list(self.hands),
            "playing": list(self.playing),
        }
        del fields["map"]
        return fields


@plain.register
def _in_a_trace(view: Percept) -> dict[str, Any]:
    """The board is left out, as the trace has it beside each action."""
    return {
        "round": view.round,
        "phase": view.phase.value,
        "to_place": view.to_place,
        "cards": list(view.cards),
    }
