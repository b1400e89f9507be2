"""A sentence on a phase or a round: the game's own, or else one that says who sent what."""

import contextlib
from collections import Counter
from collections.abc import Callable

from agentchess.core.support.text import printable
from agentchess.core.traces.event import LISTENER, Event, kind_of
from agentchess.core.traces.legend import Legend, Talk
from agentchess.core.traces.words import counted, passages

MOST_TYPES = 4


def caption(talk: Talk, opener: Event, legend: Legend) -> str:
    words = None
    key = opener.phase, opener.type
    if not opener.custom and (known := legend.captions.get(key) or _ANY_GAME.get(key)):
        # An old trace does not say which types are a user's own, and those may hold anything.
        with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError, OverflowError):
            words = known(talk)
    words = words or _who_sent_what(talk, opener, legend.member)
    if marks := passages(talk.events):
        words += f" On the link: {marks}."
    if failed := sum(event.type == "Replaced" and not event.custom for event in talk.events):
        words += f" {counted(failed, 'failed actor')} {'is' if failed == 1 else 'are'} replaced."
    if any(event.type == "GaveUp" and not event.custom for event in talk.events):
        words += " The supervisor gives up."
    return printable(words)


def _who_sent_what(talk: Talk, opener: Event, member: str) -> str:
    def who(agents: set[str]) -> str:
        if len(agents) > 1:
            return counted(len(agents), member)
        (agent,) = agents
        role = agent.rpartition(".")[2]
        return f"the {role}" if role in ("supervisor", LISTENER) else talk.notation.name(agent)

    within = [event for event in talk.events if LISTENER not in (event.sender, event.receiver)]
    events = within if opener in within else talk.events
    sent = [event for event in events if event.sender == opener.sender]
    sent = [event for event in sent if event.type != "Enlist" or opener.type == "Enlist"]
    types = list(dict.fromkeys(event.type for event in sent))
    receivers = {event.receiver for event in sent}
    words = f"{who({opener.sender})} sends {_listed(types)} to {who(receivers)}"
    if len(sent) > len(receivers):
        words += f", {len(sent):,} times in all"

    asked = {event.order for event in sent}
    if replies := Counter(event.type for event in events if event.answers in asked and not event.fate):
        counts = [f"{count:,} {kind}" for kind, count in replies.most_common()]
        words += f", and gets {_listed(counts)}"
    if letters := sum(kind_of(event) == "letter" and not event.fate for event in within):
        words += f"; {counted(letters, 'letter')} {'passes' if letters == 1 else 'pass'} between them"
    return ("The" + words[3:] if words.startswith("the ") else words) + "."


def _listed(items: list[str]) -> str:
    if len(items) > MOST_TYPES:
        items = [*items[: MOST_TYPES - 1], "others"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def _muster(talk: Talk) -> str:
    if not (enlisted := talk.of("Enlist")):
        return f"The listener tells {talk.notation.name(talk.events[0].receiver)} who is in its team."
    return f"{talk.notation.name(enlisted[0].sender)} enlists {counted(len(enlisted), 'agent')}."


def _choice(talk: Talk) -> str:
    parts = ["the supervisor hands over its answer" for _ in talk.of("Decided")[:1]]
    parts += [f"the listener plays “{event.content['action']}”" for event in talk.of("Played")]
    return "T" + "; ".join(parts)[1:] + "."


def _talk(talk: Talk) -> str:
    letters = [event for event in talk.events if kind_of(event) == "letter"]
    if not letters:
        return f"The supervisor lets {counted(len(talk.of('Confer')), 'agent')} talk."
    writers = counted(len({event.sender for event in letters}), "agent")
    replies = sum(event.answers is not None for event in letters)
    return f"{counted(len(letters), 'letter')} from {writers}" + (
        f", {replies:,} in reply." if replies else "."
    )


_ANY_GAME: dict[tuple[str, str], Callable[[Talk], str]] = {
    ("muster", "Muster"): _muster,
    ("muster", "Enlist"): _muster,
    ("muster", "Roster"): lambda talk: "The supervisor reports who is in its team.",
    ("request", "Decide"): lambda talk: (
        f"The listener asks {talk.notation.name(talk.events[0].receiver)} to decide."
    ),
    ("talk", "Confer"): _talk,
    ("talk", "Deliver"): _talk,
    ("progress", "Leaning"): lambda talk: "The supervisor shows its answer so far.",
    ("choice", "Decided"): _choice,
    ("choice", "Played"): _choice,
    ("supervision", "Replaced"): lambda talk: f"{talk.notation.name(talk.events[0].content['agent'])} fails.",
}
