"""A team of Risk: an agent in every country, whoever owns it, and one for the cards."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from agentchess.core.actors.layout import SUPERVISOR, Layout
from agentchess.risk.map import Map
from agentchess.risk.percept import Percept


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


@dataclass
class Theatre(Layout):
    """A step crosses a border. The supervisor stands with the largest army, and the cards nowhere."""

    colour: str
    view: Percept

    def locate(self) -> dict[str, int]:
        team = team_of(self.colour, self.view.map)
        places = {each.name: each.number for each in team if isinstance(each, CountryMember)}
        if mine := self.view.mine():
            places[SUPERVISOR] = max(mine, key=self.view.armies.__getitem__)
        return places

    def steps(self, one: int, other: int) -> int:
        return _steps_from(self.view.map, one)[other]


@lru_cache(1024)
def _steps_from(world: Map, start: int) -> dict[int, int]:
    steps, queue = {start: 0}, [start]
    for country in queue:
        for neighbour in world.neighbours[country]:
            if neighbour not in steps:
                steps[neighbour] = steps[country] + 1
                queue.append(neighbour)
    return steps
