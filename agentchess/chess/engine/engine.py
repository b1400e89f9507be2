"""The public face of one actor system."""

import random
import time
import warnings
import weakref
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from typing import Any, Self, TypeVar

import chess
import chess.engine

from agentchess.chess.army.mind import Mind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.engine.decision import Decision
from agentchess.chess.engine.history import MOST_PLIES
from agentchess.chess.engine.listener import Listener
from agentchess.chess.engine.references import References
from agentchess.chess.engine.side import Side
from agentchess.chess.formats.fen import check_position
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.actors.control import Control
from agentchess.core.actors.learning import Learning, end_game, read_memory, remembering, write_memory
from agentchess.core.actors.messages import Erred, Replaced
from agentchess.core.actors.runtime import DEADLINE, Runtime
from agentchess.core.plugins.given import Source, as_spec
from agentchess.core.plugins.specs import Given
from agentchess.core.support.errors import InputError
from agentchess.core.support.status import say
from agentchess.core.traces.event import Event

T = TypeVar("T")


class Engine:
    """Hands out the decisions of one mind. Any thread may call it; calls are served one at a time."""

    def __init__(
        self,
        mind: Source = "classic",
        *,
        actors: str = "inline",
        seed: int | None = None,
        trace: Callable[[Event], None] | None = None,
        deadline: float = DEADLINE,
        on_status: Callable[[str], None] = say,
    ) -> None:
        """
        `mind` is `NAME`, `NAME:key=value,key=value`, a path, a class, a list of classes or a `Mind`.
        `actors` is `inline` or `processes`.
        `seed` orders equal scores. `trace` is called with every message between the actors.
        `deadline` is the seconds after which an agent is taken to have hung.
        `on_status` is told of slow set-up, such as compiling.
        """
        spec = as_spec(mind)
        if isinstance(spec, Given) and actors != "inline":
            spec.contents.seal()
        recipe = partial(MINDS.make, spec)
        self.mind = spec.strip()
        self.seed = random.SystemRandom().getrandbits(32) if seed is None else seed
        self.on_replaced: Callable[[Replaced | Erred], None] = _warn

        self._runtime = Runtime(actors, deadline, trace)
        resources = ExitStack()
        self._close = weakref.finalize(self, _close, self._runtime, resources)

        own_copy = recipe()
        if not isinstance(own_copy, Mind):
            raise InputError(f"{self.mind} is no mind for chess")
        references = resources.enter_context(closing(References(own_copy)))
        own_copy.prepare(on_status)
        self._check_board = own_copy.check_board
        if own_copy.kept_file:
            recipe = partial(_with_file, recipe, own_copy.kept_file)
        self._recipe, self._learns = recipe, isinstance(own_copy, Learning)
        self.packed_memory = b""
        """`memory` as it passes between processes."""
        self._games = 0
        self._sides = {color: Side(color, recipe, self._runtime, self._learns) for color in chess.COLORS}
        self._remind()
        self._listener = Listener(self.mind, references)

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
        self._check_board(board)
        moves = tuple(board.legal_moves)
        if root_moves is not None and moves:
            wanted = set(root_moves)
            if not (moves := tuple(move for move in moves if move in wanted)):
                raise InputError("none of the moves to choose from is legal")
        history = board.copy(stack=max(board.halfmove_clock, MOST_PLIES))
        control, side = control or Control(), self._sides[board.turn]

        def ask() -> Question:
            return Question(history, moves, limit, max(1, lines), self.seed, began, self._runtime.signals)

        try:
            return self._run(side, partial(self._listener.decide, side, history, ask, control, on_progress))
        except KeyboardInterrupt:
            control.stop()
            raise

    def muster(self, board: chess.Board, color: chess.Color | None = None) -> None:
        """Gets one side's agents ready, by default the side to move's, so that no clock pays for that."""
        check_position(board)
        side = self._sides[board.turn if color is None else color]
        self._run(side, partial(side.catch_up, board.copy()))

    def roster(self, color: chess.Color) -> tuple[Post, ...]:
        """One side's living agents, where they last said they stood."""
        return self._sides[color].roster or ()

    def new_game(self) -> None:
        """Makes the agents forget all that they have learned, but for what `end_game` has kept."""
        self._remind()
        for side in self._sides.values():
            side.new_game()

    def end_game(self, reward: float, color: chess.Color) -> None:
        """Calls the hook of that name of one side's agents. Their next decision is of a new game."""
        if self._learns:
            side = self._sides[color]
            self.packed_memory = end_game(side, reward, self.packed_memory)
            failures: list[Replaced | Erred] = [*side.replaced, *side.erred]
            for each in failures:
                self.on_replaced(each)
        self._remind()
        self._sides[color].roster = None

    @property
    def memory(self) -> dict[Any, Any]:
        """A copy of what the agents have learned. Set it, and the next game starts from that."""
        return read_memory(self.packed_memory)

    @memory.setter
    def memory(self, memory: dict[Any, Any]) -> None:
        self.packed_memory = write_memory(memory)
        self._remind()

    def close(self) -> None:
        """Stops the agents, even in mid-decision."""
        self._close()

    def _remind(self) -> None:
        """The armies that are mustered from now on start from the memory as it is."""
        self._games += 1
        for side in self._sides.values() if self._learns else ():
            side.recipe = partial(remembering, self._recipe, self.packed_memory, self._games)

    def _run(self, side: Side, work: Callable[[], T]) -> T:
        result, replaced = side.supervised(lambda: (work(), side.replaced))
        for each in replaced:
            self.on_replaced(each)
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _with_file(recipe: Callable[[], Mind], kept_file: bytes) -> Mind:
    mind = recipe()
    mind.kept_file = kept_file
    return mind


def _warn(failure: Replaced | Erred) -> None:
    what = "was replaced, and goes on without its memory" if isinstance(failure, Replaced) else "failed"
    words = f"{failure.agent} {what}: {failure.cause}"
    warnings.warn(words, RuntimeWarning, stacklevel=4)


def _close(runtime: Runtime, resources: ExitStack) -> None:
    with resources:
        runtime.close()
