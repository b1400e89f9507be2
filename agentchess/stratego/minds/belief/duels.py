"""What one attack is expected to bring, over all the ranks that the enemy may have."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from agentchess.stratego.minds.belief.beliefs import Chances
from agentchess.stratego.minds.belief.prices import GAME, Prices
from agentchess.stratego.pieces import MOBILE, Rank, Result, fight

DARES_MOVED, DARES_STILL = 0.8, 0.35
"""The chance that an enemy attacks a hidden piece that has moved, and one that may be a bomb."""
STIRS = 0.6
"""The chance that an enemy which has never moved gives that up to attack."""
BOMB_DREAD = 1.6
"""A piece lost to a bomb counts for more, since a miner or a scout could have gone in its place."""
UNLIKELY = 0.04
"""An outcome with less chance is priced, but what follows it is not searched."""

_RESULTS = [[fight(attacker, defender) for defender in Rank] for attacker in Rank]


@dataclass(frozen=True, eq=False, slots=True)
class Fighter:
    """A piece as a search sees it. Equal ones are one object, which makes a quick key."""

    own: bool
    chances: Chances
    revealed: bool
    moved: bool
    prize: float
    """What its fall is worth beyond its rank, because of a flag nearby."""
    active: bool
    """Whether it is expected to move. An enemy that may be a bomb is not."""


@lru_cache(4096)
def fighter(own: bool, chances: Chances, revealed: bool, moved: bool, prize: float) -> Fighter:
    active = moved or ((own or revealed) and chances[0][0] in MOBILE)
    return Fighter(own, chances, revealed, moved, prize, active)


class Duel(NamedTuple):
    gain: float
    """For the attacker's side."""
    wins: float
    """The chance that the attacker takes the square."""
    outcomes: tuple[tuple[float, Fighter | None], ...]
    """The likely ones: the chance, and who then stands on the square."""


@lru_cache(16_384)
def duel(prices: Prices, attacker: Fighter, defender: Fighter) -> Duel:
    """An enemy knows its own rank, so it attacks a revealed piece only with the ranks that profit."""
    attacking = attacker.own
    ours, theirs = (attacker, defender) if attacking else (defender, attacker)
    rank = ours.chances[0][0]
    loss = prices.own[rank] + ours.prize
    secret = 0 if ours.revealed else prices.own_secret[rank]
    readiness = 1.0 if attacking else _readiness(theirs, ours)
    gain = won = tied = 0.0
    stronger = []
    for other, chance in theirs.chances:
        if not attacking and other not in MOBILE:
            continue
        result = _RESULTS[rank][other] if attacking else _RESULTS[other][rank]
        tie = result is Result.BOTHDIE
        win = not tie and (result is Result.KILLS) == attacking
        points = -secret if theirs.revealed else prices.enemy_secret[other] - secret
        if win or tie:
            points += GAME if other is Rank.FLAG and chance > 0.9 else prices.enemy[other] + theirs.prize
        if not win:
            points -= loss * BOMB_DREAD if other is Rank.BOMB and rank > Rank.SERGEANT else loss
        if not attacking and ours.revealed and win:
            continue
        if tie or not theirs.revealed:
            points += prices.impatience
        if not attacking and ours.revealed and points > 0:
            continue
        chance *= readiness
        gain += chance * points
        if win:
            won += chance
        elif tie:
            tied += chance
        else:
            stronger.append((other, chance))

    lost = sum(chance for _, chance in stronger)
    outcomes: list[tuple[float, Fighter | None]] = [(tied, None)] if tied > UNLIKELY else []
    if won > UNLIKELY:
        outcomes.append((won, fighter(True, ours.chances, True, ours.moved or attacking, ours.prize)))
    if lost > UNLIKELY:
        chances = tuple((other, round(chance / lost, 2)) for other, chance in stronger)
        outcomes.append((lost, fighter(False, chances, True, theirs.moved or not attacking, theirs.prize)))
    return Duel(gain if attacking else -gain, won if attacking else lost, tuple(outcomes))


def _readiness(enemy: Fighter, ours: Fighter) -> float:
    dares = 1.0 if ours.revealed else DARES_MOVED if ours.moved else DARES_STILL
    return dares if enemy.active else dares * STIRS
