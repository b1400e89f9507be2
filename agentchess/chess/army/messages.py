"""The messages that every army uses, whatever its mind, and how a trace shows the values of chess."""

from dataclasses import dataclass
from typing import Any

import chess

from agentchess.chess.army.post import Effect, Post
from agentchess.core.actors import orders
from agentchess.core.actors.messages import Message
from agentchess.core.traces.event import plain

plain.register(chess.Move, lambda move: move.uci())
plain.register(chess.Board, lambda board: board.fen())
plain.register(chess.SquareSet, lambda squares: list(map(chess.square_name, squares)))


@dataclass(frozen=True)
class Muster(orders.Muster):
    board: chess.Board
    color: chess.Color

    def content(self) -> dict[str, Any]:
        return {"fen": self.board.fen(), "color": chess.COLOR_NAMES[self.color]}


@dataclass(frozen=True)
class MovePlayed(Message):
    """Listener to supervisor, and supervisor to every agent: a move was made, by either side."""

    phase = "update"

    move: chess.Move
    color: chess.Color
    effect: Effect

    def content(self) -> dict[str, Any]:
        return {"move": self.move.uci(), "color": chess.COLOR_NAMES[self.color]}


@dataclass(frozen=True)
class Captured(Message):
    """An agent reports its own death."""

    last_words = True

    post: Post

    def content(self) -> dict[str, Any]:
        return self.post.content()


class Roster(orders.Roster):
    def content(self) -> dict[str, Any]:
        return {"squares": {post.name: chess.square_name(post.square) for post in self.members}}


class Ranked(orders.Decided):
    """Its answer is a `Ranking`."""


@dataclass(frozen=True)
class AboutBoard(Message):
    """A question that needs only the position."""

    board: chess.Board

    def content(self) -> dict[str, Any]:
        return {"fen": self.board.fen()}
