"""A trace as CSV: a row for each message."""

import csv
import io
import json
from collections.abc import Iterable, Iterator

from agentchess.core.support.text import printable
from agentchess.core.traces.folding import FoldedDecision

NUMBERS = ("order", "game", "ply", "decision", "time", "worked", "answers")
TEXTS = ("phase", "type", "sender", "receiver")
COLUMNS = (*NUMBERS, *TEXTS, "sender_name", "receiver_name", "fate", "late", "tries", "summary", "content")


def as_csv(decisions: Iterable[FoldedDecision]) -> Iterator[str]:
    yield _row(COLUMNS)
    for decision in decisions:
        for event in decision.events:
            texts = [getattr(event, name) for name in TEXTS]
            texts += decision.name(event.sender), decision.name(event.receiver), event.fate or "arrived"
            numbers = (getattr(event, name) for name in NUMBERS)
            said = _no_formula(decision.summary(event)), json.dumps(event.content)
            yield _row([*numbers, *map(_no_formula, texts), event.late, event.tries, *said])


def _no_formula(text: str) -> str:
    """A spreadsheet would run a cell that begins with one of these signs."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _row(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()
