"""The thread that does the slow work, so that commands are still read meanwhile."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple

import chess

from agentchess.chess.engine import Decision, Engine
from agentchess.chess.engine.wdl import WdlModel
from agentchess.chess.uci.parsing import Go
from agentchess.chess.uci.replies import NO_MOVE, best_move, cause_of, info_lines, remark
from agentchess.core.actors.control import Control
from agentchess.core.support.errors import AgentChessError

WIND_UP_SECONDS = 10.0


class Choice(NamedTuple):
    """What an engine is made from."""

    mind: str
    actors: str
    seed: int
    revision: int = 0


@dataclass
class Search:
    """One `go`, which is owed exactly one `bestmove`."""

    go: Go
    board: chess.Board | None
    """None after a bad position."""
    lines: int
    overhead: float
    model: WdlModel | None
    asked: float = field(default_factory=time.monotonic)
    answered: bool = False

    def __post_init__(self) -> None:
        self.control = Control(pondering=self.go.ponder)
        self.released = threading.Event()
        """The answer to `go infinite` or `go ponder` has to wait for this, however soon it is known."""
        if not (self.go.infinite or self.go.ponder):
            self.released.set()

    def stop(self) -> None:
        self.control.stop()
        self.released.set()

    def ponderhit(self) -> None:
        self.control.ponderhit()
        if not self.go.infinite:
            self.released.set()


class SearchThread:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say = say
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._engine: Engine | None = None
        self._choice: Choice | None = None
        self._mustered = False
        self._searching = False
        self._compiling = False
        self._thread = threading.Thread(target=self._work, name="agentchess uci", daemon=True)
        self._thread.start()

    def get_ready(self, choice: Choice) -> None:
        self._jobs.put(partial(self._get_ready, choice))

    def new_game(self) -> None:
        self._jobs.put(self._new_game)

    def search(self, choice: Choice, search: Search) -> None:
        self._jobs.put(partial(self._search, choice, search))

    def wait(self, seconds: float) -> None:
        """Waits for all jobs, but for no more than this many seconds of searching."""
        done = threading.Event()
        self._jobs.put(done.set)
        while seconds > 0 and self._thread.is_alive() and not done.wait(0.05):
            seconds -= 0.05 * self._searching

    def wind_up(self) -> None:
        """Lets stopped searches answer, unless they would have to wait for the compiler."""
        done, deadline = threading.Event(), time.monotonic() + WIND_UP_SECONDS
        self._jobs.put(done.set)
        while not (self._compiling or done.wait(0.01)) and time.monotonic() < deadline:
            pass

    def close(self) -> None:
        self._jobs.put(None)
        if self._engine is not None:
            self._engine.close()

    def _work(self) -> None:
        for job in iter(self._jobs.get, None):
            job()

    def _engine_for(self, choice: Choice) -> Engine:
        if self._engine is None or choice != self._choice:
            if self._engine is not None:
                self._engine.close()
            self._engine, self._choice, self._mustered = None, choice, False
            mind, actors, seed, _ = choice
            try:
                self._engine = Engine(mind, actors=actors, seed=seed, on_status=self._on_slow_start)
            finally:
                self._compiling = False
        return self._engine

    def _on_slow_start(self, status: str) -> None:
        self._remark(status)
        self._compiling = True

    def _get_ready(self, choice: Choice) -> None:
        try:
            engine = self._engine_for(choice)
            # Nobody says which side we will play, and the first move must not pay for the muster.
            for color in () if self._mustered else chess.COLORS:
                engine.muster(chess.Board(), color)
            self._mustered = True
        except Exception as error:
            self._remark(f"error: {cause_of(error)}")
        self._say("readyok")

    def _new_game(self) -> None:
        if self._engine is not None:
            self._engine.new_game()
        self._mustered = False

    def _search(self, choice: Choice, search: Search) -> None:
        answer = NO_MOVE
        try:
            if search.board is None:
                raise AgentChessError("there is no position to search, as the last one was bad")
            answer = best_move(self._decide(self._engine_for(choice), search.board, search))
        except Exception as error:
            self._remark(f"error: {cause_of(error)}")
        finally:
            self._searching = False
            search.released.wait()
            search.answered = True
            self._say(answer)

    def _decide(self, engine: Engine, board: chess.Board, search: Search) -> Decision:
        root_moves = search.go.root_moves(board)
        if search.go.searchmoves and not root_moves:
            self._remark("none of the searchmoves is legal, so all moves are searched")

        def inform(decision: Decision) -> None:
            self._say("\n".join(info_lines(decision, search.lines, search.model)))

        self._mustered = self._searching = True
        decision = engine.decide(
            board,
            search.go.limit(search.overhead + time.monotonic() - search.asked),
            root_moves=root_moves or None,
            lines=search.lines,
            control=search.control,
            on_progress=lambda leaning: inform(leaning) if leaning.move else None,
        )
        inform(decision)
        return decision

    def _remark(self, text: str) -> None:
        self._say(remark(text))
