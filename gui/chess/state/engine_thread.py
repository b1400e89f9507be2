"""A player on a thread of its own, so that the window never waits for it."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

import chess
from chess.engine import Limit

from agentchess import Decision

from ...toolkit.background import Workshop
from .mind_player import Player, Request
from .report import Thought

NEWS_SECONDS = 0.15
"""Progress that came faster than this could not be read."""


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
        self._reports: SimpleQueue[tuple[Request, Decision] | None] = SimpleQueue()
        workshop.run(self._narrate)
        workshop.run(self._work, failed=partial(setattr, self, "failure"))

    @property
    def busy(self) -> bool:
        return self._request is not None and self.failure is None

    def ask(
        self, board: chess.Board, limit: Limit | None, done: Callable[[Thought], object], lines: int = 1
    ) -> None:
        self.cancel()

        def answer(thought: Thought) -> None:
            if request is self._request:
                self._request = self.leaning = None
                done(thought)

        request: Request = Request(
            board.copy(), limit, lines, lambda so_far: self._reports.put((request, so_far))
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
            self._reports.put(None)
            self.player.close()

    def _narrate(self) -> None:
        """Puts the latest progress into words, so that neither the search nor a frame waits for that."""
        while report := self._reports.get():
            if self._reports.empty() and report[0] is self._request:
                self._workshop.post(
                    partial(self._lean, report[0], Thought(report[1], unfinished=True).spelled_out())
                )
                time.sleep(NEWS_SECONDS)

    def _lean(self, request: Request, thought: Thought) -> None:
        if request is self._request:
            self.leaning = thought
