"""Whose moves the user may make in the position shown."""

from typing import TYPE_CHECKING

import chess

if TYPE_CHECKING:
    from .session import Session


def mover(session: "Session") -> chess.Color | None:
    """It may be the side that is waiting, which then premoves."""
    game, turn = session.game, session.line.board.turn
    if session.playing.losing:
        return None
    if session.at_present:
        return turn if turn in game.humans else next(iter(game.humans), None)
    if session.activity:
        return session.activity.movable
    if session.unaided:
        return None
    if game.setup and not game.board.move_stack:
        return None  # PGN has no variation without a move of the game to stand beside.
    if game.watched and not game.ending and session.line.node is game.last:
        return None
    return turn if not game.live or session.analyzing else None
