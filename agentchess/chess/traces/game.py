"""A game played for its messages."""

from collections.abc import Iterable, Iterator

import chess
import chess.engine

from agentchess.chess.endings import Ending, ending
from agentchess.chess.engine import Engine
from agentchess.core.support.errors import AgentError
from agentchess.core.traces.event import Event


class TracedGame:
    """A mind plays both sides."""

    def __init__(self, mind: str, board: chess.Board, *, actors: str = "inline", seed: int = 0) -> None:
        self.board = board.copy()
        self.ending: Ending | None = None
        self.failure: AgentError | None = None
        """It ends the game but not the trace, which is where one looks for its cause."""
        self._heard: list[Event] = []
        self._engine = Engine(mind, actors=actors, seed=seed, trace=self._heard.append)

    def play(self, plies: Iterable[int], limit: chess.engine.Limit | None = None) -> Iterator[Event]:
        """The messages of these plies, or of as many as the game lasts."""
        for _ in plies:
            try:
                move = self._engine.decide(self.board, limit).move
            except AgentError as error:
                move, self.failure = None, error
            yield from self._heard
            self._heard.clear()
            if move is None:
                return
            self.board.push(move)
            self.ending = ending(self.board)
            if self.ending:
                return

    def close(self) -> None:
        self._engine.close()
