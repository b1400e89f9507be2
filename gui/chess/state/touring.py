"""The tour of the minds. Each really decides at its stop, while the user's own game waits."""

from typing import TYPE_CHECKING

import chess
import chess.pgn
from chess.engine import Limit

from ...toolkit.tour import Tour
from .analyzers import LINES, Analyzer
from .game import LoadedGame
from .mind_player import EngineOptions
from .stops import STOPS, MindStop

if TYPE_CHECKING:
    from .session import Session

# The same decision every time.
EFFORT, OPTIONS = Limit(depth=6), EngineOptions(seed=1)


class Touring(Tour[MindStop]):
    def __init__(self, session: "Session") -> None:
        super().__init__(STOPS, self._set_up, self._return)
        self._session = session
        self._left = session.game, session.line.node, session.tab, session.flipped
        self._paused, self._agents_shown = session.engines.paused, session.settings.show_agents
        self._reviewed = session.reviewing if session.reviewing and session.reviewing.review else None
        self.analyzer = Analyzer(STOPS[0].mind, EFFORT, LINES, OPTIONS, session.background)

    def tick(self) -> None:
        """Plays the mind's move once it has come."""
        session, report = self._session, self.analyzer.answer
        if report and report.decision.move and not session.game.reports:
            session.game.play(report.decision.move, report)
            session.show(session.game.last)
            session.focus.pinned = report.decision.move

    def _set_up(self, stop: MindStop) -> None:
        session, record = self._session, chess.pgn.Game.from_board(chess.Board(stop.fen))
        record.headers.update(Event="Tour", White=stop.mind, Black="Black")
        session.visit(LoadedGame(record))
        session.open_agents(messages=stop.messages)
        session.flipped, session.notice = False, None
        self.analyzer.switch_to(stop.mind)
        self.analyzer.analyze(record, session.line, 0)

    def _return(self) -> None:
        session = self._session
        game, node, session.tab, session.flipped = self._left
        session.drop_tour()
        session.visit(game)
        session.show(node)
        session.settings.show_agents, session.reviewing = self._agents_shown, self._reviewed
        if self._paused or (game.live and game.clocks and game.begun):
            session.engines.pause()
