import io
import itertools
import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Event, InputWarning, read_trace
from agentchess.core.traces.filters import Filter
from agentchess.core.traces.folding import fold
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.perfetto import as_perfetto
from agentchess.core.traces.played import PlayedNotation
from agentchess.core.traces.table import as_csv
from agentchess.core.traces.text import as_text
from agentchess.core.traces.words import one_line
from tests.core.traces.crowd import crowd

LEGEND = Legend()
EVENTS = list(read_trace(Path(__file__).with_name("version1.jsonl")))


def filtered(events, agents, types):
    keep = Filter(agents, types)
    found = [event for decision in fold(events, LEGEND, keep) for event in decision.events]
    keep.warn_of_misses()
    return found


def test_text_opens_into_every_message():
    lines = "".join(as_text(fold(EVENTS, LEGEND), "messages")).splitlines()
    assert [int(line.split()[0]) for line in lines if "→" in line] == [event.order for event in EVENTS]


def test_a_summary_counts_many_zeros():
    opinions = {"a2a3": 0, "b2b3": 0, "f1b5": 17, "c2c3": 0.0, "d2d3": 0, "e4d5": -0.0625}
    event = Event(1, 0, "a", "b", "Opinions", "", {"opinions": opinions})
    assert next(fold([event], LEGEND)).summary(event) == "opinions: f1b5 17, e4d5 -0.062, 0 for the other 4"


def test_a_small_number_is_not_shown_as_zero():
    assert one_line({"chance": 0.00042, "rounding": 0.1 + 0.2 - 0.3}) == "chance: 0.00042; rounding: 0"


def test_the_captions_of_a_decision_are_in_line():
    decision = next(fold(crowd(2, 1, ["nominations"]), LEGEND, Filter(["land-1", "listener"])))
    _, *lines = as_text([decision])
    assert len({line.index(phase.caption) for line, phase in zip(lines, decision.phases, strict=True)}) == 1


def test_perfetto_has_a_track_for_each_agent_and_no_overlap():
    records = json.loads("".join(as_perfetto(EVENTS)))["traceEvents"]
    tracks = {record["tid"]: record["args"]["name"] for record in records if record["name"] == "thread_name"}
    slices = [record for record in records if record["ph"] == "X"]
    assert [(tracks[each["tid"]], each["name"]) for each in slices] == [(e.sender, e.type) for e in EVENTS]
    for track in tracks:
        for one, other in itertools.pairwise(each for each in slices if each["tid"] == track):
            assert one["ts"] + one["dur"] <= other["ts"]
    starts, ends = ([record["id"] for record in records if record["ph"] == kind] for kind in "sf")
    assert starts == ends != []


@given(text=st.text(st.sampled_from("a ;:#%<>\"'`\n\r\x1b[]{}$&\\-") | st.characters()))
def test_names_and_contents_stay_text(text):
    event = Event(1, 0, text, "listener", text, text, {text: [text]})
    for level, count in ("phases", 2), ("rounds", 3), ("messages", 3):
        shown = "".join(as_text(fold([event], LEGEND), level))
        assert (shown.count("\n"), "\x1b" in shown) == (count, False)
    assert json.loads("".join(as_perfetto([event])))["traceEvents"][-1]["name"] == text


@pytest.mark.parametrize("pattern", ["white.pawn-e4", "e4", "White pawn", "white.p*"])
def test_an_agent_is_picked_by_any_part_of_its_name(pattern):
    expected = [event for event in EVENTS if "white.pawn-e4" in (event.sender, event.receiver)]
    assert list(filtered(EVENTS, [pattern], [])) == expected != []


def test_filters_combine_and_a_miss_is_reported():
    with pytest.warns(InputWarning, match="no message type matches 'Ofer'.*Offer"):
        found = list(filtered(EVENTS, ["king"], ["opinions", "Ofer"]))
    assert [(each.sender, each.type) for each in found] == [
        ("white.king-e1", "Opinions"),
        ("black.king-e8", "Opinions"),
    ]


def test_csv_loads_into_pandas():
    table = pd.read_csv(io.StringIO("".join(as_csv(fold(EVENTS, LEGEND)))))
    assert [json.loads(text) for text in table.content] == [event.content for event in EVENTS]
    pairs = table.merge(table, left_on="answers", right_on="order")
    assert len(pairs) == sum(event.answers is not None for event in EVENTS) > 0
    assert (pairs.sender_x == pairs.receiver_y).all() and (pairs.time_x > pairs.time_y).all()


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "\r=1", 'a",=1\n=2'])
def test_no_cell_of_csv_is_a_formula(text):
    event = Event(1, 0, text, text, text, text, {text: text})
    (row,) = pd.read_csv(io.StringIO("".join(as_csv(fold([event], LEGEND)))), dtype=str).fillna("").values
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
    assert json.loads(row[-1]) == {text: text}


def test_any_game_says_what_was_played():
    content = {"side": "red", "action": "guess 7", "before": {"secret": 3}, "after": {"secret": 3}}
    played = Event(1, 0, "listener", "board", "Played", "choice", content)
    (decision,) = fold([played], Legend(notation=PlayedNotation))
    assert (decision.caption, decision.phases[0].caption) == ("red: guess 7", "The listener plays “guess 7”.")
    assert decision.summary(played) == "action: guess 7"
