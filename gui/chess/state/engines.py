"""Starts the engines of a game, and has each move when its turn comes."""

import math
import random
import re
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import chess
import chess.engine
from chess.engine import Limit

from agentchess.chess.minds.lookahead.rated.pace import thinking_seconds

from ...toolkit.background import Background
from .engine_player import EnginePlayer
from .engine_thread import EngineThread
from .game import LoadedGame, side
from .mind_player import EngineOptions, MindPlayer
from .naming import Kind, kind_of
from .report import MoveReport
from .uci_player import UciPlayer

# An answer that came at once would be too quick to follow. No clock runs meanwhile.
DELAY = 0.2
DELAY_BETWEEN_ENGINES = 0.7
LIKE_A_PERSON = re.compile(r"\s*lookahead\s*:(.*,)?\s*(level|rating)\s*=\s*0*[1-9]")


class Answer(NamedTuple):
    """A move that is known, and waits until a person would have found it."""

    report: MoveReport
    due: float
    clock: float | None
    """What its clock is to show then."""


class Engines:
    def __init__(
        self,
        game: LoadedGame,
        options: EngineOptions,
        background: Background,
        on_move: Callable[[MoveReport], None],
    ) -> None:
        self.game = game
        self.paused = False
        self.threads: dict[chess.Color, EngineThread] = {}
        self._options, self._background, self._on_move = options, background, on_move
        self._stepping = False
        self._not_before = 0.0
        self._answer: Answer | None = None
        self._seed = random.Random(options.seed).getrandbits(31)
        for color in chess.COLORS:
            if game.setup and color not in game.humans:
                self._start(color)

    @property
    def mover(self) -> EngineThread | None:
        """The engine whose turn it is, unless it is being kept waiting."""
        going = self.game.live and (self._stepping or not self.paused)
        return self.threads.get(self.game.board.turn) if going else None

    @property
    def running(self) -> bool:
        """Whether the side to move, engine or person, is expected to move."""
        return self.mover is not None or (self.game.live and not self.paused)

    @property
    def ready(self) -> bool:
        return all(thread.ready for thread in self.threads.values())

    @property
    def failed(self) -> chess.Color | None:
        return next((color for color, thread in self.threads.items() if thread.failure), None)

    def advance(self, lines: int) -> float:
        """Starts whichever clock and engine should be running. Returns the seconds until it is next due.

        A mind that searches scores this many of its best moves.
        """
        game, mover = self.game, self.mover
        self._record_names()
        if mover and (delay := self._not_before - time.monotonic()) > 0:
            self._run_clock(None)
            return delay
        if not self.running or not self.ready or self.failed is not None:
            self._run_clock(None)
            return math.inf
        self._run_clock(game.board.turn if game.begun else None)
        if self._answer:
            return max(0, self._answer.due - time.monotonic())
        if mover and not mover.busy:
            limit = self._limit()
            done = partial(self._take_time, limit, time.monotonic()) if self._is_paced() else self._on_move
            mover.ask(game.board, limit, done, lines)
        return game.clocks.left(game.board.turn) if game.clocks else math.inf

    def deliver(self) -> None:
        """Plays a move whose time has come. If the window is late, the engine does not pay for that."""
        if self._answer and time.monotonic() >= self._answer.due:
            report, clock, self._answer = self._answer.report, self._answer.clock, None
            if self.game.clocks and clock is not None:
                self.game.clocks.set(self.game.board.turn, clock)
            self._on_move(report)

    def hold(self) -> None:
        """Stops the engines and the clocks until the next `advance`."""
        self.position_changed()
        self._run_clock(None)

    def position_changed(self) -> None:
        """Whatever an engine was thinking about has left the board."""
        for thread in self.threads.values():
            thread.cancel()
        self._stepping, self._answer = False, None
        self._not_before = time.monotonic() + (DELAY if self.game.humans else DELAY_BETWEEN_ENGINES)

    def pause(self) -> None:
        self.paused = True
        self.position_changed()

    def resume(self) -> None:
        self.paused = False
        self._wake()

    def step(self) -> None:
        """Lets the engines make one move, and pauses."""
        self.paused = self._stepping = True
        self._wake()

    def close(self) -> None:
        while self.threads:
            self.threads.popitem()[1].close()

    def _is_paced(self) -> bool:
        """A rating or a level answers at once, where the person whom it stands for would think."""
        game = self.game
        return bool(game.setup and game.humans and LIKE_A_PERSON.match(game.setup.player(game.board.turn)))

    def _take_time(self, limit: Limit | None, asked: float, report: MoveReport) -> None:
        limit, clocks, turn = limit or Limit(), self.game.clocks, self.game.board.turn
        had, increment = (
            (limit.white_clock, limit.white_inc) if turn else (limit.black_clock, limit.black_inc)
        )
        seconds = min(
            thinking_seconds(report.decision, had, increment or 0, self._seed), limit.time or math.inf
        )
        runs = clocks is not None and clocks.running == turn
        left = min(had - seconds, clocks.left(turn)) if clocks and runs and had is not None else None
        self._answer = Answer(report, asked + seconds, left)

    def _wake(self) -> None:
        self._not_before = 0
        while (color := self.failed) is not None:
            self.threads[color].close()
            self._start(color)

    def _start(self, color: chess.Color) -> None:
        assert self.game.setup is not None
        setup = self.game.setup.located()
        spec = setup.player(color)
        player: EnginePlayer
        if kind_of(spec) == Kind.UCI:
            player = UciPlayer(spec, setup.book)
        else:
            # A trace could be read while the game goes on.
            options = replace(self._options, recorder=None) if setup.rated else self._options
            player = MindPlayer(spec, options, setup.book, (self.game.board.copy(), color))
        self.threads[color] = EngineThread(player, self._background)

    def _record_names(self) -> None:
        for color, thread in self.threads.items():
            if thread.player.name:
                self.game.record.headers[side(color)] = thread.player.name

    def _run_clock(self, color: chess.Color | None) -> None:
        if self.game.clocks:
            self.game.clocks.run(color)

    def _limit(self) -> Limit | None:
        if self.game.clocks:
            return self.game.clocks.limit(self.game.board.turn)
        return Limit(time=self._options.movetime) if self._options.movetime else None
