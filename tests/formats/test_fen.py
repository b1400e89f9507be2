import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError, InputWarning
from agentchess.formats.endings import ending
from agentchess.formats.fen import read_fen

pytestmark = pytest.mark.filterwarnings("error::agentchess.InputWarning")

FEN = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1"


@pytest.mark.parametrize(
    "text",
    [
        FEN,
        FEN.removesuffix(" 0 1"),
        f"  {FEN.replace(' ', '   ')}\r\n",
        f'"{FEN}"',
        f"\u201c{FEN}\u201d",
        f'[FEN "{FEN}"]',
        f"FEN: {FEN}",
        f"position fen {FEN}",
        FEN.replace(" ", "_"),
        FEN.replace(" ", "\u00a0"),
        FEN.removesuffix("0 1") + 'bm exd6; id "x";',
    ],
)
def test_a_pasted_fen_is_the_same_position(text):
    assert read_fen(text).fen() == FEN


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("hello", "is not a FEN"),
        ("4k3/8/8/8/8/8/8/8 w - -", "White has no king"),
        ("4k3/8/8/8/8/8/8/KK6 w - -", "White has 2 kings"),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", "Black is in check, but it is White's move"),
        ("P3k3/8/8/8/8/8/8/K7 w - -", "back rank, on a8"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/K7 w - -", "White has 9 pawns"),
        ("4k3/8/8/8/8/8/K7 w - -", "7 ranks"),
        ("4k4/8/8/8/8/8/8/K7 w - -", "rank 8 .* 9 squares"),
        ("4k3/8/8/8/8/8/8/KS6 w - -", "'S' among its pieces"),
        ("4k3/8/8/8/8/8/8/K7", "whose move"),
        ("4k3/8/8/8/8/8/8/K7 x - -", "must be w or b"),
        ("4k3/8/8/8/8/8/8/K7 w - - -3 1", "half-move clock"),
        pytest.param("8/" * 10_000, "longer than 10,000", id="huge"),
    ],
)
def test_a_bad_fen_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_fen(text)


@pytest.mark.parametrize(
    ("fields", "warning"), [("KQkq -", "castling rights Qkq"), ("K e6", "en passant square e6")]
)
def test_impossible_rights_are_dropped_with_a_warning(fields, warning):
    with pytest.warns(InputWarning, match=warning):
        board = read_fen(f"4k3/8/8/8/8/8/8/4K2R w {fields}")
    assert board.fen() == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert not board.chess960


@given(st.integers(0, 959))
def test_a_chess960_start_is_recognised_in_either_notation(number):
    start = chess.Board.from_chess960_pos(number)
    for fen in start.fen(), start.shredder_fen():
        assert read_fen(fen).clean_castling_rights() == start.castling_rights


@given(st.integers())
def test_every_position_of_a_game_is_read_back(seed):
    dice, board = random.Random(seed), chess.Board()
    for _ in range(dice.randrange(120)):
        if moves := list(board.legal_moves):
            board.push(dice.choice(moves))
    assert read_fen(board.fen()).fen() == board.fen()


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("7k/6Q1/5K2/8/8/8/8/8 b - - 150 90", ("1-0", "checkmate")),
        ("7k/5Q2/5K2/8/8/8/8/8 b - - 0 1", ("1/2-1/2", "stalemate")),
        ("7k/8/5K2/8/8/8/8/N7 b - - 0 1", ("1/2-1/2", "insufficient material")),
        ("7k/8/5K2/8/8/8/8/R7 b - - 150 90", ("1/2-1/2", "seventy-five-move rule")),
        ("7k/8/5K2/8/8/8/8/R7 b - - 100 90", None),
    ],
)
def test_endings_are_named(fen, expected):
    assert ending(chess.Board(fen)) == expected


def test_a_draw_is_claimed_only_once_it_has_happened():
    board = chess.Board()
    for san in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        assert ending(board, claim_draw=True) is None
        board.push_san(san)
    assert ending(board) is None
    assert ending(board, claim_draw=True).reason == "threefold repetition"
