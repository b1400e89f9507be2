"""A game as it is played: the engines' and the people's moves, the clocks, and storing it as it goes."""

import math
import time
from functools import partial
from typing import TYPE_CHECKING

import chess

from agentchess.chess.endings import Ending, can_mate

from ...toolkit.session import Prompt
from .adjourned import settle_first
from .analyzers import LINES
from .draws import claims_draw
from .engines import Engines
from .game import TIME, LoadedGame, loss
from .helping import Kind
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
        self.losing: tuple[chess.Color, str] | None = None
        """A flag or a resignation, while it is being worked out whether the other side could still mate."""

    def tick(self) -> float:
        session = self._session
        self.engines.deliver()
        if self.game.flag_has_fallen:
            self.lose(self.game.board.turn, TIME)
        if self.losing or session.helping.of(Kind.COACH):
            self.engines.hold()
            return math.inf
        if self.engines.running and (color := self.engines.failed) is not None:
            self._report_failure(color)
        return self.engines.advance(LINES if session.shows_tabs else 1)

    def move(self, move: chess.Move) -> None:
        """A person's."""
        self._session.board_input.cancel()
        if self.game.rated and not self.game.begun:
            settle_first(self._session, partial(self._person_moved, move))
        else:
            self._person_moved(move)

    def lose(self, color: chess.Color, reason: str) -> None:
        if self.game.live and not self.losing:
            self.losing = color, reason
            self.engines.hold()
            self._session.board_input.cancel()
            self._session.background.run(partial(can_mate, self.game.board.copy(), not color), self._lost)

    def finish(self, end: Ending) -> None:
        if self.game.live and not self.losing:
            self._session.helping.dismiss()
            self.game.finish(end)
            self.changed("end")

    def changed(self, sound: str) -> None:
        session, game = self._session, self.game
        session.sound = sound
        self.engines.position_changed()
        if game.ending and game.rated and game.begun:
            session.profile.count(game)
        if game.begun or game.ending or game.kept:
            session.store.save_game(game)
        if game.ending:
            session.board_input.cancel()
            session.ended = time.monotonic()

    def suspend(self) -> None:
        """Stops the clocks and the engines, and stores the time that has gone since the last move."""
        if self.losing:
            self._lost(can_mate(self.game.board, not self.losing[0]))
        self.engines.hold()
        if self.game.live and self.game.begun:
            self._session.store.save_game(self.game)

    def close(self) -> None:
        self.suspend()
        self.engines.close()

    def _lost(self, can_be_mated: bool) -> None:
        losing, self.losing = self.losing, None
        if losing:
            self.finish(loss(*losing, can_be_mated=can_be_mated))

    def _person_moved(self, move: chess.Move) -> None:
        if self.engines.paused:
            self.engines.resume()
        if self._play(move, None):
            self._session.helping.check_last_move()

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
        planned = session.board_input.premove
        if (
            session.at_present
            and not self.losing
            and (premove := session.board_input.take_premove(game.board))
        ):
            # A typed premove may name the piece to promote to.
            self.move(planned if planned and planned.promotion and game.board.is_legal(planned) else premove)

    def _play(self, move: chess.Move, report: MoveReport | None) -> bool:
        """Tells whether it came in time."""
        session, game = self._session, self.game
        if game.flag_has_fallen:
            self.lose(game.board.turn, TIME)
            return False
        sound, following = sound_of(game.board, move), session.at_present
        game.play(move, report)
        if following:
            session.follow_game()
        else:
            session.line.extend()
        self.changed("end" if game.ending else sound)
        return True

    def _report_failure(self, color: chess.Color) -> None:
        self.engines.pause()
        why = f"{self.engines.threads[color].failure}".rstrip(".")
        answers = ("Start it again", self.engines.resume), ("Stay paused", lambda: None)
        title = f"{self.game.name(color)} has stopped"
        self._session.prompt = Prompt(title, f"{why}. The game is paused.", answers)
