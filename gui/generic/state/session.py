"""All that a game's window holds. A game subclasses it, and overrides what differs."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Callable, Iterable
from operator import itemgetter
from pathlib import Path
from typing import Any, ClassVar

from agentchess.core.game import Game, IllegalAction
from agentchess.core.record import Fault, Outcome, Record, Seat
from agentchess.core.support.errors import AgentChessError
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.legend import Legend

from ...messages.playback import Playback
from ...messages.recorder import Recorder
from ...toolkit.paths import working_folder
from ...toolkit.session import BaseSession, Prompt
from .course import Course, unplayed
from .faults import Excerpts, brief
from .history import History, Turn
from .runner import Terms
from .setup import Setup, title
from .store import GameStore

MESSAGES, FAULTS = "Messages", "Faults"
PATIENCE = 0.5
"""Seconds after which the window says whom it is waiting for."""


class GameSession(BaseSession):
    rules: ClassVar[type[Game]]
    legend: ClassVar[Legend] = Legend()
    tabs: ClassVar[tuple[str, ...]] = MESSAGES, FAULTS
    unit: ClassVar[str] = "move"
    """What the game calls the stretch from one stop to the next."""
    speeds: ClassVar[tuple[float, ...]] = 0.5, 1, 2, 4, 8, 16, 60, math.inf
    speed: float = 2
    rehearse: ClassVar[bool] = False
    """Whether players who take up a game must be asked all its turns again, as no news would brief them."""

    def __init__(self, folder: Path, actors: str = "inline") -> None:
        super().__init__()
        self.store = GameStore(folder, self.rules, self.complain_later)
        self.settings = self.store.settings()
        self.actors = actors
        self.recorder: Recorder | None = None
        self.tab = self.tabs[0]
        self.choices = self.store.last_setup() or self.default_setup()
        """Those of the last game that was started."""
        self.asked_for: set[str] = set()
        """The players that the user has named, or has agreed to run."""
        self.playback: Playback | None = None
        self._last_playback: tuple[Turn, Playback] | None = None
        self.course = self._course(self.default_setup())
        self.excerpts = Excerpts(self.background)

    # What a game supplies

    @abstractmethod
    def default_setup(self) -> Setup: ...

    @staticmethod
    def is_stop(state: Any) -> bool:
        """Whether stepping stops here. It is called on the referee's thread too."""
        return True

    @staticmethod
    def describe(turn: Turn, state: Any) -> Iterable[str]:
        """For a `Log`, whatever is worth a line about the turn that has led to this state."""
        return ()

    def seat_name(self, seat: Seat) -> str:
        game = self.course.setup.game
        return game.sides[game.seats[seat]].capitalize()

    def place_text(self, position: int) -> str:
        stops = self.course.history.stops
        count = bisect_right(stops, position) - 1
        beyond = position - stops[count]
        return f"{self.unit.capitalize()} {count:,}" + f" + {beyond}" * bool(beyond)

    def ending_text(self, outcome: Outcome) -> str:
        return f"{str(outcome.reason).capitalize()}."

    def prompt_text(self) -> str:
        """How the person who is awaited can act."""
        return ""

    def may_show_messages(self, turn: Turn) -> bool:
        """A game with secrets keeps them while a person plays."""
        return True

    def loaded(self) -> None:
        """Another game is shown."""

    def played(self, turn: Turn) -> None:
        """A turn has been added to the history."""

    # Games

    def start(self, setup: Setup, *, paused: bool = False) -> None:
        """Raises `InputError` for what is wrong at a glance. Other failures are reported when they come."""
        self.choices = setup = self._checked(setup)
        self.store.save_setup(setup)
        self.show(self._course(setup))
        self.play_on(paused=paused)

    def first_setup(self) -> Setup:
        """The last choices, unless they would run a file or a program that nobody has asked for."""
        try:
            return self.default_setup() if self.choices.foreign else self._checked(self.choices)
        except AgentChessError:
            return self.default_setup()

    def stored(self, game: Game, record: Record, folder: Path | None = None) -> Course:
        """Any thread may call it. Its players' files are taken to be in the folder."""
        setup = Setup.of(game, record).located(folder or Path(working_folder()))
        return self._course(setup, record)

    def show(self, course: Course) -> None:
        self._leave()
        self.course, self.prompt, self.excerpts = course, None, Excerpts(self.background)
        self.loaded()

    def play_on(self, *, paused: bool = False) -> None:
        """The players carry the game on from the position shown. Their files are read afresh."""
        terms = Terms(self.is_stop, self.rehearse, self.actors, self.recorder)
        self.course.begin(terms, self.background, self._played, self._failed)
        self.course.running, self.excerpts = not paused, Excerpts(self.background)
        self.asked_for |= set(self.course.setup.players)

    def act(self, action: str) -> None:
        """A person's action. Nothing happens unless one is awaited."""
        if self.course.awaited is not None:
            try:
                self.course.act(action, self.speed)
                self.notice = None
            except IllegalAction as error:
                self.complain(f"{str(error)[:1].upper()}{str(error)[1:]}.")

    def take_back(self) -> None:
        course = self.course
        if course.kept and (before := course.history.last_turn(course.position, course.people)) is not None:
            course.go(before)
            self.play_on()
            self._keep()

    def resign(self, seat: Seat) -> None:
        if self.course.runner:
            self.course.runner.resign(seat)

    def change_speed(self, by: int) -> None:
        self.speed = self.speeds[max(0, min(self.speeds.index(self.speed) + by, len(self.speeds) - 1))]

    def step(self, by: int, *, finely: bool = False) -> None:
        """Messages belong to a single turn."""
        self.course.step(by, finely=finely or (self.tab == MESSAGES and abs(by) == 1))

    def tick(self) -> float:
        due = self.course.tick(self.speed)
        self._run_playback()
        runner = self.course.runner
        return min(due, PATIENCE if runner and runner.busy else math.inf)

    def save_settings(self) -> None:
        self.store.save_settings(self.settings)

    def close(self) -> None:
        runner = self.course.runner
        self._leave()
        self.save_settings()
        self.store.close()
        if runner:
            runner.thread.join(3)

    # The tabs

    @property
    def fault_shown(self) -> int:
        """The index of the last one up to the position shown, or else of the first."""
        faults = self.course.history.faults
        return max(0, bisect_right(faults, self.course.position, key=itemgetter(0)) - 1)

    def open_tab(self, tab: str) -> None:
        self.tab = tab

    def next_tab(self, by: int) -> None:
        self.open_tab(self.tabs[(self.tabs.index(self.tab) + by) % len(self.tabs)])

    def step_in_tab(self, by: int) -> None:
        course = self.course
        if self.playback:
            self.playback.go(self.playback.index + by)
        else:
            entries = course.history.faults if self.tab == FAULTS else course.history.notes
            beyond = [position for position, _ in entries if (position - course.position) * by > 0]
            course.go(min(beyond, key=lambda position: position * by, default=course.position))

    def refine_messages(self, by: int) -> None:
        if self.playback:
            self.playback.step_by(self.playback.choices.level + by)

    def space(self) -> tuple[str, Callable[[], object]]:
        """What the space bar does now."""
        course = self.course
        if self.playback and not course.running:
            return f"{'pauses' if self.playback.playing else 'plays'} the messages", self.playback.toggle
        if course.running:
            return "pauses the game", course.toggle
        return "runs the game" if course.live and course.at_end else "replays the game", course.toggle

    def cancel(self) -> None:
        if self.playback and self.playback.narrowed:
            self.playback.choose(agent="", type="", search="")
        else:
            self.tab = self.tabs[0]
        self.notice = None

    def player_name(self, seat: Seat) -> str:
        setup = self.course.setup
        return title(setup.players[setup.game.seats[seat]])

    # What goes on by itself

    def _course(self, setup: Setup, record: Record | None = None) -> Course:
        return Course(setup, History(setup.game, record or unplayed(setup), self.is_stop, self.describe))

    def _checked(self, setup: Setup) -> Setup:
        setup.check()
        return setup.located(Path(working_folder()))

    def _played(self, turn: Turn) -> None:
        course = self.course
        if course.history.outcome or turn.seat in course.people:
            self._keep()
        if turn.faults and len(course.history.faults) == len(turn.faults):
            self._first_fault(turn.seat, turn.faults[0])
        self.played(turn)

    def _first_fault(self, seat: Seat, fault: Fault) -> None:
        """Whoever is only watching will want to look into it."""
        if self.course.people:
            self.complain(f"{self.seat_name(seat)}: {fault.kind}. {brief(fault.detail)}")
        else:
            self.course.pause()
            self.tab = FAULTS

    def _failed(self, why: str) -> None:
        def again() -> None:
            self.course.go(len(self.course.history))
            self.play_on()

        answers = ("Try again", again), ("Close", lambda: None)
        self.prompt = Prompt("The game cannot go on", f"{brief(why).rstrip('.')}.", answers)

    def _keep(self) -> None:
        course = self.course
        if course.kept:
            record, over = course.history.recorder(course.setup.players), course.history.outcome is not None
            self.store.keep(course.name, course.setup.game, record, over=over)

    def _leave(self) -> None:
        if self.course.live:
            self._keep()
        self.course.end()

    def _run_playback(self) -> None:
        course, turn, last = self.course, self.course.turn, self._last_playback
        self.playback = None
        if self.tab != MESSAGES or turn is None or not turn.events or not self.may_show_messages(turn):
            return
        if last is None or last[0] is not turn:
            before = course.history.turns[course.position - 2].events if course.position > 1 else ()
            decision = FoldedDecision(turn.events, self.legend, before)
            last = self._last_playback = turn, Playback(decision, last[1].choices if last else None)
        self.playback = last[1]
        self.playback.tick()
