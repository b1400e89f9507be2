"""The exact odds of a conflict: throws with all the dice until one side has no armies left.

Only the armies that fight are counted, so the attacker's country holds one more.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from agentchess.core.support.errors import InputError
from agentchess.risk.dice import ATTACK_DICE, DEFENCE_DICE, losses

MOST_ARMIES = 1000


class Odds(NamedTuple):
    win: float
    attackers_left: dict[int, float]
    """The chance of winning with just so many."""
    defenders_left: dict[int, float]
    """The chance of losing against just so many."""


@lru_cache(256)
def conflict(attackers: int, defenders: int) -> Odds:
    if not (0 < attackers <= MOST_ARMIES and 0 < defenders <= MOST_ARMIES):
        raise InputError(
            f"odds are for 1 to {MOST_ARMIES:,} armies a side, not {attackers} against {defenders}"
        )
    chances = grid(attackers, defenders)
    won = {left: chances[0][left] for left in range(1, attackers + 1)}
    lost = {left: chances[left][0] for left in range(1, defenders + 1)}
    return Odds(min(1.0, sum(won.values())), won, lost)


def grid(attackers: int, defenders: int) -> list[list[float]]:
    """The chance that the conflict passes through each state, as `[defenders][attackers]`."""
    chances = [[0.0] * (attackers + 1) for _ in range(defenders + 1)]
    chances[defenders][attackers] = 1.0
    for d in range(defenders, 0, -1):
        for a in range(attackers, 0, -1):
            if here := chances[d][a]:
                for a_left, d_left, chance in next_throw(a, d):
                    chances[d_left][a_left] += here * chance
    return chances


def next_throw(attackers: int, defenders: int) -> Iterator[tuple[int, int, float]]:
    """The attackers and defenders that one throw may leave, each with its chance."""
    for a_lost, d_lost, chance in _losses(min(attackers, ATTACK_DICE), min(defenders, DEFENCE_DICE)):
        yield attackers - a_lost, defenders - d_lost, chance


@cache
def _losses(attack_dice: int, defence_dice: int) -> list[tuple[int, int, float]]:
    return [(*lost, float(chance)) for lost, chance in losses(attack_dice, defence_dice).items()]
