"""The cards. Each is the number of the country that it shows, or `JOKER`."""

import itertools
from collections.abc import Container, Sequence

JOKER, JOKERS = -1, 2
SYMBOLS = "foot soldier", "horseman", "cannon"

FULL_HAND = 5
"""With this many, a player must trade."""
FIXED_VALUE = 5
COUNTRY_BONUS = 2
"""The armies that go to each country of a traded set, if the trader owns it."""


def symbol(card: int) -> str:
    return "joker" if card == JOKER else SYMBOLS[card % len(SYMBOLS)]


def is_set(cards: Sequence[int]) -> bool:
    """Three of a kind, or one of each."""
    return len(cards) == 3 and (JOKER in cards or len(set(map(symbol, cards))) != 2)


def sets_in(hand: Sequence[int]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(filter(is_set, itertools.combinations(sorted(hand), 3))))


def best_set(hand: Sequence[int], owned: Container[int]) -> tuple[int, ...] | None:
    """The one that spends the fewest jokers, and then shows the most countries of one's own."""
    return max(
        sets_in(hand),
        key=lambda cards: (-cards.count(JOKER), sum(card in owned for card in cards)),
        default=None,
    )


def without(hand: Sequence[int], cards: Sequence[int]) -> list[int]:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest


def rising_value(traded: int) -> int:
    """4, 6, 8, 10, 12, 15, 20, 25 and so on, by the number of sets that all players have traded."""
    return 4 + 2 * traded if traded < 5 else 5 * traded - 10
