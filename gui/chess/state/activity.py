"""Something that has the window for a while, such as the tour or a puzzle, while the user's game waits."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import chess

if TYPE_CHECKING:
    from .line import Line
    from .playing import Playing
    from .reviewing import Reviewing
    from .scene import Scene
    from .session import Session
    from .tabs import Tab


class Activity:
    """`Session.begin` gives it the window, and `Session.end_activity` gives the game back as it was.

    It puts games of its own on the board with `Session.visit`. They are not stored.
    """

    tabs = False
    """Whether the tabs stay beside its panel. Without them, nothing on the screen gives a move away."""

    def __init__(self, session: "Session") -> None:
        self.session = session

    def start(self) -> None:
        """The board has a copy of the position that was shown."""

    def tick(self) -> float:
        """Before each frame. Returns the seconds until it is next due."""
        return math.inf

    def close(self) -> None:
        """Stops its work. It is called once, however the activity ends."""

    @property
    def movable(self) -> chess.Color | None:
        """Whose pieces can be picked up in the position shown."""
        return None

    def move(self, move: chess.Move) -> None:
        """A legal move of that side, dragged or typed. It has not been played."""

    def scene(self, scene: "Scene") -> "Scene":
        """What the board shows, given what it would show."""
        return scene

    def space(self) -> tuple[str, Callable[[], object]] | None:
        """What the space bar does, in words such as `goes on with the tour`, and the doing."""
        return None

    def hint(self) -> None:
        """Ctrl+H."""

    def escape(self) -> None:
        """Esc, when there is nothing else to cancel."""
        self.session.end_activity()


class Waiting(NamedTuple):
    """The user's game, and how it was shown, while an activity has the window."""

    playing: "Playing"
    line: "Line"
    reviewing: "Reviewing | None"
    tab: "Tab"
    flipped: bool
    tabs_on: bool

    @staticmethod
    def of(session: "Session") -> "Waiting":
        shown = session.tab, session.flipped, session.tabs_on
        return Waiting(session.playing, session.line, session.reviewing, *shown)
