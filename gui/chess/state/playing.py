"""A game as it is played: the engines' and the people's moves, the clocks, and storing it as it goes."""

import time
from typing import TYPE_CHECKING

import chess

from agentchess.chess.endings import Ending

from ...toolkit.session import Prompt
from .analyzers import LINES
from .draws import claims_draw
from .engines import Engines
from .game import LoadedGame
from .report import MoveReport

if TYPE_CHECKING:
    from .session import Session


def sound_of(board: chess.Board, move: chess.Move) -> str:
    return "check" if board.gives_check(move) else "capture" if board.is_capture(move) else "move"


class Playing:
    """It goes on only while its game is the session's."""

    def __init__(self, session: "Session", game: LoadedGame) -> None:
        self.game, self._session = game, session
        self.engines = Engines(game, session.options, session.background, self._engine_moved)

    def tick(self) -> float:
        if self.game.check_time():
            self.changed("end")
        if self.engines.running and (color := self.engines.failed) is not None:
            self._report_failure(color)
        return self.engines.advance(LINES if self._session.settings.show_agents else 1)

    def move(self, move: chess.Move) -> None:
        """A person's."""
        if self.engines.paused:
            self.engines.resume()
        self._session.board_input.cancel()
        self._play(move, None)

    def finish(self, end: Ending) -> None:
        if self.game.live:
            self.game.finish(end)
            self.changed("end")

    def changed(self, sound: str) -> None:
        session, game = self._session, self.game
        session.sound = sound
        self.engines.position_changed()
        if game.begun or game.ending or game.kept:
            session.store.save_game(game)
        if game.ending:
            session.board_input.cancel()
            session.ended = time.monotonic()

    def suspend(self) -> None:
        """Stops the clocks and the engines, and stores the time that has gone since the last move."""
        self.engines.position_changed()
        if self.game.clocks:
            self.game.clocks.run(None)
        if self.game.live and self.game.begun:
            self._session.store.save_game(self.game)

    def close(self) -> None:
        self.suspend()
        self.engines.close()

    def _engine_moved(self, report: MoveReport) -> None:
        assert report.decision.move is not None
        session, game = self._session, self.game
        claims = claims_draw(game, report)
        if claims and (claim := game.claim):
            self.finish(claim)
            return
        self._play(report.decision.move, report)
        if claims and (claim := game.claim):
            self.finish(claim)
        if session.at_present and (premove := session.board_input.take_premove(game.board)):
            self._play(premove, None)

    def _play(self, move: chess.Move, report: MoveReport | None) -> None:
        session, game = self._session, self.game
        if game.check_time():
            self.changed("end")
            return
        sound, following = sound_of(game.board, move), session.at_present
        game.play(move, report)
        if following:
            session.follow_game()
        else:
            session.line.extend()
        self.changed("end" if game.ending else sound)

    def _report_failure(self, color: chess.Color) -> None:
        self.engines.pause()
        why = f"{self.engines.threads[color].failure}".rstrip(".")
        answers = ("Start it again", self.engines.resume), ("Stay paused", lambda: None)
        title = f"{self.game.name(color)} has stopped"
        self._session.prompt = Prompt(title, f"{why}. The game is paused.", answers)
