"""What goes on by itself about the game shown: its replay, the analyzers, and the messages' playback."""

import math
import time
from typing import TYPE_CHECKING

from .playback import DecisionPlayback
from .playing import sound_of

if TYPE_CHECKING:
    from .session import Session

AUTOPLAY = 1.0


class Following:
    def __init__(self, session: "Session") -> None:
        self._session = session
        self._playback: DecisionPlayback | None = None
        """It keeps its place while another tab is shown."""
        self._next_move = math.inf
        """When it is to be shown, while the game is replayed."""

    @property
    def replaying(self) -> bool:
        return self._next_move != math.inf

    def toggle_replay(self, delay: float = 0.0) -> None:
        """Starts to show the moves one after another, or stops."""
        line = self._session.line
        if self.replaying:
            self.stop_replay()
            return
        if line.ply == line.end:
            self._session.go(0)
            delay = AUTOPLAY
        self._next_move = time.monotonic() + delay

    def stop_replay(self) -> None:
        self._next_move = math.inf

    def replay(self) -> float:
        """Returns the seconds until it is next due."""
        session, line = self._session, self._session.line
        if time.monotonic() >= self._next_move:
            before, ply = line.board, line.ply
            session.go(ply + 1)
            if line.ply > ply and line.node.move:
                session.sound = sound_of(before, line.node.move)
            if line.ply < line.end:
                self._next_move = time.monotonic() + AUTOPLAY
        return self._next_move - time.monotonic()

    def analyze(self, *, lines: bool, opinion: bool, bar: bool) -> None:
        session = self._session
        # The bar waits for a search to have its say, so a game with `classic` needs no compiled mind.
        bar = bar and any(each and each.searched for each in (session.report, *session.game.reports.values()))
        opinion = opinion and not session.awaiting_engine
        session.analyzers.follow(session.game, session.line, lines=lines, opinion=opinion, bar=bar)

    def playback(self, *, shown: bool) -> DecisionPlayback | None:
        report, last = self._session.report, self._playback
        if not (shown and report and report.events):
            if last:
                last.playing = False
            return None
        if last is None or last.report is not report:
            last = self._playback = DecisionPlayback(report, last.choices if last else None)
        last.tick()
        return last
