"""A team of Risk: an agent in every country, whoever owns it, and one for the cards."""

from functools import lru_cache
from typing import Any, NamedTuple

from agentchess.risk.map import Map


class CountryMember(NamedTuple):
    name: str
    """Its actor's, such as `blue.north-africa`."""
    number: int

    def content(self) -> dict[str, Any]:
        return {"country": self.name.partition(".")[2]}


class Hand(NamedTuple):
    name: str

    def content(self) -> dict[str, Any]:
        return {}


@lru_cache(32)
def team_of(colour: str, world: Map) -> tuple[CountryMember | Hand, ...]:
    """The countries by their numbers, and then the hand."""
    return *(CountryMember(f"{colour}.{key}", number) for number, key in enumerate(world.keys)), Hand(
        f"{colour}.cards"
    )
