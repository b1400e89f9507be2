"""What a team plays when none of its agents has anything to say."""

from agentchess.risk.actions import Action, EndTurn, MoveIn, Pick, Place, Trade
from agentchess.risk.cards import best_set
from agentchess.risk.percept import NOBODY, Percept, Phase


def by_default(view: Percept) -> Action:
    if view.phase is Phase.PICK:
        return Pick(view.owners.index(NOBODY))
    if view.must_trade and (cards := best_set(view.cards, view.mine())):
        return Trade(cards)
    if view.to_place:
        return Place(max(filter(view.enemies, view.mine()), key=view.armies.__getitem__), view.to_place)
    return MoveIn(view.conquest.most) if view.conquest else EndTurn()
