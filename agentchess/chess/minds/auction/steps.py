"""A piece looks closely at each move that it could make now. The rest of a route is only sketched."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

import chess

from agentchess.chess.army.post import effect_of
from agentchess.chess.minds.auction.danger import attack_map, can_mate, loss_at, room
from agentchess.chess.minds.auction.market import Market, placement
from agentchess.chess.minds.auction.terms import Terms

Calls = Mapping[chess.Square, float]
"""What each piece in danger stands to lose."""


class Step(NamedTuple):
    move: chess.Move
    square: chess.Square
    """Where the piece arrives."""
    mates: bool = False
    captured: chess.Square | None = None
    gain: float = 0.0
    """The worth of what it captures, and of a promotion."""
    risk: float = 0.0
    """The most that it newly gives the enemy: the mover, a piece left unguarded, a mate or a draw."""
    relief: Calls = MappingProxyType({})
    """How much less each of the callers would stand to lose."""
    squeeze: float = 0.0
    """The share of the hunted king's room that it takes away; negative if it gives room."""


def examine(board: chess.Board, move: chess.Move, market: Market, calls: Calls, terms: Terms) -> Step:
    """Tries a legal move on `board`, and takes it back."""
    effect = effect_of(board, move)
    square, _ = effect.steps[move.from_square]
    gain = 0.0 if effect.captured is None else market.pieces[effect.captured]
    if move.promotion:
        gain += market.promotions[move.promotion]
    board.push(move)
    try:
        stuck = not any(board.generate_legal_moves())
        if stuck and board.is_check():
            return Step(move, square, True)
        if stuck or board.is_insufficient_material():
            # A draw gives away the whole lead, and all that was captured on the way to it.
            return Step(move, square, False, effect.captured, gain, max(0.0, market.lead + gain))
        risk, relief = _consequences(board, move, market, calls, terms)
        squeeze = 0.0
        if market.room is not None and effect.captured is None:
            left = room(board, board.turn)
            squeeze = (market.room - left) / max(market.room, left)
        return Step(move, square, False, effect.captured, gain, risk, relief, squeeze)
    finally:
        board.pop()


def _consequences(
    after: chess.Board, move: chess.Move, market: Market, calls: Calls, terms: Terms
) -> tuple[float, Calls]:
    if can_mate(after):
        return terms.king + max(terms.values.values()), {}
    attacked = attack_map(after, after.turn) & after.occupied_co[not after.turn]
    losses = {square: loss_at(after, square, terms.values) for square in chess.scan_forward(attacked)}
    risk = max((loss - calls.get(square, 0.0) for square, loss in losses.items()), default=0.0)
    if placement(after) in market.seen:
        risk = max(risk, terms.draw * market.lead)
    relief = {
        square: loss - left for square, loss in calls.items() if (left := losses.get(square, 0.0)) < loss
    }
    caution = terms.caution_ahead if market.lead > 0 else terms.caution
    return caution * max(0.0, risk), relief
