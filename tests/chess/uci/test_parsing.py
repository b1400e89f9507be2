import chess
import pytest
from chess.engine import Limit
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.chess.kernel.network.weights import BUILTIN
from agentchess.chess.uci.options import UciOptions
from agentchess.chess.uci.parsing import KEYWORDS, Go, read_position
from tests.games import random_position


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("", None),
        ("infinite", Limit()),
        ("movetime 510", Limit(time=0.5)),
        ("joho depth 3 joho 7 nodes 100 mate 2", Limit(depth=3, nodes=100, mate=2)),
        ("depth nodes 5", Limit(nodes=5)),
        ("searchmoves e2e4 d2d4 depth 0", Limit(depth=1)),
        (
            "ponder wtime 1010 btime -40 winc 100 movestogo 7",
            Limit(white_clock=1, black_clock=0.001, white_inc=0.1, black_inc=0, remaining_moves=7),
        ),
    ],
)
def test_limits(words, limit):
    assert Go.read(words.split()).limit(0.01) == limit


@given(st.lists(st.sampled_from([*KEYWORDS, "e2e4", "a1a1", "0", "-5", "1e9", "9" * 30, "9" * 5000, "²"])))
def test_any_go_is_understood(words):
    go = Go.read(words)
    limit = go.limit(0.01) or Limit()
    assert all(value is None or 0 <= value <= 10**15 for value in vars(limit).values())
    assert set(go.root_moves(chess.Board())) <= {chess.Move.from_uci("e2e4")}


@given(seed=st.integers(0, 10_000), plies=st.integers(0, 60))
def test_a_position_is_read_as_it_was_sent(seed, plies):
    board = random_position(seed, plies)
    words = ["fen", *board.root().shredder_fen().split(), "moves", *map(str, board.move_stack)]
    if not board.chess960:
        words[:7] = ["startpos"]
    read, repairs = read_position(words, board.chess960)
    assert (read.fen(), read.move_stack, repairs) == (board.fen(), board.move_stack, [])


@pytest.mark.parametrize(
    "words", ["", "moves e2e4", "fen", "startpos e2e4", "startpos moves e2e4 e2e4", "startpos moves e4"]
)
def test_a_bad_position_is_refused(words):
    with pytest.raises(InputError):
        read_position(words.split(), False)


def test_options_reach_only_the_minds_that_have_them():
    options = UciOptions("lookahead:level=3", 0)
    for name, value in ("level", "0"), ("THREADS", "2"), ("OwnBook", "true"), ("BookFile", "<empty>"):
        options.set(name, value)
    assert options.mind() == "lookahead:level=3,threads=2,book=builtin"
    options.set("Mind", "classic")
    assert options.mind() == "classic:book=builtin"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Mind", "nobody"),
        ("Mind", "lookahead:net=absent"),
        ("Hash", "-1"),
        ("Level", "9"),
        ("BookFile", "absent"),
        ("EvalFile", "absent"),
        ("SyzygyPath", "absent"),
        ("X", ""),
    ],
)
def test_a_bad_option_changes_nothing(name, value):
    options = UciOptions("lookahead", 0)
    with pytest.raises(InputError):
        options.set(name, value)
    assert options.mind() == "lookahead"


def test_a_path_that_reads_as_two_options_is_refused_when_it_is_set(tmp_path):
    options, path = UciOptions("lookahead", 0), tmp_path / "w=64,z=8.network"
    path.write_bytes(BUILTIN.read_bytes())
    with pytest.raises(InputError):
        options.set("EvalFile", str(path))
    assert options.mind() == "lookahead"
