"""Shows a contest in the terminal: a line for each game under a progress bar, and the moves if asked."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console, RenderableType
from rich.text import Text

from agentchess.cli.reports import show
from agentchess.core.game import State
from agentchess.core.record import Record
from agentchess.core.referee.contest import Audience, Contest
from agentchess.core.referee.entrant import HUMAN
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.progress import Progress
from agentchess.core.support.report import Report
from agentchess.core.support.text import file_name, printable

C = TypeVar("C", bound=Contest)
R = TypeVar("R", bound=Report)


class Spectator(Audience):
    def __init__(
        self,
        contest: Contest,
        *,
        as_json: bool,
        show: bool,
        delay: float | None,
        step: bool,
        board: Callable[[State], RenderableType] = str,
    ) -> None:
        self._board = board
        self._contest, self._as_json, self._delay, self._step = contest, as_json, delay, step
        self.humans = {entrant.name for entrant in contest.entrants if entrant.kind == HUMAN}
        self._show = show or step or bool(self.humans)
        self._console = Console(stderr=as_json, highlight=False, soft_wrap=True)  # JSON has stdout to itself.
        self._seen: object = None
        self.observer = self.see if self._show or delay else None

    def picture(self, state: State, record: Record) -> list[RenderableType]:
        caption = record.steps[-1].action if record.steps else _title(record)
        return [Text(printable(caption)), as_drawn(self._board(state))]

    def attend(self, play: Callable[[], None], stop: Callable[[], None]) -> None:
        contest, venue = self._contest, self._contest.venue
        done, total = contest.tally.games, len(contest.pairings()) * contest.games
        quiet = self.observer is not None or any(entrant.attended for entrant in contest.entrants)
        if done:
            print(f"Resuming: {done} of {total} games are played", file=sys.stderr)
        elif venue.resume and venue.results:
            warning = f"{file_name(venue.results)} has no games to resume, so all are played"
            print(f"agentchess: warning: {warning}", file=sys.stderr)
        # Away from a terminal, the games' lines are the progress.
        with Progress("Games", total, done=done, quiet=quiet or not sys.stderr.isatty()) as self._progress:
            play()

    def hear(self, record: Record) -> None:
        self._progress.print(printable(f"{_title(record)}  {record.headline()}"), err=self._as_json)
        self._progress.advance(self._contest.status())

    def see(self, state: State, record: Record) -> None:
        # A resignation or a fault ends a game without a move, so that position has been shown.
        seen, self._seen = self._seen, (record.key, len(record.steps))
        if self._show and seen != self._seen:
            self._console.print("", *self.picture(state, record), sep="\n")
        going_on = record.outcome is None and state.to_act is not None
        if going_on and record.players[self._contest.game.seats[state.to_act or 0]] in self.humans:
            return
        if self._step and going_on:
            print("Press Enter for the next move. ", end="", file=sys.stderr, flush=True)
            self._step = bool(sys.stdin.buffer.readline())
        elif self._delay:
            time.sleep(self._delay)


def run_and_show(contest: C, audience: Audience, result_of: Callable[[C], R], as_json: bool) -> R:
    """However it ends, the games so far are shown."""
    try:
        contest.run(audience)
    except (KeyboardInterrupt, AgentChessError):
        if contest.tally.games:
            show(result_of(contest), as_json, gap=True)
        raise
    show(result := result_of(contest), as_json, gap=True)
    return result


def as_drawn(board: RenderableType) -> RenderableType:
    """Rich would read brackets in a string as markup."""
    return Text(board) if isinstance(board, str) else board


def _title(record: Record) -> str:
    return f"Game {record.number}: {' - '.join(record.players)}"
