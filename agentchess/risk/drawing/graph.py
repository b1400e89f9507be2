"""What is drawn of a map that has no picture, and how a name is written on any."""

import textwrap
from functools import lru_cache

from agentchess.risk.map import Map

CONTINENTS = "#8a7a4e", "#5c7fa8", "#9a6572", "#57906f", "#846fae", "#a9713f", "#4e9199", "#80868f"
"""Duller than the players' colours. A continent is also known by its thicker lines."""
SHORT = {
    "Northwest Territory": "N.W. Territory",
    "Northern Europe": "N. Europe",
    "Southern Europe": "S. Europe",
    "Western Europe": "W. Europe",
}


@lru_cache(4)
def borders(world: Map) -> list[tuple[int, int, str | None]]:
    """Each once, with the colour of the continent that it lies within, if it does."""
    colors = [
        CONTINENTS[number % len(CONTINENTS)]
        for number, each in enumerate(world.continents)
        for _ in each.countries
    ]
    return [
        (
            country,
            other,
            colors[country] if world.continent_of[country] is world.continent_of[other] else None,
        )
        for country in world.countries
        for other in world.neighbours[country]
        if other > country
    ]


@lru_cache(2048)
def name_lines(name: str) -> tuple[str, ...]:
    if name in SHORT:
        return (SHORT[name],)
    name = name.replace("United States", "U.S.")
    return tuple(textwrap.wrap(name, 11 if len(name) < 23 else 14, max_lines=2, placeholder="…"))
