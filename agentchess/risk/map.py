"""A map, and the text that describes one. A country is its number, from 0 in the order of the text."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import NamedTuple

from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.text import AnyPath, file_name, printable, quoted, read_text

HEADER = "risk map 1"
MOST_COUNTRIES, MOST_NEIGHBOURS, MOST_BONUS, LONGEST_NAME = 1000, 12, 1000, 40
RESERVED = "joker", "cards", "supervisor"
"""Actions and traces use these words beside the countries' keys."""


class Continent(NamedTuple):
    name: str
    bonus: int
    countries: tuple[int, ...]
    borders: tuple[int, ...]
    """Those of its countries that have a neighbour in another continent."""


@dataclass(frozen=True, repr=False)
class Map:
    names: tuple[str, ...]
    neighbours: tuple[tuple[int, ...], ...]
    continents: tuple[Continent, ...]

    @cached_property
    def countries(self) -> range:
        return range(len(self.names))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """Each name as one word, such as `north-africa`."""
        return tuple(map(key_of, self.names))

    @cached_property
    def numbers(self) -> dict[str, int]:
        """By key."""
        return {key: country for country, key in enumerate(self.keys)}

    @cached_property
    def continent_of(self) -> tuple[Continent, ...]:
        return tuple(continent for continent in self.continents for _ in continent.countries)

    @cached_property
    def text(self) -> str:
        """As a file has it, in one form however it was typed."""
        lines = [HEADER]
        for continent in self.continents:
            lines += "", f"{continent.name} = {continent.bonus}"
            for country in continent.countries:
                later = ", ".join(self.names[each] for each in self.neighbours[country] if each > country)
                lines.append(f"{self.names[country]}: {later}".rstrip())
        return "\n".join(lines) + "\n"

    def __hash__(self) -> int:
        return hash(self.text)

    def __reduce__(self) -> tuple[Callable[[str], "Map"], tuple[str]]:
        # Every percept holds the map. As text it is quick to send, and is parsed only once.
        return parse_map, (self.text,)

    def __repr__(self) -> str:
        return f"<map of {len(self.names)} countries>"


def key_of(name: str) -> str:
    return "-".join(unicodedata.normalize("NFC", name).casefold().split())


@cache
def classic_map() -> Map:
    return _build(files(__package__).joinpath("classic.txt").read_text("utf-8"), "the classic map")


def read_map(path: AnyPath) -> Map:
    return parse_map(read_text(path), file_name(path))


@lru_cache(16)
def parse_map(text: str, source: str = "the map") -> Map:
    """Raises `InputError`, which names the source and the line."""
    if text == classic_map().text:
        return classic_map()
    import networkx  # It is slow to load, and the classic map needs no check.

    world = _build(text, source)
    graph = networkx.from_dict_of_lists(dict(enumerate(world.neighbours)))
    mainland = max(networkx.connected_components(graph), key=len)
    if cut_off := [country for country in world.countries if country not in mainland]:
        here, there = world.names[min(mainland)], world.names[cut_off[0]]
        raise InputError(f"{source}: no chain of borders leads from {here} to {there}")
    return world


class _Entry(NamedTuple):
    place: str
    name: str
    neighbours: list[str]


def _build(text: str, source: str) -> Map:
    continents, entries = _read_lines(text, source)
    numbers = {key_of(entry.name): country for country, entry in enumerate(entries)}
    borders: list[set[int]] = [set() for _ in entries]
    for country, entry in enumerate(entries):
        for name in entry.neighbours:
            if (other := numbers.get(key_of(name))) is None:
                raise InputError(f"{entry.place}: {unknown_country(name, numbers)}")
            if other == country:
                raise InputError(f"{entry.place}: {entry.name} cannot border itself")
            borders[country].add(other)
            borders[other].add(country)
    for entry, found in zip(entries, borders, strict=True):
        if len(found) > MOST_NEIGHBOURS:
            raise InputError(f"{entry.place}: {entry.name} has more than {MOST_NEIGHBOURS} neighbours")
    return Map(
        tuple(entry.name for entry in entries),
        tuple(tuple(sorted(found)) for found in borders),
        tuple(
            each._replace(borders=tuple(c for c in each.countries if not borders[c] <= set(each.countries)))
            for each in continents
        ),
    )


def unknown_country(name: str, numbers: dict[str, int]) -> str:
    hint = suggestion(key_of(name)[:LONGEST_NAME], numbers)
    return f"there is no country {quoted(name)}" + (f"; {hint}" if hint.endswith("?") else "")


def _read_lines(text: str, source: str) -> tuple[list[Continent], list[_Entry]]:
    words = (" ".join(line.partition("#")[0].split()) for line in text.split("\n"))
    lines = ((f"{source}, line {number}", line) for number, line in enumerate(words, 1) if line)
    place, header = next(lines, (source, ""))
    if header.lower() != HEADER:
        newer = re.fullmatch(r"risk map \d+", header.lower())
        raise InputError(
            f"{place}: " + ("this map needs a newer AgentChess" if newer else f"a map begins with {HEADER!r}")
        )
    continents: list[Continent] = []
    entries: list[_Entry] = []
    seen: set[tuple[str, str]] = set()
    for place, line in lines:
        if not (parts := re.fullmatch(r"([^:=]*)([:=])([^:=]*)", line)):
            raise InputError(f"{place}: write 'CONTINENT = BONUS' or 'COUNTRY: NEIGHBOUR, NEIGHBOUR'")
        name, sign, rest = (part.strip() for part in parts.groups())
        _check_name(name, place)
        if (sign, key_of(name)) in seen:
            raise InputError(f"{place}: {name} is on the map already")
        seen.add((sign, key_of(name)))
        if sign == "=":
            if not (re.fullmatch(r"\+?[0-9]{1,9}", rest) and int(rest) <= MOST_BONUS):
                raise InputError(
                    f"{place}: a bonus is a whole number from 0 to {MOST_BONUS}, not {quoted(rest)}"
                )
            continents.append(Continent(name, int(rest), (), ()))
        elif not continents:
            raise InputError(f"{place}: {name} is in no continent; write 'CONTINENT = BONUS' above it")
        elif len(entries) == MOST_COUNTRIES:
            raise InputError(f"{place}: a map has at most {MOST_COUNTRIES:,} countries")
        else:
            continents[-1] = continents[-1]._replace(countries=(*continents[-1].countries, len(entries)))
            entries.append(_Entry(place, name, [each.strip() for each in rest.split(",") if each.strip()]))
    if empty := [each.name for each in continents if not each.countries]:
        raise InputError(f"{source}: the continent {empty[0]} has no countries")
    if len(entries) < 2:
        raise InputError(f"{source}: a map needs at least two countries")
    return continents, entries


def _check_name(name: str, place: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME or "," in name or printable(name) != name:
        raise InputError(
            f"{place}: a name has 1 to {LONGEST_NAME} printable characters and no comma: {quoted(name)}"
        )
    if key_of(name) in RESERVED:
        raise InputError(f"{place}: the name {quoted(name)} has another use in the game")
