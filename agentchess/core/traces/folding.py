"""Folds a trace into decisions, those into phases, those into rounds, and a round into bursts.

Each decision, phase and round is an unbroken run of the trace. What is inside is worked out when asked for.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter

from agentchess.core.support.text import printable
from agentchess.core.traces.captions import caption
from agentchess.core.traces.event import LISTENER, Event, is_member, kind_of, team_of
from agentchess.core.traces.legend import Legend, Notation, Talk
from agentchess.core.traces.words import one_line, passage, passages

Keep = Callable[[Event, "FoldedDecision"], bool]
"""Says whether a message is to be shown."""


def fold(events: Iterable[Event], legend: Legend, keep: Keep | None = None) -> Iterator["FoldedDecision"]:
    """With `keep`, only those parts are given in which something is left. Captions still tell the whole."""
    before: Sequence[Event] = ()
    for _, run in itertools.groupby(events, attrgetter("game", "decision")):
        decision = FoldedDecision(list(run), legend, before, keep)
        before = decision.whole
        if decision.events:
            yield decision


@dataclass(frozen=True, eq=False)
class Part:
    whole: Sequence[Event]
    """Its messages, shown or not."""

    @property
    def events(self) -> Sequence[Event]:
        """Those that are shown."""
        raise NotImplementedError

    @property
    def count(self) -> int:
        return len(self.events)

    @property
    def began(self) -> float:
        """When the work on its first message began."""
        return self.whole[0].time - self.whole[0].worked

    @property
    def seconds(self) -> float:
        return max(self.whole[-1].time - self.began, 0.0)


@dataclass(frozen=True, eq=False)
class FoldedDecision(Part):
    legend: Legend
    before: Sequence[Event] = ()
    """The messages of the decision before."""
    keep: Keep | None = None

    @cached_property
    def events(self) -> Sequence[Event]:
        keep = self.keep
        return self.whole if keep is None else [event for event in self.whole if keep(event, self)]

    @property
    def game(self) -> int | None:
        return self.whole[-1].game

    @property
    def ply(self) -> int | None:
        return self.whole[-1].ply

    @property
    def number(self) -> int | None:
        return self.whole[-1].decision

    @cached_property
    def notation(self) -> Notation:
        return self.legend.notation(self.whole, self.before)

    @cached_property
    def caption(self) -> str:
        return printable(self.notation.title() or f"Decision {self.number or 1}")

    @cached_property
    def phases(self) -> list["Phase"]:
        phases = (Phase(run, self) for run in _phases(self.whole))
        return [phase for phase in phases if phase.events]

    def narrowed(self, keep: Keep | None) -> "FoldedDecision":
        return replace(self, keep=keep)

    def name(self, agent: str) -> str:
        """What every view calls the agent."""
        return printable(self.notation.name(agent))

    def summary(self, event: Event) -> str:
        """A message's content on one line, in the game's notation, after what the link did to it."""
        words = one_line(self.notation.content(event))
        return f"[{mark}] {words}".rstrip() if (mark := passage(event)) else words

    def question(self, reply: Event) -> Event | None:
        """The message that this one answers, even if it is not shown."""
        return None if reply.answers is None else self._by_order.get(reply.answers)

    def shown(self, events: Sequence[Event]) -> Sequence[Event]:
        return events if self.keep is None else [event for event in events if id(event) in self._kept]

    @cached_property
    def _by_order(self) -> dict[int, Event]:
        return {event.order: event for event in self.whole}

    @cached_property
    def _kept(self) -> set[int]:
        return set(map(id, self.events))


@dataclass(frozen=True, eq=False)
class Step(Part):
    """A phase or a round."""

    decision: FoldedDecision

    @cached_property
    def events(self) -> Sequence[Event]:
        return self.decision.shown(self.whole)

    @cached_property
    def opener(self) -> Event:
        """Its first message, but for the letters that come with a question."""
        return next((event for event in self.whole if not _is_letter(event)), self.whole[0])

    @property
    def name(self) -> str:
        """That of the phase."""
        return printable(self.opener.phase or self.opener.type)

    @cached_property
    def caption(self) -> str:
        return caption(Talk(self.whole, self.decision.notation), self.opener, self.decision.legend)


class Phase(Step):
    """Phases that take turns, as when a search goes deeper, are one, with the name of the first."""

    @cached_property
    def rounds(self) -> list["Round"]:
        rounds = (Round(run, self.decision) for run in _rounds(self.whole))
        return [each for each in rounds if each.events]


class Round(Step):
    """One type of question, put at most once to each agent, together or in turn, and the replies."""

    @cached_property
    def bursts(self) -> list["Burst"]:
        return bursts_of(self.events)


class Burst(Part):
    """Messages of one type, from one sender to many, in reply from many to one, or between members."""

    @property
    def events(self) -> Sequence[Event]:
        return self.whole

    @property
    def type(self) -> str:
        return self.whole[0].type

    @property
    def passages(self) -> str:
        """What the link did to them."""
        return passages(self.whole)

    @property
    def senders(self) -> list[str]:
        return list(dict.fromkeys(event.sender for event in self.whole))

    @property
    def receivers(self) -> list[str]:
        return list(dict.fromkeys(event.receiver for event in self.whole))

    @property
    def alike(self) -> bool:
        """Whether they all say the same."""
        return all(event.content == self.whole[0].content for event in self.whole)


def bursts_of(events: Iterable[Event]) -> list[Burst]:
    """In the order of their first messages."""
    groups: dict[tuple[str, str, str, bool], list[Event]] = {}
    for event in events:
        kind = kind_of(event)
        hub = {"question": event.sender, "reply": event.receiver, "letter": ""}[kind]
        groups.setdefault((event.type, kind, hub, bool(event.fate)), []).append(event)
    return [Burst(events) for events in groups.values()]


def _is_letter(event: Event) -> bool:
    return kind_of(event) == "letter"


def _is_repair(event: Event) -> bool:
    """Whether it is part of replacing a member, in the middle of other work."""
    return not event.custom and event.type in ("Enlist", "Replaced", "GaveUp", "Failed")


def _opens(event: Event) -> bool:
    """Whether it can begin a round."""
    return (event.answers is None or event.receiver == LISTENER) and not _is_letter(event)


def _cut(events: Sequence[Event], starts: Iterable[int]) -> Iterator[Sequence[Event]]:
    """Letters are delivered just before a question to a member, and so go with it."""
    cuts = [0]
    for start in starts:
        to_member = is_member(events[start].receiver)
        while to_member and start > cuts[-1] and _is_letter(events[start - 1]):
            start -= 1
        if start > cuts[-1]:
            cuts.append(start)
    return (events[start:end] for start, end in itertools.pairwise([*cuts, len(events)]))


def _phases(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    # A phase lasts until its name last comes up in the same request of the listener.
    request, team = 0, ""
    openers = []
    for index, event in enumerate(events):
        if event.sender == LISTENER:
            request, team = request + 1, team_of(event.receiver) or team
        if _opens(event) and (event.sender == LISTENER or not _is_repair(event)):
            openers.append((index, request, (event.phase or event.type, event.custom, team)))
    ends = {(request, name): index for index, request, name in openers}

    starts, end, latest = [], -1, None
    for index, request, name in openers:
        if index > end and name != latest:
            starts.append(index)
        end, latest = max(end, ends[request, name]), name
    return _cut(events, starts)


def _rounds(events: Sequence[Event]) -> Iterator[Sequence[Event]]:
    starts, kind, asked = [], None, set[str]()
    mustering = events[0].type == "Muster"
    for index, event in enumerate(events):
        if not _opens(event):
            continue
        if _is_repair(event) and not (mustering and event.type == "Enlist"):
            asked.discard(event.receiver)  # Its question is put again.
            continue
        if (event.sender, event.type) != kind or event.receiver in asked:
            starts.append(index)
            kind, asked = (event.sender, event.type), set()
        asked.add(event.receiver)
    return _cut(events, starts)
