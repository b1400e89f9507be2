"""One throw of the dice."""

import itertools
from collections import Counter
from fractions import Fraction
from functools import cache
from typing import NamedTuple

ATTACK_DICE, DEFENCE_DICE = 3, 2


class Throw(NamedTuple):
    attack: tuple[int, ...]
    """The pips, highest first."""
    defence: tuple[int, ...]
    attacker_lost: int
    defender_lost: int


@cache
def throws(attack_dice: int, defence_dice: int) -> tuple[Throw, ...]:
    """All of them, each as likely as the next."""
    return tuple(itertools.starmap(_compare, itertools.product(_rolls(attack_dice), _rolls(defence_dice))))


@cache
def losses(attack_dice: int, defence_dice: int) -> dict[tuple[int, int], Fraction]:
    """The chance of each loss to the attacker and to the defender."""
    every = throws(attack_dice, defence_dice)
    counts = Counter((throw.attacker_lost, throw.defender_lost) for throw in every)
    return {lost: Fraction(count, len(every)) for lost, count in sorted(counts.items())}


def _rolls(dice: int) -> list[tuple[int, ...]]:
    return [tuple(sorted(roll, reverse=True)) for roll in itertools.product(range(1, 7), repeat=dice)]


@cache
def _compare(attack: tuple[int, ...], defence: tuple[int, ...]) -> Throw:
    wins = [ours > theirs for ours, theirs in zip(attack, defence, strict=False)]
    return Throw(attack, defence, wins.count(False), wins.count(True))
