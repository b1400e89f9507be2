import contextlib
import json
import socket

import psutil
import pytest

from tests.chess.referee.helpers import fake, running
from tests.command import call

WAITING = "@network@listen=0"


def port_of(host):
    line = host.stderr.readline()
    assert line.startswith("Waiting for the other side at 127.0.0.1:"), line
    return int(line.rpartition(":")[2])


def both(ours, theirs, options, their_options=None):
    with running("match", ours, WAITING, "--json", *options) as host:
        guest = call(
            "match", f"@network:127.0.0.1:{port_of(host)}", theirs, "--json", *(their_options or options)
        )
        return host.communicate(timeout=60), (guest.stdout, guest.stderr)


def outcomes(output):
    return [(game["result"], game["reason"], game["fen"]) for game in json.loads(output)["games"]]


def test_two_copies_play_and_agree():
    (host, _), (guest, _) = both("classic", "random", ["--games", 2, "--tc", "60+1", "--max-plies", 30])
    assert outcomes(host) == outcomes(guest)
    assert len(outcomes(host)) == 2
    assert not any(any(player["faults"].values()) for player in json.loads(host)["players"])


@pytest.mark.parametrize(("behaviour", "reason"), [("crash", "crash"), ("silent", "time")])
def test_a_fault_on_one_side_is_conceded_and_the_match_goes_on(behaviour, reason):
    (host, _), (guest, _) = both(fake(), fake(behaviour), ["--games", 2, "--tc", "0.7"])
    assert outcomes(host) == outcomes(guest)
    assert [outcome[:2] for outcome in outcomes(host)] == [("1-0", reason), ("0-1", reason)]


def test_different_terms_are_refused_on_both_sides():
    for output, errors in both(fake(), fake(), ["--tc", 5], ["--tc", 6]):
        assert not output
        assert "give both the same time control" in errors


@contextlib.contextmanager
def scripted_guest():
    with running("match", WAITING, fake(), "--json") as host:
        address = "127.0.0.1", port_of(host)
        listening = [each.laddr for each in psutil.Process(host.pid).net_connections()]
        assert listening == [address]
        with socket.create_connection(address) as stranger:
            stranger.sendall(b"GET / HTTP/1.1\r\n\r\n")
        with socket.create_connection(address) as connection, connection.makefile("rw") as stream:
            print("agentchess 1", file=stream, flush=True)
            assert stream.readline() == "agentchess 1\n"
            print(stream.readline().replace("black", "white"), end="", file=stream, flush=True)
            yield host, connection, stream


@pytest.mark.parametrize(
    ("line", "reason", "detail"),
    [
        ("move e2e5 0.1", "illegal move", "it played 'e2e5'"),
        ("forfeit checkmate", "illegal move", "it sent 'forfeit checkmate'"),
        ("x" * 300, "illegal move", "it sent a line of more than 256 bytes"),
        (None, "crash", "the connection was lost"),
    ],
    ids=["illegal", "claim", "long", "gone"],
)
def test_every_line_from_the_other_side_is_checked(line, reason, detail):
    with scripted_guest() as (host, connection, stream):
        print("move e2e4 0.1", file=stream, flush=True)
        assert stream.readline().startswith("move a7a5 ")
        if line:
            print(line, file=stream, flush=True)
        else:
            connection.shutdown(socket.SHUT_RDWR)
        (game,) = json.loads(host.communicate(timeout=60)[0])["games"]
    assert (game["result"], game["reason"], game["detail"]) == ("0-1", reason, detail)
