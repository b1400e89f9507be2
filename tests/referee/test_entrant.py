import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess.errors import InputError
from agentchess.referee.entrant import read_entrant, read_entrants
from agentchess.referee.limits import Limits, TimeControl
from agentchess.referee.players.network import read_address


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
    entrant = read_entrant(text)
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
        read_entrant(text)


@given(
    st.lists(st.sampled_from(["uci:", "@", "human", "network", ":", "tc=", "nodes=", "'", " ", "1", "\0"]))
)
def test_any_text_is_a_player_or_refused(parts):
    try:
        name = read_entrant("".join(parts)).name
    except InputError:
        return
    assert name.isprintable()


def test_namesakes_are_told_apart():
    entrants = read_entrants(["classic", "random@name=classic #1", "classic"])
    assert [entrant.name for entrant in entrants] == ["classic #2", "classic #1", "classic #3"]


def test_a_path_with_spaces_needs_no_quotes(tmp_path):
    (path := tmp_path / "my engine").touch()
    assert read_entrant(f"uci:{path}").words() == [str(path)]


def test_a_path_with_spaces_may_start_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "my engine").touch()
    assert read_entrant("uci:~/my engine").words() == ["~/my engine"]
    assert read_entrant("uci:./my engine@dir=~").words() == ["./my engine"]


def test_a_command_may_be_longer_than_a_file_name():
    assert len(read_entrant("uci:engine" + " --flag" * 100).words()) == 101


def test_a_players_own_timing_replaces_the_common_one():
    common = Limits(TimeControl(10), depth=5)
    assert Limits(movetime=1).over(common) == Limits(movetime=1, depth=5)
    assert Limits(nodes=9).over(common) == Limits(TimeControl(10), nodes=9, depth=5)


@pytest.mark.parametrize(
    ("text", "tag"), [("10+0.1", "10+0.1"), ("40/1:30", "40/90"), (" 4 + .05", "4+0.05"), ("60+0", "60")]
)
def test_time_controls(text, tag):
    assert str(TimeControl.read(text)) == tag


@pytest.mark.parametrize("text", ["", "0", "0+1", "10+", "-5", "inf", "10+0,1", "5min"])
def test_bad_time_controls(text):
    with pytest.raises(InputError, match="time control"):
        TimeControl.read(text)


def test_addresses_are_on_the_loopback_unless_a_host_is_named():
    texts = ["", "5000", ":5000", "box", "[::1]:7"]
    loopback = [("127.0.0.1", port) for port in (6464, 5000, 5000)]
    assert list(map(read_address, texts)) == [*loopback, ("box", 6464), ("::1", 7)]
    for text in ("box:70000", "box:x", "1:2", "::1"):
        with pytest.raises(InputError):
            read_address(text)
