"""An auction, as a team has reported it. A user's mind may report anything, so nothing is taken on trust."""

from typing import Any, NamedTuple

import msgspec

from agentchess.risk.map import Map


class Entry(msgspec.Struct, frozen=True):
    value: float | None = None
    bid: float | None = None
    kind: str = ""
    goal: tuple[str, ...] = ()
    chance: float | None = None
    armies: int | None = None
    country: str = ""


class _Report(msgspec.Struct):
    auction: str
    countries: dict[str, Entry] = {}
    winners: list[Entry] = []


class Auction(NamedTuple):
    map: Map
    seat: int
    name: str
    entries: dict[int, Entry]
    """By country: the winners first, then the other bidders, then the rest by their values."""
    won: dict[int, int]
    """For each winner, its armies."""

    def path(self, country: int) -> list[int]:
        """The country, and then its goal."""
        goal = self.entries[country].goal if country in self.entries else ()
        return [country, *(self.map.numbers[key] for key in goal if key in self.map.numbers)]


def read_auction(report: dict[str, Any], world: Map, seat: int) -> Auction | None:
    try:
        read = msgspec.convert(report, _Report)
    except msgspec.ValidationError:
        return None
    entries = {world.numbers[key]: entry for key, entry in read.countries.items() if key in world.numbers}
    won: dict[int, int] = {}
    for winner in read.winners:
        if (country := world.numbers.get(winner.country)) is not None:
            won[country] = won.get(country, 0) + (winner.armies or 0)
            entry = entries.setdefault(country, winner)
            if winner.goal:  # A later bid for the armies left over does not take its goal away.
                entries[country] = msgspec.structs.replace(winner, value=entry.value)

    def rank(country: int) -> tuple[bool, bool, float, float]:
        entry = entries[country]
        return country not in won, entry.bid is None, -(entry.bid or 0), -(entry.value or 0)

    return Auction(
        world, seat, read.auction, {each: entries[each] for each in sorted(entries, key=rank)}, won
    )
