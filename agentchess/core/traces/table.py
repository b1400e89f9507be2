"""A trace as CSV: a row for each message."""

import json
from collections.abc import Iterable, Iterator

from agentchess.core.support.table import csv_line, no_formula
from agentchess.core.traces.folding import FoldedDecision

NUMBERS = ("order", "game", "ply", "decision", "time", "worked", "answers")
TEXTS = ("phase", "type", "sender", "receiver")
COLUMNS = (*NUMBERS, *TEXTS, "sender_name", "receiver_name", "fate", "late", "tries", "summary", "content")


def as_csv(decisions: Iterable[FoldedDecision]) -> Iterator[str]:
    yield csv_line(COLUMNS)
    for decision in decisions:
        for event in decision.events:
            texts = [getattr(event, name) for name in TEXTS]
            texts += decision.name(event.sender), decision.name(event.receiver), event.fate or "arrived"
            numbers = (getattr(event, name) for name in NUMBERS)
            said = no_formula(decision.summary(event)), json.dumps(event.content)
            yield csv_line([*numbers, *map(no_formula, texts), event.late, event.tries, *said])
