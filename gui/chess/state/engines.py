"""Seats the engines of a game, and has each move when its turn comes."""

import math
import time
from collections.abc import Callable

import chess
import chess.engine
from chess.engine import Limit

from agentchess.chess.values import material_lead

from ...toolkit.background import Background
from .engine_thread import EngineThread
from .game import LoadedGame, side
from .mind_player import EngineOptions, EnginePlayer, MindPlayer
from .report import MoveReport
from .setup import HUMAN
from .uci_player import UCI, UciPlayer

# An answer that came at once would be too quick to follow. No clock runs meanwhile.
DELAY = 0.2
DELAY_BETWEEN_ENGINES = 0.7

LEVEL = 0.3
"""A lead of fewer pawns than this is none to speak of."""
LONG_GAME = 60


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
        self.seats: dict[chess.Color, EngineThread] = {}
        self._options, self._background, self._on_move = options, background, on_move
        self._stepping = False
        self._not_before = 0.0
        for color in chess.COLORS:
            if game.setup and game.setup.player(color) != HUMAN:
                self.seat(color)

    def seat(self, color: chess.Color) -> None:
        """Starts a side's engine, in the place of any that it has."""
        assert self.game.setup is not None
        setup = self.game.setup.located()
        spec = setup.player(color)
        player: EnginePlayer
        if spec.startswith(UCI):
            player = UciPlayer(spec, setup.book)
        else:
            player = MindPlayer(spec, self._options, setup.book, (self.game.board.copy(), color))
        if color in self.seats:
            self.seats[color].close()
        self.seats[color] = EngineThread(player, self._background)

    @property
    def mover(self) -> EngineThread | None:
        """The engine whose turn it is, unless it is being kept waiting."""
        going = self.game.live and (self._stepping or not self.paused)
        return self.seats.get(self.game.board.turn) if going else None

    @property
    def failed(self) -> chess.Color | None:
        return next((color for color, seat in self.seats.items() if seat.failure), None)

    def advance(self, lines: int) -> float:
        """Starts whichever clock and engine should be running. Returns the seconds until it is next due.

        A mind that searches scores this many of its best moves.
        """
        game, mover = self.game, self.mover
        for color, seat in self.seats.items():
            if seat.player.name:
                game.record.headers[side(color)] = seat.player.name
        ready = all(seat.ready and not seat.failure for seat in self.seats.values())
        wait = self._not_before - time.monotonic() if mover else 0
        going = game.live and ready and wait <= 0 and (bool(mover) or not self.paused)
        if game.clocks:
            game.clocks.run(game.board.turn if going and game.begun else None)
        if going and mover and not mover.busy:
            mover.ask(game.board, self._limit(), self._on_move, lines)
        if wait > 0:
            return wait
        return game.clocks.left(game.board.turn) if going and game.clocks else math.inf

    def position_changed(self) -> None:
        """Whatever an engine was thinking about has left the board."""
        for seat in self.seats.values():
            seat.cancel()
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

    def accepts_draw(self, color: chess.Color) -> bool:
        """An engine takes a draw when it stands worse, or level in a long game."""
        game = self.game
        node = game.last if game.board.turn != color else game.last.parent
        standing = _standing(game.board, color, game.reports.get(node) if node else None)
        return standing < -LEVEL or (standing <= LEVEL and game.board.ply() >= LONG_GAME)

    def claims_draw(self, report: MoveReport) -> bool:
        """An engine claims a draw that it has, or that its move brings about, unless it stands better."""
        board, move = self.game.board, report.decision.move
        assert move is not None
        after = board.copy(stack=False)
        after.push(move)
        if after.is_checkmate() or not (self.game.claim or self.game.claim_after(move)):
            return False
        return _standing(after, board.turn, report) <= LEVEL

    def close(self) -> None:
        while self.seats:
            self.seats.popitem()[1].close()

    def _wake(self) -> None:
        self._not_before = 0
        while (color := self.failed) is not None:
            self.seat(color)

    def _limit(self) -> Limit | None:
        if self.game.clocks:
            return self.game.clocks.limit(self.game.board.turn)
        return Limit(time=self._options.movetime) if self._options.movetime else None


def _standing(board: chess.Board, color: chess.Color, report: MoveReport | None) -> float:
    """In pawns, as the engine of that side sees it: by its search, or else by the material."""
    if report and not report.second_opinion and (score := report.evaluation) is not None:
        return chess.engine.PovScore(score, chess.WHITE).pov(color).score(mate_score=100_000) / 100
    return material_lead(board, color)
