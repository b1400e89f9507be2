"""Puts a trace, and the style and scripts that show it, into one HTML file that loads nothing."""

import base64
import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from importlib import resources
from string import Template
from typing import Any

from agentchess.core.support.errors import InputError
from agentchess.core.support.text import printable
from agentchess.core.traces.event import Event, look_of
from agentchess.core.traces.folding import FoldedDecision, Round, Step
from agentchess.core.traces.outline import agents_of
from agentchess.core.traces.words import counted, duration

SCRIPTS = ("steps.js", "board.js", "list.js", "controls.js")
"""Each may use those before it."""


def as_page(decisions: Iterable[FoldedDecision]) -> bytes:
    """Bytes, since the script runs only if no encoding has changed it."""
    trace = _Trace()
    described = [trace.decision(decision) for decision in decisions]
    if not described:
        raise InputError("there is no message to show")
    data = {
        "decisions": described,
        "texts": list(trace.texts),
        "pictures": list(trace.pictures),
        "boards": [json.loads(board) for board in trace.boards],
    }
    style, script = _source("page.css"), '"use strict";\n' + "\n".join(map(_source, SCRIPTS))
    # The browser runs only this script and this style, and fetches nothing.
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:; "
        "base-uri 'none'; form-action 'none'"
    )
    # With no `<` in it, no text can end the element that holds it.
    safe = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    page = Template(_source("page.html")).substitute(policy=policy, style=style, script=script, trace=safe)
    return page.encode()


class _Trace:
    """Describes decisions for `steps.js`. What is often repeated is stored once, and given by its number."""

    def __init__(self) -> None:
        self.texts: dict[str, int] = {}
        self.pictures: dict[str, int] = {}
        self.boards: dict[str, int] = {}

    def decision(self, decision: FoldedDecision) -> dict[str, Any]:
        totals = Counter(agent for event in decision.events for agent in (event.sender, event.receiver))
        game = f"Game {decision.game}: " if (decision.game or 1) > 1 else ""
        size = f"{counted(decision.count, 'message')} · {duration(decision.seconds)}"
        return {
            "title": game + decision.caption,
            "facts": f"Decision {decision.number or 1} · {size}",
            "names": [[agent, decision.name(agent)] for agent in agents_of(decision.events)],
            "busiest": max(totals, key=totals.__getitem__),
            "phases": [
                _step(phase, phase.name)
                | {"rounds": [self._round(each, place) for place, each in enumerate(phase.rounds, 1)]}
                for phase in decision.phases
            ],
        }

    def _round(self, each: Round, place: int) -> dict[str, Any]:
        messages = [self._message(event, each.decision) for event in each.events]
        return _step(each, f"round {place}") | {"board": self._board(each), "messages": messages}

    def _message(self, event: Event, decision: FoldedDecision) -> list[Any]:
        texts = event.sender, event.receiver, printable(event.type), look_of(event), decision.summary(event)
        numbers = (_number(self.texts, text) for text in texts)
        return [event.order, round(event.time * 1000, 2), event.answers, *numbers]

    def _board(self, each: Round) -> int | None:
        if (stage := each.decision.notation.stage(each.whole[-1])) is None:
            return None
        pictures = [[_number(self.pictures, svg), *place] for svg, *place in stage.pictures]
        places = [[agent, *place] for agent, place in stage.places.items()]
        return _number(self.boards, json.dumps(stage._asdict() | {"pictures": pictures, "places": places}))


def _step(step: Step, title: str) -> dict[str, Any]:
    return {"title": title, "caption": step.caption, "time": duration(step.seconds) if step.seconds else ""}


def _number(table: dict[str, int], text: str) -> int:
    return table.setdefault(text, len(table))


def _source(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
