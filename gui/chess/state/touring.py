"""The tour of the minds. Each really decides at its stop, while the user's own game waits."""

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import chess
import chess.pgn
from chess.engine import Limit

from ...toolkit.tour import Tour
from .activity import Activity
from .analyzers import LINES, Analyzer
from .game import LoadedGame
from .mind_player import EngineOptions
from .stops import STOPS, MindStop
from .tabs import Tab

if TYPE_CHECKING:
    from .session import Session

# The same decision every time.
EFFORT, OPTIONS = Limit(depth=6), EngineOptions(seed=1)


class Touring(Activity):
    tabs = True

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.tour = Tour(STOPS, self._set_up, session.end_activity)
        self.analyzer = Analyzer(STOPS[0].mind, EFFORT, LINES, OPTIONS, session.background)

    def start(self) -> None:
        self.tour.step(0)

    def tick(self) -> float:
        """Plays the mind's move once it has come."""
        session, report = self.session, self.analyzer.answer
        if report and report.decision.move and not session.game.reports:
            session.game.play(report.decision.move, report)
            session.show(session.game.last)
            session.focus.pinned = report.decision.move
        return math.inf

    def close(self) -> None:
        self.analyzer.close()

    def space(self) -> tuple[str, Callable[[], object]]:
        meaning = "ends the tour" if self.tour.at_last_stop else "goes on with the tour"
        return meaning, partial(self.tour.step, 1)

    def escape(self) -> None:
        """It only puts the stop's game back on the board."""

    def _set_up(self, stop: MindStop) -> None:
        session, record = self.session, chess.pgn.Game.from_board(chess.Board(stop.fen))
        record.headers.update(Event="Tour", White=stop.mind, Black="Black")
        session.visit(LoadedGame(record))
        session.open_tab(Tab.MESSAGES if stop.messages else Tab.AGENTS)
        session.flipped, session.notice = False, None
        self.analyzer.switch_to(stop.mind)
        self.analyzer.analyze(record, session.line, 0)
