"""A player on a thread of its own, so that the window never waits for it."""

import time
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

import chess
from chess.engine import Limit

from agentchess import Decision

from ...toolkit.background import Background
from .engine_player import EnginePlayer, Request
from .report import MoveReport

PROGRESS_SECONDS = 0.15
"""Progress that came faster than this could not be read."""


class EngineThread:
    """Answers the latest question alone. All its fields belong to the window's thread."""

    def __init__(self, player: EnginePlayer, background: Background) -> None:
        self.player = player
        self.ready = False
        self.status = ""
        """What it is busy with while it is not ready."""
        self.began = time.monotonic()
        self.failure: str | None = None
        self.progress: MoveReport | None = None
        self._background = background
        self._request: Request | None = None
        self._requests: SimpleQueue[tuple[Request, Callable[[MoveReport], object]] | None] = SimpleQueue()
        self._updates: SimpleQueue[tuple[Request, Decision] | None] = SimpleQueue()
        background.run(self._explain_progress)
        background.run(self._work, failed=partial(setattr, self, "failure"))

    @property
    def busy(self) -> bool:
        return self._request is not None and self.failure is None

    def ask(
        self, board: chess.Board, limit: Limit | None, done: Callable[[MoveReport], object], lines: int = 1
    ) -> None:
        self.cancel()

        def answer(report: MoveReport) -> None:
            if request is self._request:
                self._request = self.progress = None
                done(report)

        request: Request = Request(
            board.copy(), limit, lines, lambda so_far: self._updates.put((request, so_far))
        )
        self._request = request
        self._requests.put((request, answer))

    def cancel(self) -> None:
        if self._request is not None:
            self._request.cancel()
        self._request = self.progress = None

    def close(self) -> None:
        self.cancel()
        self._requests.put(None)
        self._background.run(self.player.interrupt, must_finish=True)

    def _work(self) -> None:
        post = self._background.post
        try:
            self.player.start(lambda line: post(partial(setattr, self, "status", line)))
            post(partial(setattr, self, "ready", True))
            for request, answer in iter(self._requests.get, None):
                if not request.cancelled:
                    post(partial(answer, self.player.think(request)))
        finally:
            self._updates.put(None)
            self.player.close()

    def _explain_progress(self) -> None:
        """Puts the latest progress into words, so that neither the search nor a frame waits for that."""
        while update := self._updates.get():
            request, decision = update
            if self._updates.empty() and request is self._request:
                report = MoveReport(decision, unfinished=True).explained()
                self._background.post(partial(self._show_progress, request, report))
                time.sleep(PROGRESS_SECONDS)

    def _show_progress(self, request: Request, report: MoveReport) -> None:
        if request is self._request:
            self.progress = report
