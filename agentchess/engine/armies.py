"""The listener's side of the conversation with the supervisors, one for each colour that is played."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import chess

from agentchess.actors.coordinator import ATTEMPTS
from agentchess.actors.messages import Message, Replaced
from agentchess.actors.system import CoordinatorLost, System
from agentchess.army.messages import Decide, Leaning, MovePlayed, Muster, Ranked, Recipe, Roster
from agentchess.army.post import Post, effect_of
from agentchess.army.question import Question, Signals
from agentchess.army.ranking import Ranking
from agentchess.army.supervisor import Supervisor
from agentchess.engine.history import moves_between
from agentchess.engine.tracer import Tracer
from agentchess.errors import AgentChessError, AgentError

T = TypeVar("T")

SUPERVISORS = {chess.WHITE: "white.supervisor", chess.BLACK: "black.supervisor"}


class Armies:
    """Owns the actor system, and knows which position each army believes in."""

    signals: Signals

    def __init__(self, recipe: Recipe, actors: str, deadline: float, tracer: Tracer | None) -> None:
        self._recipe, self._actors, self._deadline, self._tracer = recipe, actors, deadline, tracer
        self._system: System | None = None
        self._abandoned = False
        self._playing: set[chess.Color] = set()
        self._known: dict[chess.Color, chess.Board] = {}
        self.rosters: dict[chess.Color, tuple[Post, ...]] = {}
        self.messages = 0
        """How many have been sent so far."""
        self.replaced: list[Replaced] = []
        """The agents that failed during the last piece of work."""

    def supervised(self, color: chess.Color, work: Callable[[], T]) -> T:
        """Does the work. If the supervisor is lost meanwhile, does it again on a new system."""
        self.replaced = []
        for attempt in range(1, ATTEMPTS + 1):
            try:
                self._start(color)
                return work()
            except CoordinatorLost as error:
                self.close()
                cause = str(error)
                self.replaced.append(replaced := Replaced(SUPERVISORS[color], cause))
                if self._tracer is not None and attempt < ATTEMPTS:
                    self._tracer.note(replaced.agent, "Replaced", replaced.phase, replaced.content())
            except BaseException:
                self._known.pop(color, None)
                raise
        raise AgentError(f"{SUPERVISORS[color]} failed {ATTEMPTS} times in a row: {cause}")

    def catch_up(self, color: chess.Color, board: chess.Board) -> None:
        """Tells the army the moves that it has missed, or musters a new one."""
        moves = moves_between(self._known[color], board) if color in self._known else None
        if moves is None:
            known = board.copy(stack=False)
            self._roll_call(color, Muster(known.copy(), color, color not in self._playing, self._recipe))
            self.messages += 2 * len(self.rosters[color])
            self._playing.add(color)
            self._known[color] = known
        for move in moves or ():
            self.announce(color, move)

    def announce(self, color: chess.Color, move: chess.Move) -> None:
        board = self._known[color]
        self.messages += 2 * len(self.rosters[color])
        self._roll_call(color, MovePlayed(move, board.turn, effect_of(board, move)))
        board.push(move)
        board.clear_stack()

    def rank(self, question: Question, progress: Callable[[Ranking], None]) -> Ranked:
        self.messages += 1
        replies = self._request(question.board.turn, Decide(question))
        while isinstance(reply := next(replies), Leaning):
            self.messages += 1
            progress(reply.ranking)
        assert isinstance(reply, Ranked)
        self.messages += reply.messages + 1
        return reply

    def new_game(self) -> None:
        self._playing.clear()
        self._known.clear()

    def abandon(self) -> None:
        """Cuts short whatever is going on, for good. This alone may be called from another thread."""
        self._abandoned = True
        if (system := self._system) is not None:
            system.abandon()
            self.signals.stop()

    def close(self) -> None:
        self.new_game()
        system, self._system = self._system, None
        if system is not None:
            system.close()

    def _start(self, color: chess.Color) -> None:
        if self._system is None and not self._abandoned:
            system = System(self._actors, self._deadline, self._tracer.record if self._tracer else None)
            self.signals = Signals(system.shared_memory(8))
            self._system = system
        if self._system is None or self._abandoned:
            raise AgentChessError("the engine was closed")
        self._system.start(SUPERVISORS[color], Supervisor)

    def _roll_call(self, color: chess.Color, message: Message) -> None:
        roster = next(self._request(color, message))
        assert isinstance(roster, Roster)
        self.rosters[color] = roster.posts
        self.messages += 2

    def _request(self, color: chess.Color, message: Message) -> Iterator[Message]:
        assert self._system is not None
        for reply in self._system.request(SUPERVISORS[color], message, starting=isinstance(message, Muster)):
            if isinstance(reply, Replaced):
                self.replaced.append(reply)
            else:
                yield reply
