"""What all players of chess share: a board that follows the game, and limits as python-chess has them."""

from collections.abc import Sequence
from typing import Any

import chess
import chess.engine

from agentchess.chess.referee.record import COLORS, Ply
from agentchess.core.record import Seat
from agentchess.core.referee.limits import Allowance
from agentchess.core.referee.players.player import Player, Reply, Seating


class ChessPlayer(Player):
    board: chess.Board
    """With all the moves, which a percept lacks."""

    def play(self, limit: chess.engine.Limit, deadline: float) -> Ply:
        raise NotImplementedError

    def begin(self, seating: Seating) -> None:
        self.board, self.color = seating.opening.board(), COLORS[seating.side]

    def hear(self, seat: Seat, news: Sequence[chess.Move], seconds: float) -> None:
        for move in news:
            self.board.push(move)

    def act(self, seat: Seat, percept: Any, allowance: Allowance, deadline: float) -> Reply:
        limits, clocks = allowance
        limit = chess.engine.Limit(time=limits.movetime, nodes=limits.nodes, depth=limits.depth)
        if own := clocks[seat]:
            # Engines expect two clocks, even if the opponent has none.
            white, black = (clock or own for clock in clocks)
            limit.white_clock, limit.white_inc = max(white.left, 0), white.period.increment
            limit.black_clock, limit.black_inc = max(black.left, 0), black.period.increment
            limit.remaining_moves = own.moves_to_go
        ply = self.play(limit, deadline)
        return Reply(ply.move, ply.messages, ply.report, ply.seconds)
