"""The words and the board for a game in which the referee notes each action, with the scenes around it."""

import contextlib
from functools import cached_property
from typing import Any

from agentchess.core.traces.event import BOARD, Event
from agentchess.core.traces.legend import Notation
from agentchess.core.traces.stage import Stage


class PlayedNotation(Notation):
    """A game's subclass writes `draw`."""

    def draw(self, scene: Any) -> Stage | None:
        """One `Game.scene`. A trace may hold anything, so this is allowed to fail on what is none."""
        return None

    @cached_property
    def played(self) -> dict[str, Any]:
        """`seat`, `side`, `action`, and the scenes `before` and `after`. Empty if the turn was lost."""
        return next((event.content for event in self.events if event.receiver == BOARD), {})

    def content(self, event: Event) -> dict[str, Any]:
        return {"action": self.played.get("action")} if event.receiver == BOARD else event.content

    def title(self) -> str | None:
        match self.played:
            case {"side": str(side), "action": str(action)}:
                return f"{side}: {action}"
        return None

    def stage(self, event: Event) -> Stage | None:
        return self._stages[event.receiver == BOARD]

    @cached_property
    def _stages(self) -> tuple[Stage | None, Stage | None]:
        with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError):
            return self.draw(self.played["before"]), self.draw(self.played["after"])
        return None, None
