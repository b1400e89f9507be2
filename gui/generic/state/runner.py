"""The referee and the players, on a thread of their own, so that the window never waits for them."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple

from agentchess.core.game import Game
from agentchess.core.record import Outcome, Seat, Step
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.player import Player

from ...messages.recorder import Recorder
from ...toolkit.background import Background, Callback, cause
from .hiring import hire_for_window
from .history import Snapshot, Turn, in_order
from .setup import Setup


class Terms(NamedTuple):
    """How a window's games are run."""

    is_stop: Callable[[Any], bool]
    rehearse: bool
    actors: str
    recorder: Recorder | None


class Runner:
    """Its methods are for the window's thread, where `played` and `failed` are called too."""

    def __init__(
        self,
        setup: Setup,
        past: Snapshot,
        terms: Terms,
        background: Background,
        played: Callable[[Turn, Outcome | None], object],
        failed: Callable[[str], object],
    ) -> None:
        self.people = setup.people
        """The seats at which it stops."""
        self.ready = False
        self.since = time.monotonic()
        """When it began what it is doing now."""
        self._terms, self._background, self._played, self._failed = terms, background, played, failed
        self._players: list[Player] = []
        self._jobs: SimpleQueue[Callable[[LiveGame], object] | None] = SimpleQueue()
        self._unfinished = 0
        self._halting = self._closed = False
        self._submit(self._begin)
        self.thread = threading.Thread(target=self._serve, args=(setup, past), name="referee", daemon=True)
        self.thread.start()

    @property
    def busy(self) -> bool:
        return self._unfinished > 0

    def play(self, stops: int) -> None:
        """Lets the players play so many steps, or with 0 one turn. It stops early for a person."""
        self._halting = False
        self._submit(partial(self._play, stops))

    def act(self, seat: Seat, action: str) -> None:
        self._submit(lambda live: self._turn(live, action) if live.state.to_act == seat else None)

    def halt(self) -> None:
        """At the end of the step in hand."""
        self._halting = True

    def resign(self, seat: Seat) -> None:
        self.halt()
        self._submit(lambda live: self._reporting(live, partial(live.resign, seat)))

    def close(self) -> None:
        """Returns at once. The thread ends when the players are gone."""
        self._closed = True
        self._jobs.put(None)
        for player in self._players if self.busy else ():
            player.interrupt()

    def _submit(self, job: Callable[[LiveGame], object]) -> None:
        self._unfinished += 1
        self._jobs.put(job)

    def _finished(self) -> None:
        self._unfinished, self.ready = self._unfinished - 1, True

    def _post(self, callback: Callback) -> None:
        self._background.post(lambda: self._closed or callback())

    # The rest runs on the thread.

    def _serve(self, setup: Setup, past: Snapshot) -> None:
        try:
            record, self._began = past.record(), time.perf_counter()
            # Only actions can be asked again, so a rehearsal begins after the last penalty.
            known = (
                max((each.after for each in record.penalties), default=0) if self._terms.rehearse else None
            )
            briefed = replace(record, steps=record.steps[:known], faults=())
            game, players, actors = setup.game, setup.players, self._terms.actors
            with LiveGame(
                game, players, seed=setup.seed, actors=actors, traced=True, past=briefed, hire=self._hire
            ) as live:
                self._rehearse(live, record.steps[len(briefed.steps) :], len(record.penalties))
                while not self._closed and (job := self._jobs.get()):
                    job(live)
                    self._post(self._finished)
        except Exception as error:
            self._post(partial(self._failed, cause(error)))

    def _hire(self, game: Game, entrant: Entrant) -> Player:
        self._players.append(player := hire_for_window(game, entrant))
        if self._closed:
            player.interrupt()
        return player

    def _rehearse(self, live: LiveGame, steps: Sequence[Step], penalties: int) -> None:
        for step in steps:
            if not self._closed:
                live.step(step.action, ask=True)
                live.take_trace()
                live.drop_reports(len(live.steps) - 1)
        self._reported = len(live.steps), penalties, len(live.faults) if steps else 0

    def _begin(self, live: LiveGame) -> None:
        self._reporting(live, lambda: None)  # A player who cannot begin is penalized.

    def _play(self, stops: int, live: LiveGame) -> None:
        while not self._closed and live.outcome is None and live.state.to_act not in self.people:
            self._turn(live, None)
            at_stop = self._terms.is_stop(live.state)
            stops -= at_stop
            if stops <= 0 or (at_stop and self._halting):
                return

    def _turn(self, live: LiveGame, action: str | None) -> None:
        self.since = time.monotonic()
        # An agent that a person steers goes on perceiving.
        self._reporting(live, live.step if action is None else partial(live.step, action, ask=True))

    def _reporting(self, live: LiveGame, do: Callable[[], object]) -> None:
        do()
        steps, penalties, faults = self._reported
        if not (played := list(in_order(live.steps[steps:], live.penalties[penalties:], steps))):
            return
        self._reported = len(live.steps), len(live.penalties), len(live.faults)
        events = live.take_trace()
        if recorder := self._terms.recorder:
            for event in events:
                recorder.write(event, self._began)
        turns = [*map(Turn.of, played[:-1]), Turn.of(played[-1], live.faults[faults:], events)]
        live.drop_reports(steps)
        for turn in turns:
            self._post(partial(self._played, turn, live.outcome if turn is turns[-1] else None))
