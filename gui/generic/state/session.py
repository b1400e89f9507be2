"""All that a game's window holds. A game subclasses it, and overrides what differs."""

import math
from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, ClassVar

from agentchess.core.game import Game, IllegalAction
from agentchess.core.record import Fault, Outcome, Record, Seat
from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.traces.event import Event
from agentchess.core.traces.words import counted

from ...messages.recorder import Recorder
from ...toolkit.paths import working_folder
from ...toolkit.session import Prompt
from .course import Course, unplayed
from .faults import Excerpts, brief
from .history import History, Turn
from .runner import Terms
from .setup import Setup, title
from .store import GameStore
from .tabs import FAULTS, MESSAGES, TabbedSession

PATIENCE = 0.5
"""Seconds after which the window says whom it is waiting for."""


class GameSession(TabbedSession):
    rules: ClassVar[type[Game]]
    unit: ClassVar[str] = "move"
    """What the game calls the stretch from one stop to the next."""
    speeds: ClassVar[tuple[float, ...]] = 0.5, 1, 2, 4, 8, 16, 60, math.inf
    speed: float = 2
    rehearse: ClassVar[bool] = False
    """Whether players who take up a game must be asked all its turns again, as no news would brief them."""
    takes_back_endings: ClassVar[bool] = True
    """Not in a game whose end shows its secrets."""

    def __init__(self, folder: Path, actors: str = "inline") -> None:
        super().__init__()
        self.store = GameStore(folder, self.rules, self.complain_later)
        self.settings = self.store.settings()
        self.actors = actors
        self.recorder: Recorder | None = None
        self.choices = self.store.last_setup() or self.default_setup()
        """Those of the last game that was started."""
        self.asked_for: set[str] = set()
        """The players that the user has named, or has agreed to run."""
        self.course = self.course_of(self.default_setup())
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

    @staticmethod
    def trim(state: Any) -> None:
        """Drops what the window does not need of a state that grows, as it keeps many copies."""

    @staticmethod
    def occasion(record: Record) -> str:
        """For a list of games."""
        return f"{record.date} · {counted(len(record.steps), 'action')} · {record.reason or 'unfinished'}"

    @staticmethod
    def other_game(path: Path) -> tuple[Game, Record] | None:
        """The game in a file that is not JSON, if the game has a format of its own."""
        return None

    @classmethod
    def traced_setup(cls, decisions: Sequence[Sequence[Event]]) -> Setup:
        """The game that a trace begins with, if the trace tells enough to play it again."""
        raise InputError(f"this window opens no traces; agentchess {cls.rules.name} trace shows them")

    def seat_name(self, seat: Seat) -> str:
        game = self.course.setup.game
        return game.sides[game.seats[seat]].capitalize()

    def place_text(self, position: int) -> str:
        """The step that ends at this position, or is under way there."""
        return f"{self.unit.capitalize()} {bisect_left(self.course.history.stops, position):,}"

    def ending_text(self, outcome: Outcome) -> str:
        return f"{str(outcome.reason).capitalize()}."

    def prompt_text(self) -> str:
        """How the person who is awaited can act."""
        return ""

    def loaded(self) -> None:
        """Another game is shown."""

    def played(self, turn: Turn) -> None:
        """A turn has been added to the history."""

    # Games

    def start(self, setup: Setup, *, paused: bool = False) -> None:
        """Raises `InputError` for what is wrong at a glance. Other failures are reported when they come."""
        self.choices = setup = self._checked(setup)
        self.store.save_setup(setup)
        self.show(self.course_of(setup))
        self.play_on(paused=paused)

    def first_setup(self) -> Setup:
        """The last choices, unless they would run a file or a program that nobody has asked for."""
        try:
            return self.default_setup() if self.choices.foreign else self._checked(self.choices)
        except AgentChessError:
            return self.default_setup()

    @classmethod
    def course_of(cls, setup: Setup, record: Record | None = None) -> Course:
        return Course(
            setup, History(setup.game, record or unplayed(setup), cls.is_stop, cls.describe, cls.trim)
        )

    @classmethod
    def stored(cls, game: Game, record: Record, folder: Path | None = None) -> Course:
        """Its players' files are taken to be in the folder."""
        return cls.course_of(Setup.of(game, record).located(folder or Path(working_folder())), record)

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

    def player_name(self, seat: Seat) -> str:
        setup = self.course.setup
        return title(setup.players[setup.game.seats[seat]])

    # What goes on by itself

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
            detail = brief(fault.detail) if self.may_show_faults() else "The cause is shown after the game."
            self.complain(f"{self.seat_name(seat)}: {fault.kind}. {detail}")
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
        """The reports are slow to write, and so wait until the players have gone."""
        course = self.course
        if course.kept:
            snapshot = course.history.snapshot(course.setup.players)
            self.store.keep(course.name, course.setup.game, snapshot, reports=not course.live)

    def _leave(self) -> None:
        if self.course.live:
            self.course.end()
            self._keep()
