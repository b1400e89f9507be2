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
DREAD = 1.6
"""An officer lost to a bomb or a spy counts for more, since a lesser piece could have gone first.
It counts for more still when the side is ahead, and has no need to gamble."""
UNLIKELY = 0.04
"""An outcome with less chance is priced, but what follows it is not searched."""

WON, TIED, LOST, DECLINED = range(4)


def _fate(attacking: bool, ours: Rank, theirs: Rank) -> int:
    if not attacking and theirs not in MOBILE:
        return DECLINED
    result = fight(ours, theirs) if attacking else fight(theirs, ours)
    return TIED if result is Result.BOTHDIE else WON if (result is Result.KILLS) == attacking else LOST


_FATES = [
    [[_fate(attacking, ours, theirs) for theirs in Rank] for ours in Rank] for attacking in (False, True)
]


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
    won: float
    """The chance that the side's own piece is left standing, whoever attacks."""
    tied: float
    lost: float


@lru_cache(16_384)
def duel(prices: Prices, attacker: Fighter, defender: Fighter) -> Duel:
    attacking = attacker.own
    ours, theirs = (attacker, defender) if attacking else (defender, attacker)
    terms = _terms(prices, ours, attacking, theirs.revealed)
    gain, shares = 0.0, [0.0] * 4
    for rank, chance in theirs.chances:
        points, fate = terms[rank]
        gain += chance * points
        shares[fate] += chance
    won, tied, lost, _ = shares
    gain += (won + tied) * theirs.prize
    if attacking:
        first, chance = theirs.chances[0]
        return Duel(GAME if first is Rank.FLAG and chance > 0.9 else gain, won, tied, lost)
    dares = 1.0 if ours.revealed else (DARES_MOVED if ours.moved else DARES_STILL)
    if not (ours.revealed or theirs.active):
        dares *= STIRS
    return Duel(-gain * dares, won * dares, tied * dares, lost * dares)


@lru_cache(4096)
def outcomes(prices: Prices, attacker: Fighter, defender: Fighter) -> list[tuple[float, Fighter | None]]:
    """The likely ones: the chance, and who then stands on the square."""
    attacking = attacker.own
    ours, theirs = (attacker, defender) if attacking else (defender, attacker)
    _, won, tied, lost = duel(prices, attacker, defender)
    found: list[tuple[float, Fighter | None]] = [(tied, None)] if tied > UNLIKELY else []
    if won > UNLIKELY:
        found.append((won, fighter(True, ours.chances, True, ours.moved or attacking, ours.prize)))
    if lost > UNLIKELY:
        terms = _terms(prices, ours, attacking, theirs.revealed)
        stronger = [(rank, chance) for rank, chance in theirs.chances if terms[rank][1] == LOST]
        total = sum(chance for _, chance in stronger)
        chances = tuple((rank, round(chance / total, 2)) for rank, chance in stronger)
        found.append((lost, fighter(False, chances, True, theirs.moved or not attacking, theirs.prize)))
    return found


@lru_cache(1024)
def _terms(prices: Prices, ours: Fighter, attacking: bool, revealed: bool) -> list[tuple[float, int]]:
    """For each rank that the enemy may have, the points for the side and the fate of its piece."""
    rank = ours.chances[0][0]
    secret = 0 if ours.revealed else prices.own_secret[rank]
    terms = []
    for other, fate in enumerate(_FATES[attacking][rank]):
        points = -secret if revealed else prices.enemy_secret[other] - secret
        if fate != LOST:
            points += prices.enemy[other]
        if fate != WON:
            needless = other in (Rank.BOMB, Rank.SPY) and rank > Rank.SERGEANT
            points -= (prices.own[rank] + ours.prize) * (
                DREAD + 3 * max(prices.lead - 0.45, 0) if needless else 1
            )
        if fate == TIED or not revealed:
            points += prices.impatience
        # An enemy knows its own rank, so it attacks a revealed piece only with the ranks that profit.
        declines = not attacking and ours.revealed and (fate == WON or points > 0)
        terms.append((0.0, DECLINED) if declines or fate == DECLINED else (points, fate))
    return terms
