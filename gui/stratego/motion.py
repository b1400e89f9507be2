"""The moves as they are shown: one after the other, though an answer may come within milliseconds."""

import time

from agentchess.stratego.position import Moved

from ..generic.state.course import Course

SLIDE, FIGHT = 0.2, 1.3
"""In seconds."""
FASTEST = 4
"""At more moves a second, they are not animated."""


class Motion:
    def __init__(self) -> None:
        self.position = 0
        """The one that is shown, or that `moved` is leading to."""
        self.moved: Moved | None = None
        self.seconds = 0.0
        """Since it began."""
        self._began = 0.0

    @property
    def left(self) -> float:
        return SLIDE + FIGHT * (self.moved.defender is not None) - self.seconds if self.moved else 0

    def skip(self, course: Course) -> None:
        self.position, self.moved = course.position, None

    def follow(self, course: Course, speed: float) -> Moved | None:
        """Returns the move that has just set off."""
        self.seconds = time.monotonic() - self._began
        if self.left <= 0:
            self.moved = None
        behind, answered = course.position - self.position, bool(course.people) and course.at_end
        if not 0 <= behind <= 1 + answered or (course.running and speed > FASTEST and not answered):
            self.skip(course)
        elif behind and not (answered and self.moved):
            before, after = (course.history.state(self.position + each).history for each in (0, 1))
            self.moved = after[-1] if len(after) > len(before) else None
            self.position, self.seconds, self._began = self.position + 1, 0, time.monotonic()
            return self.moved
        return None
