"""Another chess program as a player, spoken to in UCI."""

import asyncio
import contextlib
import math
import os
import random
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

import chess
import chess.engine
from chess.engine import InfoDict, Limit

from agentchess import AgentChessError, Candidate, Decision, Explanation, InputError
from agentchess.army.ranking import Effort
from agentchess.engine.references import FromBook
from agentchess.formats.text import printable, quoted
from agentchess.minds.book import open_book
from agentchess.programs import find_program
from agentchess.referee.entrant import Entrant, read_entrant

from .players import Request
from .thought import Thought

UCI = "uci:"
MOVE_TIME = Limit(time=1)
START_SECONDS = 20
PATIENCE = 5
"""Seconds that an engine may go on after its time is up, or it was told to stop."""


def read_outsider(player: str) -> tuple[Entrant, list[str]]:
    """An engine as `match` names it, and the command that starts it. No shell ever reads that."""
    entrant = read_entrant(player)
    if entrant.limits.tc or entrant.folder or entrant.init:
        raise InputError(
            "in the window an engine takes the settings name, option.NAME, movetime, nodes and depth"
        )
    program, *arguments = entrant.words()
    program = os.path.expanduser(program)  # noqa: PTH111 (a Path would drop a leading ./)
    if not (found := find_program(program)):
        raise InputError(f"there is no program {quoted(program, 80)} to run")
    return entrant, [found, *arguments]


@dataclass(frozen=True)
class Unexplained(Candidate):
    def explain(self, board: chess.Board) -> Explanation:
        return Explanation("A UCI engine gives a score and a line, but no reasons.")


class UciPlayer:
    def __init__(self, player: str, book: str = "") -> None:
        self.name: str | None = None
        self._player, self._book = player, book
        self._transport: asyncio.SubprocessTransport | None = None
        self._closed = False
        self._faults: list[BaseException | None] = []

    def start(self, on_status: Callable[[str], None]) -> None:
        self._loop = asyncio.new_event_loop()
        # This is where python-chess reports a best move that is illegal.
        self._loop.set_exception_handler(lambda _, context: self._faults.append(context.get("exception")))
        try:
            self._loop.run_until_complete(self._start())
        except TimeoutError:
            raise AgentChessError(f"It did not answer as a UCI engine within {START_SECONDS} s") from None
        except (OSError, chess.engine.EngineError) as error:
            raise AgentChessError(f"It did not start: {error}") from None

    def think(self, request: Request) -> Thought:
        try:
            return Thought(
                self._from_book(request.board) or self._loop.run_until_complete(self._think(request))
            )
        except chess.engine.EngineTerminatedError:
            assert self._transport is not None
            raise AgentChessError(
                f"Its process ended with status {self._transport.get_returncode()}"
            ) from None
        except chess.engine.EngineError as error:
            raise AgentChessError(f"It broke the rules of UCI: {error}") from None

    def interrupt(self) -> None:
        self._closed = True
        if self._transport is not None and self._transport.get_returncode() is None:
            with contextlib.suppress(OSError):
                if sys.platform == "win32":
                    os.kill(self._transport.get_pid(), signal.SIGTERM)
                else:
                    os.killpg(self._transport.get_pid(), signal.SIGKILL)

    def close(self) -> None:
        if self._transport is not None:
            self.interrupt()
            self._loop.run_until_complete(asyncio.wait([self._engine.returncode], timeout=PATIENCE))
            self._transport.close()
        self._loop.close()

    async def _start(self) -> None:
        self._entrant, command = read_outsider(self._player)
        self._transport, self._engine = await chess.engine.UciProtocol.popen(
            command, setpgrp=True, stderr=subprocess.DEVNULL
        )
        if not self._closed:
            await asyncio.wait_for(self._engine.initialize(), START_SECONDS)
            await self._engine.configure(dict(self._entrant.options))
            if "@" not in self._player:  # Settings make it another player than the one it says it is.
                self.name = printable(self._engine.id.get("name", ""))[:80] or None

    def _limit(self, asked: Limit | None) -> Limit:
        own = self._entrant.limits
        if asked is None and not (own.nodes or own.depth):
            asked = MOVE_TIME
        asked = asked or Limit()
        return replace(asked, time=own.movetime or asked.time, nodes=own.nodes, depth=own.depth)

    async def _think(self, request: Request) -> Decision:
        board, limit, began = request.board, self._limit(request.limit), time.monotonic()
        # Only an analysis reports as it goes, but the engine is to play as it does in a game.
        options = {"UCI_AnalyseMode": False} if "UCI_AnalyseMode" in self._engine.options else {}
        analysis = await asyncio.wait_for(self._engine.analysis(board, limit, options=options), START_SECONDS)
        answer = asyncio.ensure_future(analysis.wait())
        allowed = limit.time or (limit.white_clock if board.turn else limit.black_clock) or math.inf
        stopped, shown = math.inf, None
        while not (await asyncio.wait([answer], timeout=0.05))[0]:
            now = time.monotonic()
            if fault := next(filter(None, self._faults), None):
                raise fault
            if stopped > now and (request.cancelled or now > began + allowed + 1):
                analysis.stop()
                stopped = now
            if now > stopped + PATIENCE:
                raise AgentChessError("It does not answer")
            if (line := analysis.info.get("pv")) and line != shown:
                shown = line
                request.on_progress(self._decision(board, line[0], analysis.info, now - began))
        move = answer.result().move
        if not move:
            raise AgentChessError("It gave no move")
        return self._decision(board, move, analysis.info, time.monotonic() - began)

    def _decision(self, board: chess.Board, move: chess.Move, info: InfoDict, seconds: float) -> Decision:
        line = tuple(info.get("pv", ()))
        candidate = Unexplained(move, 0.0)
        if "score" in info:
            score = info["score"].relative
            candidate = Unexplained(
                move,
                score.score(mate_score=100_000) / 100,
                line=line if line[:1] == (move,) else (move,),
                depth=info.get("depth", 0),
                mate=score.mate(),
            )
        effort = Effort(info.get("depth", 0), nodes=info.get("nodes", 0))
        return Decision(board, self.name or "UCI engine", move, (candidate,), seconds, effort)

    def _from_book(self, board: chess.Board) -> Decision | None:
        if not self._book:
            return None
        with contextlib.closing(open_book(self._book)) as book:
            entries = [entry for entry in book.moves(board) if entry.weight > 0]
        if not entries:
            return None
        weights = [entry.weight for entry in entries]
        (drawn,) = random.choices(entries, weights)
        candidate = FromBook(drawn.move, 0.0, drawn.weight / sum(weights), drawn.name)
        return Decision(board, self.name or "UCI engine", drawn.move, (candidate,), 0.0)
