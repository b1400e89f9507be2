"""The words and the board with which a trace of this game is shown."""

from typing import Any

from agentchess.core.traces.event import Event
from agentchess.core.traces.legend import Legend, Talk
from agentchess.core.traces.played import PlayedNotation
from agentchess.core.traces.stage import Picture, Stage
from agentchess.core.traces.words import counted
from agentchess.ctf.minds.team import agent_name
from agentchess.ctf.pictures import sprites


class CtfNotation(PlayedNotation):
    def content(self, event: Event) -> dict[str, Any]:
        """Of a percept, only what is true."""
        content = super().content(event)
        if isinstance(percept := content.get("percept"), dict) and not event.custom:
            true = {name: value for name, value in percept.items() if value}
            return true if event.type == "Perceive" else {"seat": content.get("seat")}
        return content

    def title(self) -> str | None:
        match self.played:
            case {"seat": int(seat), "action": str(action)}:
                return f"{agent_name(seat)}: {action}"
        return None

    def draw(self, scene: Any) -> Stage:
        pictures = tuple(Picture(each.svg(), each.x, each.y, each.size, each.size) for each in sprites(scene))
        places = {agent_name(seat): (x + 0.5, y + 0.5) for seat, (x, y) in enumerate(scene["agents"])}
        return Stage(pictures[0].width, pictures[0].height, pictures, places, 0.5)


def _turn(talk: Talk) -> str:
    (question,) = talk.of("Perceive")
    letters = [
        each
        for each in talk.events
        if each.receiver == question.receiver and each.sender != question.sender and not each.fate
    ]
    heard = f", hears {counted(len(letters), 'message')} from its team," if letters else ""
    answers = [each.content["action"] for each in talk.of("Act")]
    if question.fate:
        return f"{question.receiver} is not given its percept, and waits."
    end = f"answers {answers[0]}" if answers else "fails" if talk.of("Failed") else "is not heard"
    return f"{question.receiver} is given its percept{heard} and {end}."


LEGEND = Legend({("act", "Perceive"): _turn}, CtfNotation)
