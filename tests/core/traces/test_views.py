import itertools
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Event, InputWarning, read_trace
from agentchess.core.traces.filters import filtered
from agentchess.core.traces.mermaid import as_mermaid
from agentchess.core.traces.perfetto import as_perfetto
from agentchess.core.traces.text import Legend, as_text, summary

LEGEND = Legend({"moves": "each lists its own"}, {"Decision": ["move", "absent"]})
EVENTS = list(read_trace(Path(__file__).with_name("version1.jsonl")))


def test_text_has_every_message_under_its_phase():
    lines = "".join(as_text(EVENTS, LEGEND)).splitlines()
    assert [int(line.split()[0]) for line in lines if "→" in line] == [event.order for event in EVENTS]
    headings = [line.partition(":")[0] for line in lines if line and "→" not in line]
    assert headings[:6] == ["MUSTER", "REQUEST", "MOVES", "OPINIONS", "CHOICE", "UPDATE"]
    assert "MOVES: each lists its own" in lines
    assert next(line for line in lines if " Decision " in line).endswith("  move: e4d5")


def test_a_summary_counts_many_zeros():
    opinions = {"a2a3": 0, "b2b3": 0, "f1b5": 17, "c2c3": 0.0, "d2d3": 0, "e4d5": -0.0625}
    event = Event(1, 0, "a", "b", "Opinions", "", {"opinions": opinions})
    assert summary(event, LEGEND) == "opinions: f1b5 17, e4d5 -0.062, 0 for the other 4"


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
    assert "".join(as_text([event], LEGEND)).count("\n") == 2
    assert "\x1b" not in "".join(as_text([event], LEGEND))
    assert json.loads("".join(as_perfetto([event])))["traceEvents"][-1]["name"] == text
    _, *lines = "".join(as_mermaid([event], LEGEND)).split("\n")[:-1]
    label = r"([\w .,+=/()-]|#\d+;)+"
    assert len(lines) == 4
    assert all(
        re.fullmatch(rf"    (participant a\d as|Note over a0:|a0->>a1:) {label}", each) for each in lines
    )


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
