"""The winners of a combinatorial auction, by beam search: at most one offer from each country."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agentchess.risk.minds.planner.messages import Offer


class Combination(NamedTuple):
    gain: float = 0.0
    claimed: frozenset[int] = frozenset()
    """The countries that its plans take."""
    winners: tuple[tuple[int, Offer], ...] = ()


def best_combination(offers: Mapping[int, Sequence[Offer]], lots: int, card: float, beam: int) -> Combination:
    """It uses all the lots, and no two plans take the same country.

    Every plan counts on the turn's `card`, which only one can earn.
    """
    kept: list[list[Combination]] = [[Combination()], *([] for _ in range(lots))]
    for country in sorted(offers, key=lambda each: -max(offer.plan.gain for offer in offers[each])):
        grown = [each.copy() for each in kept]
        for offer in offers[country]:
            goal, plan = offer.plan.goal, offer.plan
            for used in range(lots + 1 - offer.lots):
                for gain, claimed, winners in kept[used]:
                    if claimed.isdisjoint(goal):
                        gain += plan.gain - (card * plan.chance if goal and claimed else 0.0)
                        grown[used + offer.lots].append(
                            Combination(gain, claimed.union(goal), (*winners, (country, offer)))
                        )
        kept = [sorted(each, key=lambda combination: -combination.gain)[:beam] for each in grown]
    return kept[lots][0]
