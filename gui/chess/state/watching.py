"""Following games that are played elsewhere, snapshot by snapshot."""

from collections.abc import Iterable, Sequence
from functools import partial

import chess.pgn

from .game import LoadedGame
from .saving import copy_of
from .session import AUTOPLAY, Session

Snapshots = Iterable[chess.pgn.Game]


class Watching:
    def __init__(self, session: Session, snapshots: Snapshots) -> None:
        self.failure: Exception | None = None
        """What the source of the games raised."""
        self._session = session
        self._recorded = isinstance(snapshots, Sequence)
        """Whether they are all there already, so that no move will follow, whatever the result says."""
        self._shown: LoadedGame | None = None
        self._waiting = session.game
        self._latest: chess.pgn.Game | None = None
        session.background.run(partial(self._read, snapshots), failed=session.complain)

    def _read(self, snapshots: Snapshots) -> None:
        try:
            for snapshot in snapshots:
                self._latest = copy_of(snapshot)
                self._session.background.post(self._show_latest)
        except Exception as error:
            self.failure = error
            raise

    def _show_latest(self) -> None:
        session, record, shown = self._session, self._latest, self._shown
        # Whoever has opened another game meanwhile is left with it.
        if (
            record is None
            or session.game is not (shown or self._waiting)
            or (shown and shown.record is record)
        ):
            return
        if shown and _continues(record, shown):
            self._extend(shown, record)
            return
        self._shown = LoadedGame(record)
        self._shown.watched = not self._recorded
        session.load(self._shown, at_start=self._recorded)
        if self._recorded:
            session.play_through(AUTOPLAY)

    def _extend(self, game: LoadedGame, record: chess.pgn.Game) -> None:
        session = self._session
        following = session.line.node is game.last
        game.catch_up(record)
        if following:
            session.line.show(game.last)
        else:
            session.line.extend()


def _continues(record: chess.pgn.Game, game: LoadedGame) -> bool:
    same = all(
        record.headers.get(tag) == game.record.headers.get(tag) for tag in ("White", "Black", "Round", "FEN")
    )
    played = list(game.record.mainline_moves())
    return same and list(record.mainline_moves())[: len(played)] == played
