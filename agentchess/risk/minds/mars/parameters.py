"""The parameters of the thesis's tables 3.1 and 3.2, under its names and with its values."""

from dataclasses import dataclass

from agentchess.core.actors.mind import TeamMind, option

MOST = 10**6


def _weight(default: float, help: str, low: float = -MOST) -> float:
    return option(default, help, low=low, high=MOST)


def _chance(default: float, help: str) -> float:
    return option(default, help, low=0, high=1)


@dataclass
class Parameters(TeamMind):
    place_defense_bonus: float = _weight(3.5, "multiplies a defensive bid", 0)
    place_offensive_bonus: float = _weight(170.0, "multiplies an offensive bid", 0)
    win_percentage: float = _chance(0.7375, "the odds that an attack needs")
    win_percentage_first: float = _chance(0.25, "the same, until the turn has earned its card")
    win_percentage_overkill: float = _chance(0.9, "at these odds, no more armies are asked for")
    card_set_value: float = _weight(5.0, "the reward for trading a set")
    card_usage_cost: float = _weight(1.0, "the cost of spending a card")
    card_usage_joker_cost: float = _weight(2.5, "the cost of spending a joker")
    card_country_bonus: float = _weight(2.0, "the reward for owning the country on a card")
    kill_eliminate_bonus: float = _weight(20.0, "the worth of eliminating a player")
    kill_card_value: float = _weight(5.0, "the worth of each card taken from it")
    fortify_transport_cost: float = _weight(2.0, "the cost of an army that does not arrive", 0)
    goal_length: int = option(5, "the most countries in a goal", low=1, high=7)
    cv_static_bonus: float = _weight(70.0, "multiplies a continent's bonus / (size × borders)")
    cv_friendly_neighbor: float = _weight(1.2, "a country's value for each friendly neighbour")
    cv_enemy_neighbor: float = _weight(-0.3, "for each enemy neighbour")
    cv_friendly_neighbor_unit: float = _weight(0.05, "for each friendly army next to it")
    cv_enemy_neighbor_unit: float = _weight(-0.03, "for each enemy army next to it")
    cv_continent_border_bonus: float = _weight(0.5, "for each other continent that it borders")
    cv_own_continent_bonus: float = _weight(20.0, "times the bonus, if the rest of its continent is ours")
    cv_enemy_own_continent: float = _weight(4.0, "times the bonus, if one enemy has its whole continent")
