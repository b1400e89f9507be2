"""The user's moves: whose pieces can be picked up, where a move goes, and taking it back."""

from typing import TYPE_CHECKING

import chess

from . import help_taken
from .helping import Kind
from .line import numbered
from .playing import sound_of

if TYPE_CHECKING:
    from .session import Session


class Moving:
    def __init__(self, session: "Session") -> None:
        self._session = session

    @property
    def movable(self) -> chess.Color | None:
        """Whose pieces can be picked up."""
        return self._session.line.board.turn if self._session.helping.of(Kind.WHY_NOT) else self.mover

    @property
    def mover(self) -> chess.Color | None:
        """Whose moves may be played in the position shown. It may be the side that waits, which premoves."""
        session = self._session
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

    @property
    def claiming_move(self) -> chess.Move | None:
        return self._session.game.claiming_move if self._session.awaiting_person else None

    def move(self, move: chess.Move | None) -> None:
        """In the position shown: part of the game, or a try beside it."""
        session, board = self._session, self._session.line.board
        if move is None or self.movable != board.turn or not board.is_legal(move):
            return
        session.notice = None  # It may be the refusal of the move that this one corrects.
        if session.activity:
            session.board_input.cancel()
            session.activity.move(move)
        elif session.helping.of(Kind.WHY_NOT):
            session.helping.why_not(move)
        elif session.at_present:
            session.playing.move(move)
        else:
            self.explore(move)

    def promote(self, kind: chess.PieceType) -> None:
        self.move(self._session.board_input.promote(kind))

    def explore(self, move: chess.Move) -> None:
        """Plays a move beside the game, from the position shown."""
        session = self._session
        game, board, node = session.game, session.line.board, session.line.node
        session.sound = sound_of(board, move)
        with game.edits.making(f"the move {numbered(board, move)}", node, node.parent):
            session.show(game.explore(node, move))
        session.keeping.keep()

    def take_back(self) -> None:
        session, game = self._session, self._session.game
        if not game.plies_to_take_back or session.playing.losing:
            return
        if game.live and game.takes_back_variations:
            session.keeping.keep_analysis(game)
        game.take_back()
        session.helping.dismiss()
        session.drop_review()
        session.show(game.last)
        if game.humans:
            help_taken.count(game.record, "takeback")
        else:
            session.engines.pause()
        session.playing.changed("move")
