"""The words and the board with which a trace of this game is shown."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from agentchess.core.traces.event import Event
from agentchess.core.traces.legend import Legend, Notation, Talk
from agentchess.core.traces.stage import Picture, Stage
from agentchess.core.traces.words import counted
from agentchess.ctf.minds.team import agent_name
from agentchess.ctf.pictures import sprites


class CtfNotation(Notation):
    def __init__(self, events: Sequence[Event], before: Sequence[Event]) -> None:
        super().__init__(events, before)
        self._played = next((each for each in events if each.type == "Played" and not each.custom), None)

    def content(self, event: Event) -> dict[str, Any]:
        """Of a percept, only what is true."""
        content = {name: value for name, value in event.content.items() if name not in ("before", "after")}
        if isinstance(percept := content.get("percept"), dict) and not event.custom:
            true = {name: value for name, value in percept.items() if value}
            return true if event.type == "Perceive" else {"seat": content.get("seat")}
        return content

    def title(self) -> str | None:
        match self._played and self._played.content:
            case {"seat": int(seat), "action": str(action)}:
                return f"{agent_name(seat)}: {action}"
        return None

    def stage(self, event: Event) -> Stage | None:
        return self._stages[event is self._played]

    @cached_property
    def _stages(self) -> list[Stage | None]:
        content = self._played.content if self._played else {}
        return [_stage(content.get(moment)) for moment in ("before", "after")]


def _stage(scene: Any) -> Stage | None:
    try:
        pictures = tuple(Picture(each.svg(), each.x, each.y, each.size, each.size) for each in sprites(scene))
        places = {agent_name(seat): (x + 0.5, y + 0.5) for seat, (x, y) in enumerate(scene["agents"])}
    except (LookupError, TypeError, ValueError, AttributeError):  # A trace may hold anything.
        return None
    return Stage(pictures[0].width, pictures[0].height, pictures, places, 0.5)


def _turn(talk: Talk) -> str:
    (question,) = talk.of("Perceive")
    letters = [
        each for each in talk.events if each.receiver == question.receiver and each.sender != question.sender
    ]
    heard = f", hears {counted(len(letters), 'message')} from its team," if letters else ""
    answers = [each.content["action"] for each in talk.of("Act")]
    end = f"answers {answers[0]}" if answers else "fails"
    return f"{question.receiver} is given its percept{heard} and {end}."


LEGEND = Legend({("act", "Perceive"): _turn}, CtfNotation)
