"""Following games that are played elsewhere, snapshot by snapshot."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

import chess.pgn

from agentchess import Event
from agentchess.chess.referee.snapshot import Snapshot
from agentchess.core.traces.event import BOARD

from .following import AUTOPLAY
from .game import LoadedGame
from .report import MoveReport
from .saving import copy_of
from .session import Session
from .traced import read_report

Snapshots = Iterable[chess.pgn.Game | Snapshot]
Reports = dict[int, Callable[[], MoveReport]]
"""By the number of moves that were made before each."""


class Watching:
    def __init__(self, session: Session, snapshots: Snapshots) -> None:
        self.failure: Exception | None = None
        """What the source of the games raised."""
        self._session = session
        self._recorded = isinstance(snapshots, Sequence)
        """Whether they are all there already, so that no move will follow, whatever the result says."""
        self._shown: LoadedGame | None = None
        self._waiting = session.game
        self._latest: tuple[chess.pgn.Game, Reports] | None = None
        session.background.run(partial(self._read, snapshots), failed=session.complain)

    def _read(self, snapshots: Snapshots) -> None:
        reports: Reports = {}
        before: Sequence[Event] = ()
        try:
            for snapshot in snapshots:
                game, events = snapshot if isinstance(snapshot, Snapshot) else Snapshot(snapshot)
                plies = sum(1 for _ in game.mainline())
                reports = dict(reports) if self._latest and _continues(game, self._latest[0]) else {}
                if any(event.type == "Decision" and event.receiver == BOARD for event in events):
                    reports.setdefault(plies - 1, partial(read_report, events, before))
                    before = events
                self._latest = copy_of(game), reports
                self._session.background.post(self._show_latest)
        except Exception as error:
            self.failure = error
            raise

    def _show_latest(self) -> None:
        assert self._latest is not None
        session, (record, reports), shown = self._session, self._latest, self._shown
        # Whoever has opened another game meanwhile is left with it.
        if session.game is not (shown or self._waiting) or (shown and shown.record is record):
            return
        if shown and _continues(record, shown.record):
            self._extend(shown, record)
        else:
            self._shown = shown = LoadedGame(record)
            shown.watched = not self._recorded
            session.load(shown, at_start=self._recorded)
            if self._recorded:
                session.following.toggle_replay(AUTOPLAY)
        for ply, node in enumerate(shown.record.mainline()):
            if ply in reports and not shown.has_report(node):
                shown.unread[node] = reports[ply]

    def _extend(self, game: LoadedGame, record: chess.pgn.Game) -> None:
        session = self._session
        following = session.line.node is game.last
        game.catch_up(record)
        if following:
            session.line.show(game.last)
        else:
            session.line.extend()


def _continues(record: chess.pgn.Game, earlier: chess.pgn.Game) -> bool:
    same = all(
        record.headers.get(tag) == earlier.headers.get(tag) for tag in ("White", "Black", "Round", "FEN")
    )
    played = list(earlier.mainline_moves())
    return same and list(record.mainline_moves())[: len(played)] == played
