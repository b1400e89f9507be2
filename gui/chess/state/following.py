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

    def autoplay(self) -> float:
        """Returns the seconds until it is next due."""
        session, line = self._session, self._session.line
        if session.autoplay is not None and time.monotonic() >= session.autoplay:
            before, ply = line.board, line.ply
            session.go(ply + 1)
            if line.ply > ply and line.node.move:
                session.sound = sound_of(before, line.node.move)
            if line.ply < line.end:
                session.autoplay = time.monotonic() + AUTOPLAY
        return math.inf if session.autoplay is None else session.autoplay - time.monotonic()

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
