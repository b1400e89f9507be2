"""Starts the engines of a game, and has each move when its turn comes."""

import math
import time
from collections.abc import Callable

import chess
import chess.engine
from chess.engine import Limit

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
        if mover and not mover.busy:
            mover.ask(game.board, self._limit(), self._on_move, lines)
        return game.clocks.left(game.board.turn) if game.clocks else math.inf

    def position_changed(self) -> None:
        """Whatever an engine was thinking about has left the board."""
        for thread in self.threads.values():
            thread.cancel()
        self._stepping = False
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
            player = MindPlayer(spec, self._options, setup.book, (self.game.board.copy(), color))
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
