"""A chess mind as a player."""

from collections.abc import Callable

import chess.engine

from agentchess.chess.engine import Engine
from agentchess.chess.referee.player import ChessPlayer
from agentchess.chess.referee.record import Ply
from agentchess.core.record import Outcome
from agentchess.core.referee.limits import Limits
from agentchess.core.referee.players.player import Seating


class EnginePlayer(ChessPlayer):
    _engine: Engine
    _side: int | None = None

    def check(self, limits: Limits, notify: Callable[[str], None]) -> list[str]:
        self._engine = Engine(
            self.entrant.target, actors=self.entrant.actors, trace=self.trace, on_status=notify
        )
        self._engine.on_replaced = self.slip
        return []

    def begin(self, seating: Seating) -> None:
        super().begin(seating)
        self._engine.seed = seating.seed
        self._engine.packed_memory, self._side = seating.memory or b"", seating.side
        self._engine.new_game()
        self._engine.muster(self.board, self.color)

    def play(self, limit: chess.engine.Limit, deadline: float) -> Ply:
        decision = self._engine.decide(self.board, None if limit == chess.engine.Limit() else limit)
        choice = decision.choice
        assert choice is not None
        # A user's mind may give its numbers in any type.
        mate, depth = (None if number is None else int(number) for number in (choice.mate, choice.depth))
        centipawns = round(100 * float(choice.score)) if mate is None and abs(choice.score) < 1e6 else None
        return Ply(choice.move.uci(), 0.0, None, centipawns, mate, depth, decision.messages)

    def end(self, outcome: Outcome) -> None:
        if self._side is None:  # It could not begin.
            return
        self._engine.end_game(outcome.points(self._side), self.color)
        self.memory = self._engine.packed_memory

    def close(self) -> None:
        if hasattr(self, "_engine"):
            self._engine.close()
