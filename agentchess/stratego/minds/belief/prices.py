"""What pieces and secrets are worth, in points. A sergeant is worth about 15."""

from dataclasses import dataclass
from functools import lru_cache

from agentchess.stratego.pieces import MOBILE, Rank

SERGEANT = 15.0
RANK_STEP = 1.6
"""How much more a rank is worth than the next below it that is still on the board."""
OWN_SECRET, ENEMY_SECRET = 0.15, 0.2
"""The share of its worth that a piece has over again while its rank is hidden."""
FLAG_GAMBLE = 250.0
"""For a flag that is only suspected. At its true worth, the best pieces would throw themselves at bombs."""
GAME = 3000.0

Counts = tuple[int, ...]
"""How many a side has left, by rank."""


@dataclass(frozen=True, eq=False)
class Prices:
    """The tuples are by rank."""

    own: tuple[float, ...]
    enemy: tuple[float, ...]
    own_secret: tuple[float, ...]
    enemy_secret: tuple[float, ...]
    lead: float
    """The side's share of all the material: 0.5 is level."""
    impatience: float
    """What any fight that is not hopeless is worth for getting the game on."""


@lru_cache(16)
def prices_for(own: Counts, enemy: Counts, impatience: float) -> Prices:
    ours, theirs = _worths(own, enemy), _worths(enemy, own)
    material = _material(own, ours), _material(enemy, theirs)
    lead = material[0] / (sum(material) or 1)
    # Even trades favour the side that is ahead.
    eagerness = min(max(0.5 + lead, 0.92), 1.12)
    theirs = [worth * eagerness for worth in theirs]
    ours[Rank.FLAG], theirs[Rank.FLAG] = GAME, FLAG_GAMBLE * (2 if lead < 0.4 else 1)
    own_secret = [OWN_SECRET * worth * min(1, sum(enemy[rank] for rank in MOBILE) / 20) for worth in ours]
    enemy_secret = [3 + ENEMY_SECRET * worth for worth in theirs]
    own_secret[Rank.FLAG] = enemy_secret[Rank.FLAG] = 0
    enemy_secret[Rank.BOMB] = 10
    if lead < 0.4:  # A draw would do.
        impatience = min(impatience, 20)
    return Prices(tuple(ours), tuple(theirs), tuple(own_secret), tuple(enemy_secret), lead, impatience)


def _worths(side: Counts, other: Counts) -> list[float]:
    worths, worth = [0.0] * len(Rank), SERGEANT
    officers = range(Rank.SERGEANT, Rank.BOMB)
    # The fewer ranks are left, the more it means to have the higher.
    step = RANK_STEP + 0.1 * sum(not (side[rank] or other[rank]) for rank in officers)
    for rank in officers:
        worths[rank] = worth
        if side[rank] or other[rank]:
            worth *= step
    worths[Rank.SPY] = 0.35 * worths[Rank.MARSHAL] if other[Rank.MARSHAL] else 7
    worths[Rank.SCOUT] = 8 + 8 / max(side[Rank.SCOUT], 1)
    worths[Rank.MINER] = 12 + 60 / max(side[Rank.MINER], 1) if other[Rank.BOMB] else 12
    worths[Rank.BOMB] = 8
    return worths


def _material(counts: Counts, worths: list[float]) -> float:
    return sum(counts[rank] * worths[rank] for rank in range(Rank.SPY, Rank.BOMB))
