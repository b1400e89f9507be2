"""A trace as a Mermaid sequence diagram."""

import re
import warnings
from collections.abc import Iterable, Iterator

from agentchess.core.support.errors import InputWarning
from agentchess.core.support.text import printable
from agentchess.core.traces.event import kind_of
from agentchess.core.traces.folding import FoldedDecision, Phase
from agentchess.core.traces.outline import (
    Arrow,
    Lane,
    agents_of,
    arrows_of,
    gist,
    lanes_of,
    loop_label,
    loop_of,
)

LABEL_LENGTH, GIST_LENGTH = 60, 32
MOST_CHARACTERS = 50_000
"""Mermaid's default `maxTextSize`."""

# A colon is only text, except in the directives `wrap:` and `nowrap:`.
_SYNTAX = re.compile(r"[^\w .,:+=/()×·…-]|(?<=wrap):|:(?! )", re.IGNORECASE)


def as_mermaid(decisions: Iterable[FoldedDecision], folded: bool = True) -> Iterator[str]:
    """Unless it is folded, each agent has a lane and each message an arrow."""
    size = 0
    for line in _lines(decisions, folded):
        size += len(line) + 1
        yield line + "\n"
    if size > MOST_CHARACTERS:
        advice = "narrow it with --decision, --agent or --type"
        warnings.warn(f"Mermaid draws at most {MOST_CHARACTERS:,} characters: {advice}", InputWarning, 2)


def _lines(decisions: Iterable[FoldedDecision], folded: bool) -> Iterator[str]:
    yield "sequenceDiagram"
    aliases: dict[str, str] = {}
    for decision in decisions:
        lanes = (
            lanes_of(decision)
            if folded
            else {agent: Lane(agent, decision.name(agent)) for agent in agents_of(decision.events)}
        )
        for lane in lanes.values():
            if lane.key not in aliases:
                aliases[lane.key] = f"a{len(aliases)}"
                yield f"    participant {aliases[lane.key]} as {_label(lane.name)}"
        yield f"    Note over a0,a{len(aliases) - 1}: {_label(decision.caption)}"
        for phase in decision.phases:
            yield f"    Note over {aliases[lanes[phase.events[0].sender].key]}: {_label(phase.name)}"
            yield from _phase(phase, lanes, aliases, folded)


def _phase(phase: Phase, lanes: dict[str, Lane], aliases: dict[str, str], folded: bool) -> Iterator[str]:
    arrows = (
        arrows_of(phase, lanes)
        if folded
        else [Arrow(lanes[each.sender], lanes[each.receiver], kind_of(each), [each]) for each in phase.events]
    )
    loop = loop_of(arrows)
    for place, arrow in enumerate(arrows):
        if loop and place == loop[0]:
            yield f"    loop {loop_label(arrows)}"
        if folded:
            words = f"{arrow.label} {gist(arrow, phase.decision, lambda text: len(text) <= GIST_LENGTH)}"
        else:
            words = (
                f"{arrow.events[0].order}. {arrow.events[0].type} {phase.decision.summary(arrow.events[0])}"
            )
        line = ("--" if arrow.kind == "reply" else "-") + ("x" if arrow.is_lost else ">>")
        yield f"    {aliases[arrow.sender.key]}{line}{aliases[arrow.receiver.key]}: {_label(words)}"
        if loop and place == loop[-1]:
            yield "    end"


def _label(text: str) -> str:
    """Whatever Mermaid could take for syntax or markup is written as a numbered entity."""
    text = printable(text).strip() or "?"
    if len(text) > LABEL_LENGTH:
        text = text[: LABEL_LENGTH - 3] + "..."
    return _SYNTAX.sub(lambda match: f"#{ord(match[0])};", text)
