"""The agent that decides which cards to trade."""

from collections.abc import Sequence

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind
from agentchess.risk.cards import JOKER, sets_in, without
from agentchess.risk.minds.mars.messages import AnySet, CardSet
from agentchess.risk.minds.mars.parameters import Parameters
from agentchess.risk.minds.members import Hand
from agentchess.risk.percept import Percept


class CardAgent(MemberMind[Hand]):
    def __init__(self, me: Hand, weights: Parameters) -> None:
        super().__init__(me)
        self.weights = weights

    def answer(self, question: Message) -> Message:
        assert isinstance(question, AnySet)
        view = question.view
        reward, cards = self._best(view.cards, view)
        # When each set is worth more than the last, it pays to wait.
        wanted = view.must_trade or (reward > 0 and not view.rising)
        return CardSet(cards, reward) if cards and wanted else CardSet(None)

    def _best(self, hand: Sequence[int], view: Percept) -> tuple[float, tuple[int, ...]]:
        """The greatest total of a series of trades, and the first set of it."""
        totals = (
            (self._reward(cards, view) + max(0.0, self._best(without(hand, cards), view)[0]), cards)
            for cards in sets_in(hand)
        )
        return max(totals, default=(0.0, ()))

    def _reward(self, cards: Sequence[int], view: Percept) -> float:
        weights, jokers = self.weights, cards.count(JOKER)
        owned = sum(card != JOKER and view.owners[card] == view.seat for card in cards)
        cost = jokers * weights.card_usage_joker_cost + (len(cards) - jokers) * weights.card_usage_cost
        return weights.card_set_value + owned * weights.card_country_bonus - cost
