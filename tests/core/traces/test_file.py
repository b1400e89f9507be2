import enum
import json
from dataclasses import replace
from pathlib import Path

import chess
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Decision, Engine, Event, InputError, InputWarning, TraceWriter, read_trace
from agentchess.core.traces.event import plain, plain_content
from agentchess.core.traces.file import event_line
from agentchess.core.traces.merging import GameCounter, Merger

VERSION_1 = Path(__file__).with_name("version1.jsonl")
VERSION_2 = Path(__file__).with_name("version2.jsonl")


def test_version_1_opens_whole():
    events = list(read_trace(VERSION_1))
    assert [event.order for event in events] == list(range(1, len(VERSION_1.read_text().splitlines())))
    first = next(Decision.from_record(event.content) for event in events if event.type == "Decision")
    assert first.move.uci() == "e4d5"
    assert first.explain(first.choice).summary == "capture 1 + lowest 0 + mean 0 = 1"


def test_version_1_is_given_what_version_2_records():
    """The two samples are of the same game."""
    old, new = (
        [
            (each.order, each.type, each.game, each.ply, each.decision, each.answers)
            for each in read_trace(path)
        ]
        for path in (VERSION_1, VERSION_2)
    )
    assert old == new
    assert (new[9], new[-1]) == ((10, "Offer", 1, 0, 1, 8), (38, "Roster", 1, 1, 2, 35))


def test_a_version_1_file_of_decisions_alone_keeps_them_apart(tmp_path):
    header, *lines = VERSION_1.read_text().splitlines(keepends=True)
    (tmp_path / "trace").write_text(header + "".join(line for line in lines if '"Decision"' in line))
    assert [(each.decision, each.ply) for each in read_trace(tmp_path / "trace")] == [(1, 0), (2, 1)]


def test_a_return_to_the_start_is_a_new_game_and_a_takeback_is_not():
    games = GameCounter()
    assert [games.of(ply) for ply in (0, 2, 4, 6, 4, None, 6, 1, 3, 0)] == [1] * 7 + [2, 2, 3]


def test_merged_replies_keep_their_questions():
    events, merger = list(read_trace(VERSION_2)), Merger()
    merged = [merger.add(event, source, event.time) for source in "ab" for event in events]
    shift = len(events)
    assert merged[:shift] == events
    assert merged[shift:] == [
        replace(
            each,
            order=each.order + shift,
            game=2,
            decision=each.decision + 2,
            answers=each.answers and each.answers + shift,
        )
        for each in events
    ]


def test_numpy_values_stay_numbers():
    content = {"a": np.float32(0.5), "b": np.int8(3), "c": np.True_, "d": np.eye(2), np.int64(7): np.array(1)}
    assert (
        json.dumps(plain(content)) == '{"a": 0.5, "b": 3, "c": true, "d": [[1.0, 0.0], [0.0, 1.0]], "7": 1}'
    )


def test_the_file_loads_into_pandas():
    table = pd.DataFrame(read_trace(VERSION_2))
    assert table.groupby("decision").size().to_dict() == {1: 23, 2: 15}


@pytest.mark.parametrize("value", [[0.25] * 300_000, json.loads("[" * 40 + "]" * 40)], ids=["long", "deep"])
def test_content_that_could_not_be_read_back_costs_only_itself(tmp_path, value):
    with TraceWriter(tmp_path / "trace") as write:
        write(Event(1, 0, "a", "b", "Weights", "", {"weights": value}))
        write(small := Event(2, 0, "b", "a", "Thanks", "", {"n": 1}))
    large, read = read_trace(tmp_path / "trace")
    assert "too large" in large.content["omitted"] and read == small


def test_what_is_written_is_read_back(tmp_path):
    events = []
    with Engine(trace=events.append) as engine:
        decision = engine.decide(chess.Board())
    with TraceWriter(tmp_path / "trace") as write:
        for event in events:
            write(event)
    assert list(read_trace(tmp_path / "trace")) == events
    (saved,) = [Decision.from_record(event.content) for event in events if event.type == "Decision"]
    assert saved.to_dict()["ranking"] == decision.to_dict()["ranking"]
    assert saved.explain(saved.choice) == decision.explain(decision.choice)


@pytest.mark.filterwarnings("ignore::agentchess.InputWarning")
@given(kept=st.integers(50, VERSION_1.stat().st_size))
def test_a_file_cut_anywhere_gives_its_whole_lines(tmp_path_factory, kept):
    data = VERSION_1.read_bytes()
    path = tmp_path_factory.getbasetemp() / "cut.jsonl"
    path.write_bytes(data[:kept])
    whole_lines = data[: kept + 1].count(b"\n") - 1
    assert list(read_trace(path)) == list(read_trace(VERSION_1))[:whole_lines]


def test_a_cut_is_reported(tmp_path):
    (tmp_path / "cut").write_bytes(VERSION_1.read_bytes()[:-9])
    with pytest.warns(InputWarning, match="cut short"):
        list(read_trace(tmp_path / "cut"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    (tmp_path / "trace").write_text(VERSION_1.read_text(), encoding, newline="\r\n")
    assert list(read_trace(tmp_path / "trace")) == list(read_trace(VERSION_1))


HEADER, FIRST, *_ = VERSION_1.read_text().splitlines()
DEEP = json.dumps(json.loads(FIRST) | {"content": json.loads('{"a":' * 40 + "1" + "}" * 40)})


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([], "not a trace"),
        (["1. e4 e5"], "not a trace"),
        (['{"format": "agentchess-trace", "version": 3}'], "version 3"),
        ([HEADER, FIRST[:30], FIRST], "line 2"),
        ([HEADER, FIRST.replace('"sender"', '"from"')], "missing required field `sender`"),
        ([HEADER, DEEP], "nested"),
        ([HEADER, "[" * 100_000, FIRST], "line 2"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, lines, cause):
    (tmp_path / "trace").write_text("\n".join(lines))
    with pytest.raises(InputError, match=cause):
        list(read_trace(tmp_path / "trace"))


class Colour(enum.StrEnum):
    RED = "r"


class Count(int):
    pass


class Mute:
    def __str__(self):
        raise ValueError


def test_any_content_can_be_written():
    tree = {}
    tree["parent"] = tree
    content = {
        "a": Colour.RED,
        "b": Count(2),
        "c": Event,
        "d": {10, 9},
        "e": set("cab"),
        "f": tree,
        "g": Mute(),
    }
    written = plain_content(content)
    assert (type(written["a"]), type(written["b"])) == (str, int)
    assert json.loads(event_line(Event(1, 0, "a", "b", "Odd", "", written)))["content"] == {
        "a": "r",
        "b": 2,
        "c": "Event",
        "d": [9, 10],
        "e": ["a", "b", "c"],
        "f": "omitted: it contains itself",
        "g": "omitted: ValueError",
    }
