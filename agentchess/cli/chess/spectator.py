"""Shows games of chess while they are played: in the terminal, or in the window."""

import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import Any

import chess
from rich.console import RenderableType
from rich.text import Text

from agentchess.chess.referee.pgn import to_pgn
from agentchess.chess.referee.record import COLORS, ChessRecord
from agentchess.chess.referee.snapshot import Snapshot
from agentchess.cli.chess import window
from agentchess.cli.chess.board import board_text
from agentchess.cli.spectator import Spectator
from agentchess.core.referee.contest import Contest
from agentchess.core.traces.merging import Merger

WINDOW_DELAY = 0.5


class ChessSpectator(Spectator):
    def picture(self, state: Any, record: Any) -> list[RenderableType]:
        flipped = [name in self.humans for name in record.players] == [False, True]
        return [Text(_caption(state.board, record)), board_text(state.board, flipped=flipped)]


class WindowSpectator(ChessSpectator):
    """Closing the window before the end counts as Ctrl-C."""

    wants_trace = True

    def __init__(self, contest: Contest, *, delay: float | None, **options: Any) -> None:
        super().__init__(contest, delay=WINDOW_DELAY if delay is None else delay, **options)
        self._snapshots: queue.SimpleQueue[Snapshot | None] = queue.SimpleQueue()
        self._merger, self._sent = Merger(), 0
        """The second is how many of this game's events the window has."""
        self.observer = self.see

    def see(self, state: Any, record: Any) -> None:
        events = [self._merger.add(event, side, event.time, 1) for side, event in record.trace[self._sent :]]
        self._sent = 0 if record.outcome else len(record.trace)
        self._snapshots.put(Snapshot(to_pgn(record), events))
        super().see(state, record)

    def attend(self, play: Callable[[], None], stop: Callable[[], None]) -> None:
        outcome: Future[None] = Future()

        def run() -> None:
            try:
                ChessSpectator.attend(self, play, stop)
                outcome.set_result(None)
            except BaseException as error:
                outcome.set_exception(error)
            self._snapshots.put(None)

        def snapshots() -> Iterator[Snapshot]:
            """The match begins once the window is open, so the two do not load the same modules at once."""
            thread.start()
            yield from iter(self._snapshots.get, None)
            if isinstance(failure := outcome.exception(), Exception):
                raise failure  # The window would otherwise wait for the next move for ever.

        # The window needs the main thread.
        thread = threading.Thread(target=run, daemon=True)
        try:
            window.watch(snapshots())
            if not outcome.done():
                raise KeyboardInterrupt
        finally:
            stop()
            if thread.is_alive():
                thread.join(2)
        outcome.result()


def _caption(board: chess.Board, record: ChessRecord) -> str:
    if not record.plies:
        opening = f" ({record.opening.name})" if record.opening.name else ""
        return f"Game {record.number}: {' - '.join(record.players)}{opening}"
    before, ply = board.copy(stack=1), record.plies[-1]
    move = before.variation_san([before.pop()])
    words = [move, f"by {record.players[COLORS.index(before.turn)]}", f"in {ply.seconds:.2f} s"]
    if mate := ply.mate_after:
        words.append(f"(mate in {mate})" if mate > 0 else f"(mated in {-mate})")
    elif ply.centipawns is not None and not board.is_checkmate():
        words.append(f"({ply.centipawns / 100:+.2f})")
    if ply.clock is not None:
        words.append(f"with {ply.clock:.1f} s left")
    return " ".join(words)
