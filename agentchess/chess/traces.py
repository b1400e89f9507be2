"""Chess's traces: the legend by which they are read, and a game played for its messages."""

from collections.abc import Iterable, Iterator

import chess
import chess.engine

from agentchess.chess.endings import Ending, ending
from agentchess.chess.engine import Engine
from agentchess.core.support.errors import AgentError
from agentchess.core.traces.event import Event
from agentchess.core.traces.text import Legend

LEGEND = Legend(
    captions={
        "muster": "each piece gets an agent, and learns where it stands",
        "update": "every agent hears the move, and says where it stands or that it is captured",
        "request": "the listener asks the supervisor for a ranking",
        "moves": "each piece lists its own moves",
        "opinions": "each piece gives its opinion of the position after each move",
        "news": "each piece reports what all should know",
        "desires": "each piece perceives its surroundings, and its rules fire",
        "calls": "targets announce their worth, and pieces in danger call for help",
        "bids": "each piece makes a sealed bid",
        "award": "the highest bidder wins the turn",
        "worth": "each piece says what it is worth where it stands",
        "price": "the holder searches its move, and names the price",
        "bidding": "the other pieces search their own moves, and try to outbid",
        "supervision": "an agent has failed, and a new actor takes its place",
        "progress": "the supervisor shows the ranking so far",
        "choice": "the supervisor hands over the ranking, and the first legal move is played",
    },
    essentials={"Decision": ("move", "mind", "fen")},
    name_width=len("white.supervisor"),
)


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
