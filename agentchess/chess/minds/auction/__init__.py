"""Goals and sealed bids, after Olsson's MARS (2005): the piece that bids most for the move makes it."""

from agentchess.chess.minds.auction.mind import Auction

__all__ = ["Auction"]
