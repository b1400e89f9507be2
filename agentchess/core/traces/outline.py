"""A decision cut down to what a sequence diagram shows: a few lanes, and one arrow for all like messages."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from agentchess.core.support.text import printable
from agentchess.core.traces.event import BOARD, LISTENER, Event, Kind, is_member, kind_of, team_of
from agentchess.core.traces.folding import FoldedDecision, Phase
from agentchess.core.traces.words import one_line, passages

MOST_LANES = 7
LONGEST_WORD = 30
"""A field with a longer one, such as a whole position, says nothing to a reader."""
EXAMPLES, MOST_ITEMS = 64, 20


class Lane(NamedTuple):
    key: str
    """The same in every decision."""
    name: str
    size: int = 1


@dataclass
class Arrow:
    sender: Lane
    receiver: Lane
    kind: Kind
    events: list[Event] = field(default_factory=list)
    rounds: int = 0
    """In how many it comes up."""

    @property
    def label(self) -> str:
        counts = Counter(event.type for event in self.events).most_common()
        alone = len(self.events) == 1
        words = printable(", ".join(name if alone else f"{name} ×{count:,}" for name, count in counts))
        marks = passages(self.events).removeprefix("1 " if alone else f"{len(self.events):,} ")
        return f"{words} ({marks})" if marks else words

    @property
    def is_lost(self) -> bool:
        return all(event.fate for event in self.events)


def agents_of(events: Iterable[Event]) -> list[str]:
    """From the outside in: the board, the listener, and each supervisor and its members as first asked."""
    letters_last = sorted(events, key=lambda event: kind_of(event) == "letter")
    agents = dict.fromkeys(agent for event in letters_last for agent in (event.sender, event.receiver))
    teams = {team: place for place, team in enumerate(dict.fromkeys(map(team_of, agents)))}
    return sorted(
        agents, key=lambda agent: (agent != BOARD, agent != LISTENER, teams[team_of(agent)], is_member(agent))
    )


def lanes_of(decision: FoldedDecision, most_apart: int = 1) -> dict[str, Lane]:
    """By agent, from left to right. A team with more members than `most_apart` has one lane for all."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    agents = agents_of(decision.events)
    for agent in agents:
        if is_member(agent):
            groups[f"{team_of(agent)} {decision.legend.member}s".strip()].append(agent)
    lanes = _lanes(decision, agents, {name: team for name, team in groups.items() if len(team) > most_apart})
    if len(set(lanes.values())) > MOST_LANES:
        members = list(filter(is_member, agents))
        supervisors = [agent for agent in agents if agent not in (BOARD, LISTENER) and not is_member(agent)]
        lanes = _lanes(decision, agents, {"supervisors": supervisors, f"{decision.legend.member}s": members})
    return lanes


def arrows_of(phase: Phase, lanes: dict[str, Lane]) -> list[Arrow]:
    """In the order of their first messages. All the replies to one type of question are one arrow."""
    arrows: dict[tuple[Lane, Lane, Kind, str], Arrow] = {}
    for each in phase.rounds:
        seen = set()
        for event in each.events:
            route = lanes[event.sender], lanes[event.receiver], kind_of(event)
            key = *route, (_asked(event, phase.decision) or event).type
            if key not in arrows:
                arrows[key] = Arrow(*route)
            arrows[key].events.append(event)
            seen.add(key)
        for key in seen:
            arrows[key].rounds += 1
    return list(arrows.values())


def loop_of(arrows: Sequence[Arrow]) -> range:
    """The places of the arrows from the first that is repeated to the last."""
    repeated = [place for place, arrow in enumerate(arrows) if arrow.rounds > 1]
    return range(repeated[0], repeated[-1] + 1) if repeated else range(0)


def loop_label(arrows: Iterable[Arrow]) -> str:
    counts = {arrow.rounds for arrow in arrows if arrow.rounds > 1}
    return f"{'up to ' if len(counts) > 1 else ''}{max(counts):,} times"


def gist(arrow: Arrow, decision: FoldedDecision, fits: Callable[[str], bool]) -> str:
    """As much as fits of what they all say. If they differ, an example. A lone member of a group is named."""
    example, lead = arrow.events[0], ""
    if any(event.content != example.content for event in arrow.events):
        example, lead = _example(arrow.events, decision), "e.g. "
    who = _lone_member(arrow, decision)
    excerpts = (lead + each for each in _excerpts(decision.notation.content(example)))
    choices = [*(f"{who} · {each}" for each in excerpts), who] if who else excerpts
    return next(filter(fits, choices), "")


def _asked(reply: Event, decision: FoldedDecision) -> Event | None:
    """Between members, a reply goes the same way as its question, and needs an arrow of its own."""
    return decision.question(reply) if kind_of(reply) == "reply" else None


def _example(events: Sequence[Event], decision: FoldedDecision) -> Event:
    """The fullest of those with the most fields, and of the rarest type among those."""
    counts = Counter(event.type for event in events)
    weights = [(len(event.content), -counts[event.type]) for event in events]
    most = max(weights)
    latest = [event for event, weight in zip(events, weights, strict=True) if weight == most][::-1][:EXAMPLES]
    telling = [event for event in latest if any(event.content.values())] or latest
    return max(telling, key=lambda event: len(decision.summary(event)))


def _lone_member(arrow: Arrow, decision: FoldedDecision) -> str:
    senders, receivers = {each.sender for each in arrow.events}, {each.receiver for each in arrow.events}
    ends = ("from", arrow.sender, senders), ("to", arrow.receiver, receivers)
    return " ".join(
        f"{word} {decision.name(*agents)}" for word, lane, agents in ends if lane.size > 1 == len(agents)
    )


def _excerpts(content: dict[str, Any]) -> Iterator[str]:
    """Ever shorter: fewer fields, then the first without its name, then fewer of its items."""
    fields = [one_line({name: value}) for name, value in content.items()][:MOST_ITEMS]
    fields = [each for each in fields if max(map(len, each.split())) <= LONGEST_WORD]
    yield from (" · ".join(fields[:count]) for count in range(len(fields), 0, -1))
    if fields and (value := fields[0].partition(": ")[2]):
        yield value
        gap = ", " if ", " in value else " "
        items = value.split(gap)[:MOST_ITEMS]
        starts = (gap.join(items[:count]) for count in range(len(items) - 1, 0, -1))
        yield from (start + " …" for start in starts if start.count("(") == start.count(")"))


def _lanes(decision: FoldedDecision, agents: list[str], groups: dict[str, list[str]]) -> dict[str, Lane]:
    lanes = {agent: Lane(agent, decision.name(agent)) for agent in agents}
    for name, members in groups.items():
        if len(members) > 1:
            lanes |= dict.fromkeys(members, Lane(f"all {name}", printable(name), len(members)))
    return lanes
