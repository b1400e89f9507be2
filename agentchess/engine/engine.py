"""The public face of one actor system."""

import copy
import random
import sys
import time
import warnings
import weakref
from collections.abc import Callable, Iterable
from functools import partial
from typing import Self, TypeVar

import chess
import chess.engine

from agentchess.actors.system import KINDS
from agentchess.actors.thread import OwnerThread
from agentchess.army.mind import Mind
from agentchess.army.post import Post
from agentchess.army.question import Question
from agentchess.engine.armies import Armies
from agentchess.engine.control import Control
from agentchess.engine.decision import Decision
from agentchess.engine.history import MOST_PLIES
from agentchess.engine.listener import Listener
from agentchess.engine.references import References
from agentchess.engine.tracer import Tracer
from agentchess.errors import AgentChessError, InputError
from agentchess.formats.fen import check_position
from agentchess.minds.catalogue import make_mind
from agentchess.minds.options import suggestion
from agentchess.traces.event import Event

T = TypeVar("T")


def _print_status(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


class Engine:
    """Hands out the decisions of one mind. Any thread may call it; calls are served one at a time."""

    def __init__(
        self,
        mind: str | Mind = "classic",
        *,
        actors: str = "inline",
        seed: int | None = None,
        trace: Callable[[Event], None] | None = None,
        deadline: float = 10.0,
        on_status: Callable[[str], None] = _print_status,
    ) -> None:
        """
        `mind` is `NAME`, `NAME:key=value,key=value`, or a `Mind`. `actors` is `inline` or `processes`.
        `seed` orders equal scores. `trace` is called with every message between the actors.
        `deadline` is the seconds after which an agent in another process is taken to have hung.
        `on_status` is told of slow set-up, such as compiling.
        """
        if actors not in KINDS:
            raise InputError(f"actors cannot be {actors!r}; {suggestion(actors, KINDS)}")
        if not 0 < deadline < 1e9:
            raise InputError(f"the deadline must be a positive number of seconds, not {deadline}")
        recipe = partial(make_mind, mind) if isinstance(mind, str) else partial(copy.deepcopy, mind)
        self.mind = mind.strip() if isinstance(mind, str) else type(mind).__name__.lower()
        self.seed = random.SystemRandom().getrandbits(32) if seed is None else seed

        own_copy = recipe()
        references = References(own_copy)
        own_copy.prepare(on_status)

        tracer = None if trace is None else Tracer(trace)
        self._armies = Armies(recipe, actors, deadline, tracer)
        self._listener = Listener(self.mind, self._armies, references, tracer)
        self._thread = OwnerThread()
        self._close = weakref.finalize(self, _close, self._thread, self._armies, references)

    def decide(
        self,
        board: chess.Board,
        limit: chess.engine.Limit | None = None,
        *,
        root_moves: Iterable[chess.Move] | None = None,
        lines: int = 1,
        control: Control | None = None,
        on_progress: Callable[[Decision], None] | None = None,
    ) -> Decision:
        """Decides for the side to move, and tells the agents that their move is played. `board` is unchanged.

        With no `limit` the mind chooses its effort; with an empty one it thinks until `control` stops it.
        `root_moves` narrows the choice. `lines` asks for that many exact scores.
        `on_progress` is called, on the engine's thread, with what a searching mind would play so far.
        """
        began = time.monotonic()
        check_position(board)
        moves = tuple(board.legal_moves)
        if root_moves is not None and moves:
            wanted = set(root_moves)
            if not (moves := tuple(move for move in moves if move in wanted)):
                raise InputError("none of the moves to choose from is legal")
        history = board.copy(stack=max(board.halfmove_clock, MOST_PLIES))
        control = control or Control()

        def ask() -> Question:
            return Question(history, moves, limit, max(1, lines), self.seed, began, self._armies.signals)

        try:
            return self._run(board.turn, partial(self._listener.decide, history, ask, control, on_progress))
        except KeyboardInterrupt:
            control.stop()
            raise

    def muster(self, board: chess.Board, color: chess.Color | None = None) -> None:
        """Gets one side's agents ready, by default the side to move's, so that no clock pays for that."""
        check_position(board)
        side = board.turn if color is None else color
        self._run(side, partial(self._armies.catch_up, side, board.copy()))

    def roster(self, color: chess.Color) -> tuple[Post, ...]:
        """One side's living agents, where they last said they stood."""
        return self._armies.rosters.get(color, ())

    def new_game(self) -> None:
        """Makes the agents forget all that they have learned."""
        self._call(self._armies.new_game)

    def close(self) -> None:
        """Stops the agents, even in mid-decision."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _run(self, color: chess.Color, work: Callable[[], T]) -> T:
        result, replaced = self._call(lambda: (self._armies.supervised(color, work), self._armies.replaced))
        for each in replaced:
            words = f"{each.agent} was replaced, and goes on without its memory: {each.cause}"
            warnings.warn(words, RuntimeWarning, stacklevel=3)
        return result

    def _call(self, job: Callable[[], T]) -> T:
        if not self._close.alive:
            raise AgentChessError("the engine was closed")
        return self._thread.call(job)


def _close(thread: OwnerThread, armies: Armies, references: References) -> None:
    def stop() -> None:
        armies.close()
        references.close()

    armies.abandon()
    thread.finish(stop, seconds=3)
