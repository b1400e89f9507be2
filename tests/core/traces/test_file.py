import json
from pathlib import Path

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Decision, Engine, InputError, InputWarning, TraceWriter, read_trace

VERSION_1 = Path(__file__).with_name("version1.jsonl")


def test_version_1_opens_whole():
    events = list(read_trace(VERSION_1))
    assert [event.order for event in events] == list(range(1, len(VERSION_1.read_text().splitlines())))
    first = next(Decision.from_record(event.content) for event in events if event.type == "Decision")
    assert first.move.uci() == "e4d5"
    assert first.explain(first.choice).summary == "capture 1 + lowest 0 + mean 0 = 1"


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
