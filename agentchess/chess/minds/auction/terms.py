"""The terms of the auction: every number that the mediator and the bidders use."""

from dataclasses import dataclass
from functools import cached_property

import chess

from agentchess.chess.army.mind import Mind
from agentchess.core.actors.mind import option

MOST = 1_000_000


def amount(default: float, help: str) -> float:
    return option(default, help, low=0, high=MOST)


def share(default: float, help: str) -> float:
    return option(default, help, low=0, high=1)


@dataclass
class Terms(Mind):
    # Bidding
    offence: float = amount(1.0, "multiplies offensive bids")
    defence: float = amount(1.0, "multiplies defensive bids")
    threshold: float = share(0.1, "a goal whose chance is under this gets no bid")
    goal_length: int = option(4, "the most moves in a route", low=1, high=8)
    loyalty: float = amount(1.2, "multiplies the bid for a goal that the piece has kept")
    help: bool = option(True, "whether pieces answer the calls of others, or only save themselves")
    alarm: float = amount(0.5, "the least loss about which a piece calls for help")

    # Chances and risks
    piece_stays: float = share(0.2, "the chance that a piece is still there a move later")
    pawn_stays: float = share(0.5, "the chance that a pawn is still there a move later")
    way_stays: float = share(0.7, "the chance that the way to a square is still open a move later")
    contested: float = share(0.7, "the chance of getting past a square that both sides attack")
    caution: float = amount(1.0, "multiplies what a move puts at risk")
    caution_ahead: float = amount(0.9, "the same when ahead in material; under 1, pieces seek trades")

    # What the targets are worth, in pawns
    pawn: float = amount(1.0, "the worth of a pawn")
    knight: float = amount(3.0, "the worth of a knight")
    bishop: float = amount(3.0, "the worth of a bishop")
    rook: float = amount(5.0, "the worth of a rook")
    queen: float = amount(9.0, "the worth of a queen")
    king: float = amount(30.0, "the worth of the king's call, when in check or threatened with mate")
    mate: float = amount(1000.0, "the worth of checkmate")
    runner: float = amount(3.0, "the added worth of an enemy pawn that is about to promote")
    runner_fade: float = share(0.3, "the share of that left for each rank further back")
    promotion: float = amount(1.0, "multiplies the worth of a promotion square: the new piece less the pawn")
    siege: float = amount(0.05, "the worth of attacking a square next to the enemy king")
    siege_fade: float = share(0.7, "the share of that left for each step further from the king")
    shelter: float = amount(0.5, "the worth of castling")

    # Finishing the game
    hunt: float = amount(6.0, "the king is hunted when its pieces, pawns aside, are worth no more than this")
    confine: float = amount(1.0, "in the hunt, the worth of all the room that the enemy king has")
    march: float = amount(0.2, "in the hunt, the worth of each step of the king towards the other")
    draw: float = amount(0.5, "the share of a lead in material that is put at risk by a repetition")

    @cached_property
    def values(self) -> dict[chess.PieceType, float]:
        return {kind: getattr(self, chess.piece_name(kind)) for kind in chess.PIECE_TYPES}
