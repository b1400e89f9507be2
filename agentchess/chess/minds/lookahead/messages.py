"""What is said at the auction."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import chess

from agentchess.chess.kernel.notation import Game
from agentchess.chess.minds.lookahead.bids import NO_PRICE, Bid, Rank
from agentchess.core.actors.control import Signals
from agentchess.core.actors.memory import SharedMemory
from agentchess.core.actors.messages import Message


class Lot(NamedTuple):
    """The turn that is for sale. Every call names it, so a piece that is replaced can carry on."""

    number: int
    game: Game
    moves: tuple[chess.Move, ...]
    table: SharedMemory
    """The transposition table."""
    state: SharedMemory
    """The search stack and the history tables. They take turns, so one serves all."""
    network: SharedMemory
    signals: Signals
    oversight: int
    misjudgement: int
    salt: int


@dataclass(frozen=True)
class WhatAreYouWorth(Message):
    """To each piece in turn, before the bidding: what are you worth where you stand?"""

    phase = "worth"

    lot: Lot

    def content(self) -> dict[str, Any]:
        return {}


@dataclass(frozen=True)
class Worth(Message):
    """A piece's opinion. The king's is of its square."""

    centipawns: int

    def content(self) -> dict[str, Any]:
        return {"worth": self.centipawns / 100}


@dataclass(frozen=True)
class Call(Message):
    """Supervisor to a piece: search."""

    lot: Lot
    depth: int
    nodes: int
    """The most that the answer may cost."""


@dataclass(frozen=True)
class NameYourPrice(Call):
    """To the holder: what is your move worth at this depth?"""

    phase = "price"

    held: Bid

    def content(self) -> dict[str, Any]:
        return {"depth": self.depth, "move": self.held.move.uci()}


@dataclass(frozen=True)
class CanYouOutbid(Call):
    """To each piece in turn: is any move of yours worth more than the price?"""

    phase = "bidding"

    prices: tuple[Rank, ...]
    """One for each line that is wanted. It is enough to beat the lowest."""
    held: tuple[chess.Move, ...]
    """The moves that have named those prices."""
    turn: int
    """How many pieces were asked before this one. The later, the less is expected of it."""

    def content(self) -> dict[str, Any]:
        price = min(self.prices)
        return {"depth": self.depth, "price": None if price == NO_PRICE else price[0] / 100}


@dataclass(frozen=True)
class Answer(Message):
    bids: tuple[Bid, ...]
    nodes: int
    seldepth: int
    """The most plies that any line reached."""
    finished: bool

    def content(self) -> dict[str, Any]:
        best = max(self.bids, key=lambda bid: bid.price).content() if self.bids else {}
        return best | {"nodes": self.nodes} | ({} if self.finished else {"finished": False})


@dataclass(frozen=True)
class Price(Answer):
    """The holder's bid."""


@dataclass(frozen=True)
class Outbid(Answer):
    """The moves that beat the price."""


@dataclass(frozen=True)
class Pass(Answer):
    """No move beats the price. The bid is the one that came nearest."""


@dataclass(frozen=True)
class Interrupted(Answer):
    """The time or the nodes ran out before the piece had anything to say."""


@dataclass(frozen=True)
class Hold(Message):
    """To the holder, when the bidding is over but the move is not yet wanted: tell me when it is."""

    phase = "waiting"
    on_link = False

    signals: Signals
    until_stopped: bool
    """Otherwise only until the pondering ends."""

    def content(self) -> dict[str, Any]:
        return {"until": "stop" if self.until_stopped else "ponderhit"}


@dataclass(frozen=True)
class Ready(Message):
    """The holder has waited long enough."""
