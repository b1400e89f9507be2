"""Seats the engines of a game, and has each move when its turn comes."""

import math
import time
from collections.abc import Callable

import chess
import chess.engine
from chess.engine import Limit

from agentchess.chess.values import material_lead

from ...toolkit.background import Workshop
from .engine_thread import Thinker
from .game import Game, side
from .mind_player import MindPlayer, Player, Staging
from .report import Thought
from .setup import HUMAN
from .uci_player import UCI, UciPlayer

# An answer that came at once would be too quick to follow. No clock runs meanwhile.
BREATH = 0.2
BREATH_BETWEEN_ENGINES = 0.7

LEVEL = 0.3
"""A lead of fewer pawns than this is none to speak of."""
LONG_GAME = 60


class Table:
    def __init__(
        self, game: Game, staging: Staging, workshop: Workshop, on_move: Callable[[Thought], None]
    ) -> None:
        self.game = game
        self.paused = False
        self.seats: dict[chess.Color, Thinker] = {}
        self._staging, self._workshop, self._on_move = staging, workshop, on_move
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
        player: Player
        if spec.startswith(UCI):
            player = UciPlayer(spec, setup.book)
        else:
            player = MindPlayer(spec, self._staging, setup.book, (self.game.board.copy(), color))
        if color in self.seats:
            self.seats[color].close()
        self.seats[color] = Thinker(player, self._workshop)

    @property
    def mover(self) -> Thinker | None:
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
        self._not_before = time.monotonic() + (BREATH if self.game.humans else BREATH_BETWEEN_ENGINES)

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
        standing = _standing(game.board, color, game.thoughts.get(node) if node else None)
        return standing < -LEVEL or (standing <= LEVEL and game.board.ply() >= LONG_GAME)

    def claims_draw(self, thought: Thought) -> bool:
        """An engine claims a draw that it has, or that its move brings about, unless it stands better."""
        board, move = self.game.board, thought.decision.move
        assert move is not None
        after = board.copy(stack=False)
        after.push(move)
        if after.is_checkmate() or not (self.game.claim or self.game.claim_after(move)):
            return False
        return _standing(after, board.turn, thought) <= LEVEL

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
        return Limit(time=self._staging.movetime) if self._staging.movetime else None


def _standing(board: chess.Board, color: chess.Color, thought: Thought | None) -> float:
    """In pawns, as the engine of that side sees it: by its search, or else by the material."""
    if thought and not thought.second_opinion and (score := thought.evaluation) is not None:
        return chess.engine.PovScore(score, chess.WHITE).pov(color).score(mate_score=100_000) / 100
    return material_lead(board, color)
