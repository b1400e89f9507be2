"""A player on a thread of its own, so that the window never waits for it."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

import chess
from chess.engine import Limit

from agentchess import Decision

from .players import Player, Request
from .thought import Thought
from .workshop import Workshop


class Thinker:
    """Answers the latest question alone. All its fields belong to the window's thread."""

    def __init__(self, player: Player, workshop: Workshop) -> None:
        self.player = player
        self.ready = False
        self.status = ""
        """What it is busy with while it is not ready."""
        self.began = time.monotonic()
        self.failure: str | None = None
        self.leaning: Thought | None = None
        self._workshop = workshop
        self._request: Request | None = None
        self._requests: SimpleQueue[tuple[Request, Callable[[Thought], object]] | None] = SimpleQueue()
        workshop.run(self._work, failed=partial(setattr, self, "failure"))

    @property
    def busy(self) -> bool:
        return self._request is not None and self.failure is None

    def ask(
        self, board: chess.Board, limit: Limit | None, done: Callable[[Thought], object], lines: int = 1
    ) -> None:
        self.cancel()

        def lean(decision: Decision) -> None:
            if request is self._request:
                self.leaning = Thought(decision, unfinished=True)

        def answer(thought: Thought) -> None:
            if request is self._request:
                self._request = self.leaning = None
                done(thought)

        request = Request(
            board.copy(), limit, lines, lambda so_far: self._workshop.post(lambda: lean(so_far))
        )
        self._request = request
        self._requests.put((request, answer))

    def cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
        self._request = self.leaning = None

    def close(self) -> None:
        self.cancel()
        self._requests.put(None)
        self._workshop.run(self.player.interrupt, must_finish=True)

    def _work(self) -> None:
        post = self._workshop.post
        try:
            self.player.start(lambda line: post(partial(setattr, self, "status", line)))
            post(partial(setattr, self, "ready", True))
            for request, answer in iter(self._requests.get, None):
                if not request.cancelled:
                    post(partial(answer, self.player.think(request)))
        finally:
            self.player.close()
