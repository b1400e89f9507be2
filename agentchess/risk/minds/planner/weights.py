"""The planner's options. Worth is counted in armies of its own."""

from dataclasses import dataclass

from agentchess.core.actors.mind import TeamMind, option


def _weight(default: float, help: str, low: float = 0, high: float = 100) -> float:
    return option(default, help, low=low, high=high)


@dataclass
class Weights(TeamMind):
    width: int = option(2, "how many plans a country extends at each step", low=1, high=20)
    depth: int = option(12, "the most conquests in a plan", low=1, high=100)
    margin: float = _weight(2.0, "a plan that is so far behind its country's best is not extended")
    lots: int = option(3, "the new armies are auctioned in so many lots", low=1, high=10)
    beam: int = option(3, "the combinations that the mediator keeps for each number of lots", low=1, high=100)
    least_gain: float = _weight(0.75, "what a plan must gain for its attacks to be made")
    effort: float = _weight(0.1, "the cost of a conquest, beyond the armies lost")
    failure: float = _weight(0.25, "the cost of each army of a beaten stack, beyond its loss")

    reinforce: float = _weight(
        0.67, "the share of an enemy's income that is expected in each of its countries"
    )
    relay: float = _weight(0.52, "the share of a threat that is felt through another enemy's country")
    others: float = _weight(0.36, "the share of the lesser threats that is added to the greatest")
    caution: float = _weight(0.49, "multiplies a threat")
    steep: float = _weight(2.1, "how sharply the risk to a country grows with threat / armies", 0.1, 10)

    country: float = _weight(0.084, "the worth of a country, once countries raise the income")
    front: float = _weight(0.046, "the cost of a country that has an enemy")
    country_risk: float = _weight(0.11, "the cost of a country that is sure to fall")
    army_risk: float = _weight(0.082, "the same, for each army in it")
    idle: float = _weight(0.095, "the cost of an army, for each step that it stands behind the front")
    rally: float = _weight(0.061, "the worth of moving an idle army towards the front")

    held: float = _weight(4.5, "the worth of each army of bonus, in a continent that is safely ours")
    gate_risk: float = _weight(0.69, "the share of that which is lost if a border is sure to fall", high=1)
    progress: float = _weight(4.0, "the worth of each army of bonus, in a continent that is as good as taken")
    gates: float = _weight(0.9, "lowers that for each border country")
    convex: float = _weight(2.9, "the power to which our share of the forces there is raised", 0.1, 10)
    near: float = _weight(0.65, "the share of our armies next to a continent that counts as in it")
    momentum: float = _weight(0.13, "the share of our income that counts as in it")
    occupied: float = _weight(0.33, "the armies that each enemy country there counts as, beyond its own")
    resist: float = _weight(1.1, "multiplies the enemy's forces there")

    income: float = _weight(0.43, "a player's strength is its armies, and so many turns of its income")
    rivalry: float = _weight(0.74, "the worth of killing an army, which is shared among the enemies")
    leader: float = _weight(2.4, "they share it by this power of their strengths", high=10)
    lead: float = _weight(0.39, "adds to that worth when we are as strong as all of them together")
    lead_power: float = _weight(3.3, "the power by which this grows with our strength", high=10)
    urgency: float = _weight(0.71, "adds to that worth as a stalemate comes near")
    their_country: float = _weight(0.23, "the armies that an enemy's loss of a country counts as")
    spoil: float = _weight(4.5, "the same, for each army of bonus in a continent that we break")

    card: float = _weight(1.3, "the worth of a card, in thirds of a set")
    kill: float = _weight(6.9, "the worth of eliminating a player")
    kill_card: float = _weight(2.8, "the worth of each card taken from it, in thirds of a set")
    hunt: float = _weight(0.21, "the share of both that is spread over the countries of a weak player")
    hunt_reach: float = _weight(
        0.84, "a player is weak if so many times our greatest stack could take it all"
    )
