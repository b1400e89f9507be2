import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError, InputWarning
from agentchess.chess.endings import ending
from agentchess.chess.formats.fen import read_fen

pytestmark = pytest.mark.filterwarnings("error::agentchess.InputWarning")

FEN = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1"
JOINED = FEN.replace(" ", "_")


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
        JOINED,
        f"https://lichess.org/analysis/{JOINED}",
        f"https://lichess.org/analysis/standard/{JOINED}?color=black#0",
        f"https://lichess.org/analysis/fromPosition/{FEN.replace(' ', '%20')}",
        f"lichess.org/editor/{JOINED}?color=white",
        f"<https://lichess.org/editor?fen={FEN.replace('/', '%2F').replace(' ', '+')}>",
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
        ("https://lichess.org/KZxFqV3d/black#24", "download .* https://lichess.org/game/export/KZxFqV3d "),
        ("lichess.org/KZxFqV3dAbCd", "https://lichess.org/game/export/KZxFqV3d "),
        ("https://www.chess.com/game/live/123", "export the game as PGN"),
        ("https://lichess.org/analysis", "holds no position: export"),
        ("https://lichess.org/analysis/pgn/e4_e5", "holds moves"),
        (f"https://lichess.org/analysis/atomic/{JOINED}", "variant 'atomic'"),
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


@given(st.integers(0, 959), st.integers(0, 959))
def test_each_army_may_have_a_start_of_its_own(white, black):
    lower, upper = chess.Board.from_chess960_pos(white), chess.Board.from_chess960_pos(black)
    placement = "/".join(upper.board_fen().split("/")[:4] + lower.board_fen().split("/")[4:])
    board = read_fen(f"{placement} w KQkq - 0 1")
    assert board.clean_castling_rights() == board.rooks
    assert read_fen(board.shredder_fen()).clean_castling_rights() == board.rooks


@pytest.mark.parametrize("fen", ["r3k2r/8/8/8/8/8/8/R2K3R w KQkq -", "1r2k2r/8/8/8/8/8/8/R3K2R w KQkq -"])
def test_a_king_or_rook_that_has_stepped_aside_does_not_make_chess960(fen):
    with pytest.warns(InputWarning, match="dropped the castling rights .*for Chess960, write"):
        assert not read_fen(fen).chess960


@pytest.mark.parametrize(
    "placement", ["rnbqkbnr/pppppppp/8/8/8/4N3/PPPPPPPP/RNBQKBNR", "4k3/8/8/8/8/P7/PPPPPPPP/K7"]
)
def test_any_material_is_accepted(placement):
    assert read_fen(f"{placement} w - -").board_fen() == placement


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


@pytest.mark.parametrize(("ending", "turn"), [("", "w"), ("_b", "b"), ("_b_-", "b")])
def test_an_address_may_leave_out_the_last_fields(ending, turn):
    pieces = "4k3/8/8/8/8/8/4P3/4K3"
    assert read_fen(f"https://lichess.org/editor/{pieces}{ending}").epd() == f"{pieces} {turn} - -"
