"""The round that most minds begin with: each piece lists its own moves."""

from dataclasses import dataclass

import chess

from agentchess.chess.army.messages import AboutBoard
from agentchess.chess.army.post import Post
from agentchess.core.actors.messages import Message


@dataclass(frozen=True)
class ListMoves(AboutBoard):
    phase = "moves"


@dataclass(frozen=True)
class Offer(Message):
    moves: tuple[chess.Move, ...]


def offer(me: Post, board: chess.Board) -> Offer:
    """What this piece's way of moving allows, even if it exposes the king. The king offers castling."""
    return Offer(tuple(board.generate_pseudo_legal_moves(chess.BB_SQUARES[me.square])))


def moves_in(offers: dict[Post, Offer]) -> list[chess.Move]:
    return [move for offer in offers.values() for move in offer.moves]
