"""Another chess program as a player, spoken to in UCI as in a match."""

import contextlib
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import chess
from chess.engine import Limit

from agentchess import AgentChessError, Candidate, Decision, Explanation
from agentchess.chess.army.ranking import UNSCORED, Effort
from agentchess.chess.engine.references import book_ranking
from agentchess.chess.minds.book import open_book
from agentchess.chess.referee.openings import Opening
from agentchess.chess.referee.record import Ply
from agentchess.chess.referee.rules import Chess
from agentchess.chess.referee.uci import UciEngine, read_info
from agentchess.core.record import Reason
from agentchess.core.referee.players.player import Forfeit
from agentchess.core.referee.players.program import DEFAULT_MOVETIME
from agentchess.core.support.text import printable, quoted

from .engine_player import Request
from .naming import entrant_of
from .report import MoveReport

POLL = 0.05
PATIENCE = 5
"""Seconds that an engine may go on after it was told to stop."""


def command_of(player: str) -> list[str]:
    """Refuses a program that is not there."""
    return UciEngine(Chess(), entrant_of(player)).command()


@dataclass(frozen=True)
class Unexplained(Candidate):
    def explain(self, board: chess.Board) -> Explanation:
        return Explanation("A UCI engine gives a score and a line, but no reasons.")


class _ListenedEngine(UciEngine):
    """The referee's driver, with a listener that gets each line, and empty ones during a silence."""

    listener: Callable[[str], None]

    def receive(self, deadline: float) -> str:
        while True:
            try:
                line = super().receive(min(deadline, time.monotonic() + POLL))
            except Forfeit as forfeit:
                if forfeit.reason != Reason.HANG or time.monotonic() >= deadline:
                    raise
                self.listener("")
            else:
                self.listener(line)
                return line


class UciPlayer:
    def __init__(self, player: str, book: str = "") -> None:
        self.name: str | None = None
        self._player, self._book = player, book
        self._engine: _ListenedEngine | None = None
        self._closed = False
        self._told: chess.Board | None = None
        """The last position that the engine was given."""

    def start(self, on_status: Callable[[str], None]) -> None:
        self._engine = _ListenedEngine(Chess(), entrant_of(self._player))
        self._engine.listener = self._hear_greeting
        try:
            self._engine.ensure_started()
        except Forfeit as forfeit:
            raise AgentChessError(f"It did not start: {forfeit}") from None

    def think(self, request: Request) -> MoveReport:
        try:
            return MoveReport(self._from_book(request.board) or self._search(request))
        except Forfeit as forfeit:
            raise AgentChessError(f"It gave no move: {forfeit}") from None

    def interrupt(self) -> None:
        self._closed = True
        if self._engine:
            self._engine.interrupt()

    def close(self) -> None:
        if self._engine:
            self._engine.close()

    def _hear_greeting(self, line: str) -> None:
        if self._closed:
            raise Forfeit(Reason.HANG)
        assert self._engine is not None
        entrant = self._engine.entrant
        # Settings make it another player than the one it says it is.
        if line.startswith("id name ") and entrant.name == entrant_of(f"uci:{entrant.target}").name:
            self.name = printable(line.removeprefix("id name ").strip())[:80] or None

    def _search(self, request: Request) -> Decision:
        engine, board, told = self._engine, request.board, self._told
        assert engine is not None
        engine.listener = lambda line: None
        if told is None or board.move_stack[: len(told.move_stack)] != told.move_stack:
            engine.new_game(Opening.of(board))
        self._told = engine.board = board
        engine.brief(int(not board.turn))

        own, limit = engine.entrant.limits, request.limit or Limit()
        limit = replace(limit, time=own.movetime or limit.time, nodes=own.nodes, depth=own.depth)
        untimed = math.inf if own.nodes or own.depth else DEFAULT_MOVETIME
        allowed = limit.time or (limit.white_clock if board.turn else limit.black_clock) or untimed
        began, stopped, line = time.monotonic(), math.inf, tuple[chess.Move, ...]()

        def listen(text: str) -> None:
            nonlocal stopped, line
            now = time.monotonic()
            if stopped > now and (request.cancelled or now > began + allowed + 1):
                engine.send("stop")
                stopped = now
            if now > stopped + PATIENCE:
                raise Forfeit(Reason.HANG, "it does not answer")
            if (info := read_info(text)) and (moves := _legal_line(board, text.partition(" pv ")[2])):
                line = moves
                request.on_progress(self._decision(board, line, info, now - began))

        engine.listener = listen
        ply = engine.play(limit, math.inf)
        if not (played := _legal_line(board, ply.move)):
            raise AgentChessError(f"Its move {quoted(ply.move)} is illegal")
        return self._decision(board, line if line[:1] == played else played, ply, time.monotonic() - began)

    def _decision(
        self, board: chess.Board, line: tuple[chess.Move, ...], ply: Ply, seconds: float
    ) -> Decision:
        candidate = Unexplained(line[0], UNSCORED, exact=False)
        if ply.score is not None:
            pawns = ply.score.score(mate_score=100_000) / 100
            candidate = Unexplained(line[0], pawns, line=line, depth=ply.depth, mate=ply.mate)
        return Decision(
            board, self.name or "UCI engine", line[0], (candidate,), seconds, Effort(ply.depth or 0)
        )

    def _from_book(self, board: chess.Board) -> Decision | None:
        if not self._book:
            return None
        with contextlib.closing(open_book(self._book)) as book:
            ranking = book_ranking(book, board, set(board.legal_moves), random.Random())
        if ranking is None:
            return None
        drawn = ranking.candidates[0]
        return Decision(board, self.name or "UCI engine", drawn.move, (drawn,), 0.0)


def _legal_line(board: chess.Board, text: str) -> tuple[chess.Move, ...]:
    """The moves in the text, as far as they can be played."""
    board = board.copy(stack=False)
    with contextlib.suppress(ValueError):
        for word in text.split():
            if not (move := board.parse_uci(word)):
                break
            board.push(move)
    return tuple(board.move_stack)
