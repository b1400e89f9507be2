"""Every view of a trace shows what the link did."""

import io
import json
from collections import Counter
from dataclasses import dataclass

import chess
import pandas as pd
import pytest

from agentchess import Engine, Message, TraceWriter, read_trace
from agentchess.chess.minds.sparring import Mover, Random
from agentchess.chess.traces import LEGEND
from agentchess.core.traces.folding import fold
from agentchess.core.traces.mermaid import as_mermaid
from agentchess.core.traces.perfetto import as_perfetto
from agentchess.core.traces.table import as_csv
from agentchess.core.traces.text import as_text
from agentchess.core.traces.views import Showing, save_view

FEN = "4k3/8/8/3p4/8/2N5/PP6/4K3 w - - 0 1"


def said_by(mind):
    events = []
    with Engine(mind, seed=1, trace=events.append) as engine:
        engine.decide(chess.Board(FEN))
    return events


@pytest.fixture(scope="module")
def events():
    return said_by("consensus:link_loss=0.3,link_delay=1,link_on=all")


@pytest.fixture(scope="module")
def lost(events):
    count = sum(each.fate == "lost" for each in events)
    assert count and any(each.late for each in events) and any(each.tries > 1 for each in events)
    return count


def test_the_file_keeps_it(events, tmp_path):
    with TraceWriter(tmp_path / "trace.jsonl") as write:
        for event in events:
            write(event)
    assert list(read_trace(tmp_path / "trace.jsonl")) == events


def test_the_terminal_marks_each_message_and_counts_them_in_a_caption(events, lost):
    text = "".join(as_text(fold(events, LEGEND), "messages"))
    assert text.count("[lost") == lost
    assert "[1 round late]" in text and "sent 2 times" in text and "On the link: " in text


def test_a_table_has_columns_for_it(events):
    table = pd.read_csv(io.StringIO("".join(as_csv(fold(events, LEGEND)))))
    assert Counter(table.fate) == Counter(each.fate or "arrived" for each in events)
    assert list(table.late) == [each.late for each in events]
    assert list(pd.DataFrame(events).tries) == list(table.tries)


def test_mermaid_crosses_out_and_perfetto_draws_no_arrow(events, lost):
    missing = {each.order for each in events if each.fate}
    lines = list(as_mermaid(fold(events, LEGEND), folded=False))
    assert sum("-xa" in line for line in lines) == len(missing)
    records = json.loads("".join(as_perfetto(events)))["traceEvents"]
    assert sum(each["name"].endswith("(lost)") for each in records) == lost
    assert not missing & {each["id"] for each in records if each["ph"] == "s"}


@pytest.mark.parametrize("figure", ["sequence", "timeline", "graph"])
def test_a_figure_counts_them(events, lost, figure, tmp_path):
    save_view(tmp_path / "figure.svg", Showing(fold(events, LEGEND), figure=figure))
    assert f"{lost} lost" in (tmp_path / "figure.svg").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Award(Message):
    phase = "award"

    price: float = 1.0
    move: str = "c3d5"


class Winner(Mover):
    def answer(self, question):
        return question if isinstance(question, Award) else super().answer(question)


@dataclass
class Prizes(Random):
    def recruit(self, me):
        return Winner(me)

    def deliberate(self, army, question):
        yield army.ask(Award())
        return (yield from super().deliberate(army, question))


def test_a_users_phase_and_type_with_built_in_names_get_no_built_in_caption():
    (decision,) = fold(said_by(Prizes()), LEGEND)
    captions = {phase.name: phase.caption for phase in decision.phases}
    assert captions["award"] == "The supervisor sends Award to 4 pieces, and gets 4 Award."
