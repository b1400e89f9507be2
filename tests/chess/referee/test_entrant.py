import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.chess.referee.peer import read_address
from agentchess.chess.referee.rules import Chess
from agentchess.core.referee.entrant import read_entrant, read_entrants
from agentchess.core.referee.limits import Clock, Limits, TimeControl
from agentchess.core.support.errors import InputError


@pytest.mark.parametrize(
    ("text", "kind", "target", "name"),
    [
        ("lookahead:level=3,book=builtin", "mind", *["lookahead:level=3,book=builtin"] * 2),
        ("lookahead@nodes=50", "mind", "lookahead", "lookahead@nodes=50"),
        ("xboard:/usr/games/phalanx -b- -l-", "xboard", "/usr/games/phalanx -b- -l-", "phalanx"),
        ("UCI:/opt/py@3.11/bin/fish --a=b", "uci", "/opt/py@3.11/bin/fish --a=b", "fish"),
        ("uci:ssh me@box fish@name=Far = away", "uci", "ssh me@box fish", "Far = away"),
        ("uci:fish@option.Use NNUE=false", "uci", "fish", "fish@Use NNUE=false"),
        ("@human@name=Ann", "@human", "", "Ann"),
        ("@network:[::1]:5000", "@network", "[::1]:5000", "network"),
    ],
)
def test_players_are_read(text, kind, target, name):
    entrant = read_entrant(Chess(), text)
    assert (entrant.kind, entrant.target, entrant.name) == (kind, target, name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("classic@node=5", "did you mean 'nodes'"),
        ("classic@option.Hash=5", "no setting"),
        ("classic@nodes=0", "positive whole number"),
        ("classic@movetime=nan", "positive number"),
        ("classic@name=a@name=b", "twice"),
        ("classic@tc=5@movetime=1", "not both"),
        ("uci:", "needs the engine's command"),
        ("uci:'fish", "closing quotation"),
        ("uci:fish@option.Book=x\nquit", "control character"),
        ("human", "did you mean '@human'"),
        ("@network:box@listen=5000", "not both"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(InputError, match=message):
        read_entrant(Chess(), text)


@given(
    st.lists(st.sampled_from(["uci:", "@", "human", "network", ":", "tc=", "nodes=", "'", " ", "1", "\0"]))
)
def test_any_text_is_a_player_or_refused(parts):
    try:
        name = read_entrant(Chess(), "".join(parts)).name
    except InputError:
        return
    assert name.isprintable()


def test_namesakes_are_told_apart():
    entrants = read_entrants(Chess(), ["classic", "random@name=classic #1", "classic"])
    assert [entrant.name for entrant in entrants] == ["classic #2", "classic #1", "classic #3"]


def test_a_path_with_spaces_needs_no_quotes(tmp_path):
    (path := tmp_path / "my engine").touch()
    assert read_entrant(Chess(), f"uci:{path}").words() == [str(path)]


def test_a_path_with_spaces_may_start_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "my engine").touch()
    assert read_entrant(Chess(), "uci:~/my engine").words() == ["~/my engine"]
    assert read_entrant(Chess(), "uci:./my engine@dir=~").words() == ["./my engine"]


def test_a_command_may_be_longer_than_a_file_name():
    assert len(read_entrant(Chess(), "uci:engine" + " --flag" * 100).words()) == 101


def test_a_players_own_timing_replaces_the_common_one():
    common = Limits(TimeControl(10), depth=5)
    assert Limits(movetime=1).over(common) == Limits(movetime=1, depth=5)
    assert Limits(nodes=9).over(common) == Limits(TimeControl(10), nodes=9, depth=5)


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("10+0.1", "10+0.1"),
        ("40/1:30", "40/90"),
        (" 4 + .05", "4+0.05"),
        ("60+0", "60"),
        ("0+1", "0+1"),
        ("5:30+2", "330+2"),
        ("40/120:00", "40/7200"),
        ("40/7200:3600", "40/7200:3600"),
        ("40/60:30", "40/60:30"),
        ("2/1:5", "2/1:5"),
        ("40/5400+30 : 20/1800:900+30", "40/5400+30:20/1800:900+30"),
    ],
)
def test_time_controls(text, tag):
    assert str(TimeControl.read(text)) == tag


@pytest.mark.parametrize(
    "text", ["", "0", "0+0", "300:180", "40/60:", "40/60:0", "10+", "-5", "inf", "10+0,1", "5min"]
)
def test_bad_time_controls(text):
    with pytest.raises(InputError, match="time control"):
        TimeControl.read(text)


@pytest.mark.parametrize(
    ("text", "opening", "readings"),
    [
        ("0+1", 3, [(1, None), (2, None)]),
        ("2/60:1/30:10+1", 0, [(60, 2), (60, 1), (90, 1), (100, None), (101, None)]),
        ("1/60:2/30", 0, [(60, 1), (90, 2), (90, 1), (120, 2)]),
        ("5/60+1", 4, [(60, 1), (121, 5)]),
    ],
)
def test_a_clock_goes_through_its_periods(text, opening, readings):
    clock = Clock(TimeControl.read(text), opening)
    for reading in readings:
        assert (clock.left, clock.moves_to_go) == reading
        clock.press()


def test_one_period_is_stored_as_three_numbers():
    assert json.dumps(TimeControl.read("40/1:00+1")) == "[60.0, 1.0, 40]"


def test_addresses_are_on_the_loopback_unless_a_host_is_named():
    texts = ["", "5000", ":5000", "box", "[::1]:7"]
    loopback = [("127.0.0.1", port) for port in (6464, 5000, 5000)]
    assert list(map(read_address, texts)) == [*loopback, ("box", 6464), ("::1", 7)]
    for text in ("box:70000", "box:x", "1:2", "::1"):
        with pytest.raises(InputError):
            read_address(text)
