"""The messages that every army uses, whatever its mind: births, moves, deaths and decisions."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import chess

from agentchess.actors.messages import Message
from agentchess.army.post import Effect, Post
from agentchess.army.question import Question
from agentchess.army.ranking import Ranking

if TYPE_CHECKING:
    from agentchess.army.mind import Mind

Recipe = Callable[[], "Mind"]
"""Makes a mind. Each actor makes its own, so that nothing is shared by accident when they run inline."""


@dataclass(frozen=True)
class Muster(Message):
    """Listener to supervisor: have an agent for each piece of this colour."""

    phase = "muster"

    board: chess.Board
    color: chess.Color
    new_game: bool
    recipe: Recipe = field(repr=False)

    def content(self) -> dict[str, Any]:
        return {"fen": self.board.fen(), "color": chess.COLOR_NAMES[self.color]}


@dataclass(frozen=True)
class Enlist(Message):
    """Supervisor to a new agent: this is who you are."""

    phase = "muster"

    post: Post
    recipe: Recipe = field(repr=False)

    def content(self) -> dict[str, Any]:
        return _whereabouts(self.post)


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
class Standing(Message):
    """An agent says where it stands."""

    post: Post

    def content(self) -> dict[str, Any]:
        return _whereabouts(self.post)


@dataclass(frozen=True)
class Captured(Message):
    """An agent reports its own death."""

    last_words = True

    post: Post

    def content(self) -> dict[str, Any]:
        return _whereabouts(self.post)


@dataclass(frozen=True)
class Roster(Message):
    """Supervisor to listener: these agents are alive, by their own account."""

    posts: tuple[Post, ...]

    def content(self) -> dict[str, Any]:
        return {"squares": {post.name: chess.square_name(post.square) for post in self.posts}}


@dataclass(frozen=True)
class Decide(Message):
    """Listener to supervisor: rank the moves."""

    phase = "request"

    question: Question

    def content(self) -> dict[str, Any]:
        limit = vars(self.question.limit) if self.question.limit else {}
        return {"fen": self.question.board.fen()} | {k: v for k, v in limit.items() if v is not None}


@dataclass(frozen=True)
class Leaning(Message):
    """Supervisor to listener: the ranking so far."""

    phase = "progress"

    ranking: Ranking

    def content(self) -> dict[str, Any]:
        return self.ranking.content()


@dataclass(frozen=True)
class Ranked(Message):
    """Supervisor to listener: the final ranking, and what it cost."""

    phase = "choice"

    ranking: Ranking
    phases: dict[str, float]
    messages: int

    def content(self) -> dict[str, Any]:
        return self.ranking.content()


def _whereabouts(post: Post) -> dict[str, Any]:
    return {"kind": chess.piece_name(post.kind), "square": chess.square_name(post.square)}
