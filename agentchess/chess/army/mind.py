"""The two halves of a chess mind: what the supervisor asks, and how a piece answers."""

from collections.abc import Iterable
from dataclasses import dataclass

import chess

from agentchess.chess.army.messages import MovePlayed
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking
from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, Members, TeamMind, option
from agentchess.core.actors.rounds import Round, Rounds


class Army(Members[Post]):
    """The supervisor's view of its pieces. Yield a round to get the replies, as a dict by `Post`."""

    @property
    def pieces(self) -> list[Post]:
        """The living pieces, in the order of their squares."""
        return self.living

    def ask(
        self,
        message: Message,
        pieces: Iterable[Post] | None = None,
        *,
        seconds: float = 0.0,
        partial: bool = False,
    ) -> Round:
        """One question for all pieces, or for those given. `seconds` allows for an answer that takes long.

        A `partial` round goes on without the replies that an imperfect link loses.
        """
        questions = dict.fromkeys(self.living if pieces is None else pieces, message)
        return self.ask_each(questions, seconds=seconds, partial=partial)

    def report(self, ranking: Ranking) -> None:
        """Shows the listener the ranking so far."""
        self._report(ranking)


class PieceMind(MemberMind[Post]):
    """The piece's half. One lives in each agent for as long as the agent does, so it can remember."""

    def hear(self, played: MovePlayed) -> None:
        """Called after each move of either side that the piece survives."""


@dataclass
class Mind(TeamMind):
    """The supervisor's half: a dataclass whose fields are its options."""

    book: str = option("", "an opening book: builtin, or the path of a Polyglot file")
    syzygy: str = option("", "a folder of Syzygy endgame tables")

    kept_file = b""
    """A file as `prepare` read it. The engine gives it to every copy, so that all its games use the same."""

    def check_board(self, board: chess.Board) -> None:
        """Refuses, with `InputError`, a legal position that this mind cannot play."""

    def recruit(self, me: Post) -> PieceMind:
        """Makes the mind of one piece, inside that piece's actor."""
        raise NotImplementedError

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        """Asks the pieces, round by round, and returns the ranking."""
        raise NotImplementedError
