"""The other players: how much it is worth to hurt each, and how hard their countries can strike."""

from collections import Counter
from collections.abc import Sequence

from agentchess.risk.cards import FULL_HAND
from agentchess.risk.minds.planner.weights import Weights
from agentchess.risk.percept import COUNTRIES_PER_ARMY, LEAST_INCOME, NOBODY, Percept

SET_CHANCES = 0, 0, 0, 0.4, 1, 1
"""By the cards in a hand, roughly the chance that its next turn begins with a trade."""
PATIENCE = 100
"""The rounds over which urgency grows, if the game has more."""
MOST_ENMITY = 2.0
SLIGHT = 1e-3


class Rivals:
    """Each list is by seat, with a last item for `NOBODY`."""

    def __init__(self, view: Percept, weights: Weights) -> None:
        seats, armies = range(len(view.hands)), view.strengths()
        self.countries = Counter(view.owners)
        incomes = [max(LEAST_INCOME, self.countries[seat] // COUNTRIES_PER_ARMY) for seat in (*seats, NOBODY)]
        self.whole: set[str] = set()
        """The continents that one player has."""
        for continent in view.map.continents:
            if (holder := view.holder(continent)) != NOBODY:
                incomes[holder] += continent.bonus
                self.whole.add(continent.name)
        self.own_income = incomes[view.seat]
        self.card = 0.0 if view.conquered else weights.card * view.set_value / 3
        """What the turn's first conquest earns."""

        strengths = {seat: armies[seat] + weights.income * incomes[seat] + SLIGHT for seat in seats}
        rivals = [seat for seat in seats if view.playing[seat] and seat != view.seat]
        lead = strengths[view.seat] / sum([strengths[seat] for seat in rivals], SLIGHT)
        lateness = view.round / min(view.last_round, PATIENCE)
        common = weights.lead * lead**weights.lead_power + weights.urgency * lateness**2
        total = sum([strengths[seat] ** weights.leader for seat in rivals])
        self.enmity = [0.0] * len(incomes)
        """The worth of killing one of its armies."""
        self.incomes = [0.0] * len(incomes)
        """With the set that it may trade."""
        for seat in rivals:
            share = strengths[seat] ** weights.leader / total
            self.enmity[seat] = min(MOST_ENMITY, common + weights.rivalry * share)
            self.incomes[seat] = (
                incomes[seat] + view.set_value * SET_CHANCES[min(view.hands[seat], FULL_HAND)]
            )

        self.prizes = [weights.kill + weights.kill_card * view.set_value / 3 * hand for hand in view.hands]
        """For eliminating it."""
        stack = max([view.armies[each] for each in view.mine()], default=0) + view.to_place
        self.bounties = [0.0] * len(incomes)
        """For each of its countries. They lead a search towards an elimination that it cannot see yet."""
        for seat in seats:
            if (
                0 < armies[seat] + 2 * self.countries[seat] < weights.hunt_reach * stack
                and self.countries[seat]
            ):
                self.bounties[seat] = weights.hunt * self.prizes[seat] / self.countries[seat]


def pressures(view: Percept, incomes: Sequence[float], weights: Weights) -> list[float]:
    """As a `Position` has them. A stack is felt through a country of another enemy too."""
    owners, armies, seat = view.owners, view.armies, view.seat
    own = [0.0 if owner == seat else SLIGHT for owner in owners]
    for country, owner in enumerate(owners):
        if incomes[owner]:  # The armies of a player that is out only defend.
            own[country] += armies[country] - 1 + weights.reinforce * incomes[owner]
    felt = [*own, 0.0]
    for source, force in enumerate(own):
        if force > 2:
            for country in view.map.neighbours[source]:
                if owners[country] not in (seat, owners[source]):
                    felt[country] = max(felt[country], weights.relay * (force - armies[country] - 1))
    return felt
