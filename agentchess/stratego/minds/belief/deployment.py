"""Setups drawn from principles, so that no two games begin alike."""

import random
from collections.abc import Iterable

from agentchess.stratego.board import SIZE
from agentchess.stratego.pieces import ARMY, MOBILE, Rank
from agentchess.stratego.setups import LANES, ROWS, Setup

PLACES = range(ROWS * SIZE)
BACK_ROW = PLACES[-SIZE:]

BY_ROW = {
    Rank.COLONEL: (3, 6, 1, 0),
    Rank.MAJOR: (2, 6, 3, 0),
    Rank.MINER: (0, 1, 6, 8),
    Rank.CAPTAIN: (8, 3, 2, 1),
    Rank.SCOUT: (8, 4, 3, 2),
    Rank.LIEUTENANT: (4, 3, 3, 2),
    Rank.SERGEANT: (2, 2, 3, 4),
}
"""How much a rank likes each row, the front first. They choose in this order."""


def deploy(dice: random.Random) -> Setup:
    while True:
        ranks = _draw(dice)
        if _is_open(ranks):
            return Setup(tuple(ranks[place] for place in PLACES))


def _draw(dice: random.Random) -> dict[int, Rank]:
    flag = dice.choice(BACK_ROW)
    ranks = {flag: Rank.FLAG} | dict.fromkeys(_beside(flag), Rank.BOMB)

    def put(rank: Rank, places: Iterable[int], by_row: tuple[int, ...] = (1, 1, 1, 1)) -> int:
        """On one of these places, or anywhere if they are all taken."""
        free = [each for each in places if each not in ranks] or [e for e in PLACES if e not in ranks]
        (place,) = dice.choices(free, [by_row[each // SIZE] + 1e-6 for each in free])
        ranks[place] = rank
        return place

    # A miner that comes for the flag should meet something that beats it.
    for rank in (Rank.SERGEANT, Rank.LIEUTENANT):
        put(rank, sorted({each for bomb in _beside(flag) for each in _beside(bomb)}))
    # The two best pieces hold a wing each, and the spy waits by the general for the marshal that takes it.
    wings = [
        [place for place in PLACES if place % SIZE in columns] for columns in ((1, 2, 3, 4), (5, 6, 7, 8))
    ]
    dice.shuffle(wings)
    put(Rank.MARSHAL, wings[0], (1, 3, 0, 0))
    general = put(Rank.GENERAL, wings[1], (1, 3, 0, 0))
    put(
        Rank.SPY,
        (each for each in _beside(general) if each % SIZE not in LANES or each >= 2 * SIZE),
        (0, 3, 1, 0),
    )
    for rank, by_row in {Rank.BOMB: (1, 3, 3, 2), **BY_ROW}.items():
        for _ in range(ARMY[rank] - list(ranks.values()).count(rank)):
            put(rank, PLACES, by_row)
    return ranks


def _is_open(ranks: dict[int, Rank]) -> bool:
    """Whether the bombs leave each gap between the lakes open, and shut no piece in."""
    if any(ranks[left] is ranks[left + 1] is Rank.BOMB for left in LANES[::2]):
        return False
    mobile = {place for place, rank in ranks.items() if rank in MOBILE}
    front = mobile.intersection(LANES)
    while front:
        mobile -= front
        front = mobile.intersection(each for place in front for each in _beside(place))
    return not mobile


def _beside(place: int) -> list[int]:
    sideways = [place + step for step in (-1, 1) if 0 <= place % SIZE + step < SIZE]
    return sideways + [place + step for step in (-SIZE, SIZE) if place + step in PLACES]
