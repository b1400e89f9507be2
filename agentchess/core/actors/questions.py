"""The supervisor's questions on an imperfect link."""

from dataclasses import dataclass, replace
from typing import Any

from agentchess.core.actors.link import Channel
from agentchess.core.actors.messages import Failed, Message
from agentchess.core.actors.rounds import Round, Rounds


@dataclass(frozen=True)
class Unanswered(Message):
    """In place of a team's answer, when too few replies came for one. The game then plays its default."""

    def content(self) -> dict[str, Any]:
        return {"answer": "none, as too few replies came"}


def over_link(deliberation: Rounds[Any], channel: Channel) -> Rounds[Any]:
    """The same rounds, less the questions and the replies that do not arrive."""
    return _hindered(deliberation, channel) if channel.link.hinders_questions else deliberation


def _hindered(deliberation: Rounds[Any], channel: Channel) -> Rounds[Any]:
    try:
        asking = next(deliberation)
        while (replies := (yield from _ask(asking, channel))) is not None:
            asking = deliberation.send(replies)
    except StopIteration as end:
        return end.value
    finally:
        deliberation.close()
    return Unanswered()


def _ask(asking: Round, channel: Channel) -> Rounds[dict[Any, Message] | None]:
    """None if a reply is missing that the mind cannot do without."""
    linked = [member.name for member, question in asking.questions.items() if question.on_link]
    if channel.link.budget is not None:
        channel.dice.shuffle(linked)
    exchanges = {name: channel.exchange(name) for name in linked}
    arrived: dict[Any, Message] = {}
    missed: dict[Any, Message] = {}
    for member, question in asking.questions.items():
        is_missed = member.name in exchanges and exchanges[member.name].reply is None
        (missed if is_missed else arrived)[member] = question
    replies = yield replace(asking, questions=arrived, missed=missed, exchanges=exchanges)

    silent = {name for name, exchange in exchanges.items() if not exchange.is_answered}
    if asking.optional:
        silence = Failed("no reply came", lives=True)
        return {each: silence if each.name in silent else replies[each] for each in asking.questions}
    if silent and not asking.partial:
        return None
    return {each: reply for each, reply in replies.items() if each.name not in silent}
