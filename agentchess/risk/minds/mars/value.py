"""What a country is worth, and how well it can be held."""

from agentchess.risk.map import Continent
from agentchess.risk.minds.mars.parameters import Parameters
from agentchess.risk.percept import NOBODY, Percept


def static_value(continent: Continent) -> float:
    return continent.bonus / (len(continent.countries) * max(len(continent.borders), 1))


def value_of(country: int, view: Percept, weights: Parameters) -> float:
    """The thesis's equation 3.2, whoever owns the country."""
    owners, continents = view.owners, view.map.continent_of
    continent = continents[country]
    value = weights.cv_static_bonus * static_value(continent)
    abroad = set()
    for each in view.map.neighbours[country]:
        if owners[each] == view.seat:
            value += weights.cv_friendly_neighbor + weights.cv_friendly_neighbor_unit * view.armies[each]
        elif owners[each] != NOBODY:
            value += weights.cv_enemy_neighbor + weights.cv_enemy_neighbor_unit * view.armies[each]
        if continents[each] is not continent:
            abroad.add(continents[each].name)
    value += weights.cv_continent_border_bonus * len(abroad)

    size = len(continent.countries)
    ours = owners[continent.countries[0] : continent.countries[-1] + 1].count(view.seat)
    share = ours / size
    if ours + (owners[country] != view.seat) == size:
        share += weights.cv_own_continent_bonus
    if not ours and view.holder(continent) != NOBODY:
        share += weights.cv_enemy_own_continent
    return value + continent.bonus * share


def threat_to(country: int, view: Percept) -> int:
    """All the enemy armies that could attack it."""
    return sum([view.armies[each] - 1 for each in view.enemies(country)])
