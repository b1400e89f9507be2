"""Shows games while they are played: in the terminal, or in the window."""

import queue
import sys
import threading
import time
from collections.abc import Callable, Collection
from concurrent.futures import Future

import chess
import chess.pgn
from rich.text import Text

from agentchess.cli.chess import window
from agentchess.cli.chess.board import board_text
from agentchess.cli.scoreboard import Scoreboard
from agentchess.core.referee.game import Observer
from agentchess.core.referee.record import UNFINISHED, Record

WINDOW_DELAY = 0.5


class Spectator:
    def __init__(
        self,
        scoreboard: Scoreboard,
        *,
        show: bool,
        delay: float | None,
        step: bool,
        window: bool,
        humans: Collection[str],
    ) -> None:
        self._console, self._show, self._step, self._humans = scoreboard.console, show, step, humans
        self._delay = (WINDOW_DELAY if window else 0.0) if delay is None else delay
        self._seen: object = None
        self._snapshots: queue.SimpleQueue[chess.pgn.Game | None] | None = (
            queue.SimpleQueue() if window else None
        )

    @property
    def observer(self) -> Observer | None:
        return self._see if self._show or self._delay or self._snapshots else None

    def attend(self, play: Callable[[], None], stop: Callable[[], None]) -> None:
        """Runs `play`. Closing the window before the end counts as Ctrl-C."""
        snapshots = self._snapshots
        if snapshots is None:
            return play()
        outcome: Future[None] = Future()

        def run() -> None:
            try:
                play()
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)
            snapshots.put(None)

        # The window needs the main thread.
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        try:
            window.watch(iter(snapshots.get, None))
            if not outcome.done():
                raise KeyboardInterrupt
        finally:
            stop()
            thread.join(2)
        return outcome.result()

    def _see(self, board: chess.Board, record: Record) -> None:
        if self._snapshots is not None:
            self._snapshots.put(record.to_pgn())
        # A resignation or a fault ends a game without a move, so that board has been shown.
        seen, self._seen = self._seen, (record.key, len(record.plies))
        if self._show and seen != self._seen:
            flipped = record.black in self._humans and record.white not in self._humans
            self._console.print(Text(f"\n{_caption(board, record)}"))
            self._console.print(board_text(board, flipped=flipped))
        if record.result == UNFINISHED and record.name(board.turn) in self._humans:
            return
        if self._step and record.result == UNFINISHED:
            print("Press Enter for the next move. ", end="", file=sys.stderr, flush=True)
            self._step = bool(sys.stdin.buffer.readline())
        elif self._delay:
            time.sleep(self._delay)


def _caption(board: chess.Board, record: Record) -> str:
    if not record.plies:
        opening = f" ({record.opening.name})" if record.opening.name else ""
        return f"Game {record.number}: {record.white} - {record.black}{opening}"
    before, ply = board.copy(stack=1), record.plies[-1]
    words = [
        before.variation_san([before.pop()]),
        f"by {record.name(before.turn)}",
        f"in {ply.seconds:.2f} s",
    ]
    if mate := ply.mate_after:
        words.append(f"(mate in {mate})" if mate > 0 else f"(mated in {-mate})")
    elif ply.centipawns is not None and not board.is_checkmate():
        words.append(f"({ply.centipawns / 100:+.2f})")
    if ply.clock is not None:
        words.append(f"with {ply.clock:.1f} s left")
    return " ".join(words)
