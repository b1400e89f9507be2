"""The part of a session that is about its tabs: which is shown, and the place in it."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import ClassVar

from agentchess.core.traces.event import Event
from agentchess.core.traces.folding import FoldedDecision
from agentchess.core.traces.legend import Legend

from ...messages.playback import Playback
from ...toolkit.session import BaseSession
from .course import Course
from .history import Turn

MESSAGES, FAULTS = "Messages", "Faults"


class TabbedSession(BaseSession):
    legend: ClassVar[Legend] = Legend()
    tabs: ClassVar[tuple[str, ...]] = MESSAGES, FAULTS
    course: Course

    def __init__(self) -> None:
        super().__init__()
        self.tab = self.tabs[0]
        self.playback: Playback | None = None
        self._last_playback: tuple[Turn, Playback] | None = None
        """It keeps its place while another tab is shown."""

    def may_show_messages(self, turn: Turn) -> bool:
        """A game with secrets keeps them while a person plays."""
        return True

    def may_show_faults(self) -> bool:
        """A fault names its agent and quotes its words, and either may be a secret."""
        return True

    def shown_events(self, turn: Turn) -> Sequence[Event]:
        """A game may instead take the secrets out of its messages."""
        return turn.events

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

    def _run_playback(self) -> None:
        course, turn, last = self.course, self.course.turn, self._last_playback
        self.playback = None
        if self.tab != MESSAGES or turn is None or not turn.events or not self.may_show_messages(turn):
            return
        if last is None or last[0] is not turn:
            before = (
                self.shown_events(course.history.turns[course.position - 2]) if course.position > 1 else ()
            )
            decision = FoldedDecision(self.shown_events(turn), self.legend, before)
            last = self._last_playback = turn, Playback(decision, last[1].choices if last else None)
        self.playback = last[1]
        self.playback.tick()
