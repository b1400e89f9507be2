"""The bids behind a move, from a report that may come from any file or program."""

from functools import lru_cache
from typing import Annotated

import msgspec

from agentchess.stratego.board import SQUARES
from agentchess.stratego.pieces import Rank

from ..generic.state.history import Turn

Square = Annotated[int, msgspec.Meta(ge=0, lt=len(SQUARES))]
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]
RANKS = {str(rank): rank for rank in Rank}


class Bid(msgspec.Struct, frozen=True):
    agent: str
    square: Square
    move: tuple[Square, Square] | None
    amount: float
    reasons: tuple[str, ...] = ()
    sight: tuple[Square, ...] = ()
    beliefs: dict[Square, dict[str, Chance]] = {}

    def chances(self, square: int) -> dict[Rank, float]:
        return {RANKS[name]: chance for name, chance in self.beliefs.get(square, {}).items() if name in RANKS}


@lru_cache(4)
def bids_of(turn: Turn) -> list[Bid]:
    """The one that won comes first."""
    try:
        return msgspec.convert(turn.report.get("bids", []), list[Bid], str_keys=True)
    except (msgspec.ValidationError, AttributeError):
        return []
