import warnings

import chess
import pytest

from agentchess import InputError, InputWarning
from agentchess.chess.formats.epd import read_epd
from agentchess.chess.formats.positions import pasted_position, read_positions

pytestmark = pytest.mark.filterwarnings("error::agentchess.InputWarning")

ROOK = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -"
SUITE = f'{ROOK} bm Ra8#; am O-O-O Kd1; id "café; 1"; dm 1;\n{chess.STARTING_FEN} ;D1 20 ;D2 400\n'


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "suite").write_bytes(text.encode(encoding))
        return tmp_path / "suite"

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize(
    "text", [SUITE, SUITE.replace("\n", "\r\n\r\n"), f"My suite\n# a/b/c/d/e/f/g\n{SUITE}", SUITE.strip()]
)
def test_however_a_suite_was_saved_it_gives_the_same_positions(saved, text, encoding):
    first, second = read_epd(saved(text, encoding))
    moves = [chess.Move.from_uci(uci) for uci in ("a1a8", "e1c1", "e1d1")]
    assert first.board.epd() == ROOK
    assert first.operations == {"bm": moves[:1], "am": moves[1:], "id": "café; 1", "dm": 1}
    assert (second.board, second.operations) == (chess.Board(), {"D1": 20, "D2": 400})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (f"{SUITE}{ROOK} bm Rb8;", "line 3: in bm, 'Rb8' is an illegal move"),
        (ROOK.replace("6k1", "8"), "line 1: impossible position: Black has no king"),
        (ROOK.replace("5ppp", "5pp"), "line 1: rank 7"),
        ('[Event "x"]', "this is PGN"),
        (f"position fen {ROOK} 0 1 moves a1a2 g8f8", "line 1: moves follow the position"),
        ("Nothing here", "holds no positions"),
    ],
)
def test_a_faulty_line_is_refused_by_number(saved, text, complaint):
    with pytest.raises(InputError, match=complaint):
        list(read_epd(saved(text)))


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("Mate in one: ", "Mate in one"),
        ("#1\t", "#1"),
        ("Tal - Botvinnik, 1960, game 1/21; ", "Tal - Botvinnik, 1960, game 1/21"),
        ("Puzzle 7,", "Puzzle 7"),
        ("12. ", None),
        ("FEN:", None),
    ],
)
def test_a_label_before_a_position_is_its_name(saved, label, name):
    first, second = read_epd(saved(f"{label}{ROOK} bm Ra8#;\n" * 2))
    assert (first.board.epd(), first.operations.get("id")) == (ROOK, name)
    assert first.operations == second.operations
    assert len(list(read_positions(saved(f"{label}{ROOK} bm Ra8#;\n" * 2)))) == 2


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'pv ; pm; dm; c0 "C:\";', {"pv": [], "pm": None, "c0": "C:\\"}),
        (r'c0 "C:\"; c1 "\\host\"; id "x";', {"c0": "C:\\", "c1": "\\\\host\\", "id": "x"}),
        (r'c0 "say \"hi\"; go"; c1 "C:\\"', {"c0": 'say "hi"; go', "c1": "C:\\"}),
    ],
)
def test_empty_operands_and_backslashes(saved, written, meant):
    (position,) = read_epd(saved(f"{ROOK} {written}"))
    assert position.operations == meant


def test_an_address_is_a_position_only_if_it_holds_one(saved):
    text = f"From https://example.org/a/b/c/d/e/f/g/h\nhttps://lichess.org/editor/{ROOK.replace(' ', '_')}\n"
    assert [board.epd() for board in read_positions(saved(text))] == [ROOK]


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
def test_a_fen_with_moves_after_it_is_a_game(saved, gap):
    (board,) = read_positions(saved(f"{ROOK} 0 1{gap}1. Ra8# 1-0"))
    assert board.is_checkmate()


def test_pasted_text_is_a_position_only_if_it_has_no_moves():
    for text in ROOK, f"White mates:\n{ROOK}", f"https://lichess.org/editor/{ROOK.replace(' ', '_')}":
        assert pasted_position(text).epd() == ROOK
    assert pasted_position(f"{ROOK}\n1. Ra8#") is None
    assert pasted_position(f'[FEN "{ROOK}"]') is None


def test_a_stray_line_among_positions_is_reported(saved):
    with pytest.warns(InputWarning, match="line 3: skipped 'oops'"):
        assert len(list(read_epd(saved(f"{SUITE}oops\n")))) == 2


def test_positions_come_from_either_kind_of_file(saved):
    assert [board.epd() for board in read_positions(saved(SUITE))] == [ROOK, chess.Board().epd()]
    openings = read_positions(saved("Openings\n1. e4 e5\n1. d4\n"))
    assert [[move.uci() for move in board.move_stack] for board in openings] == [["e2e4", "e7e5"], ["d2d4"]]


@pytest.mark.parametrize("rank", ["5b2", "1b6", "b7", "r4b1r", "rb6", "1nb5"])
def test_a_first_rank_that_looks_like_a_move_is_not_taken_for_pgn(saved, rank):
    epd = f"{rank}/8/8/4k3/8/8/4P3/4K3 w - -"
    assert [board.epd() for board in read_positions(saved(epd))] == [epd]


@pytest.mark.parametrize(("name", "count"), [("wac", 300), ("bratko-kopec", 24), ("mate_in_2", 166)])
def test_public_suites_agree_with_python_chess(name, count, public_data):
    path = public_data / "suites" / f"{name}.epd"
    peers = [chess.Board.from_epd(line) for line in path.read_text("utf-8").splitlines()]
    assert len(peers) == count
    for position, (board, operations) in zip(read_epd(path), peers, strict=True):
        assert (position.board.epd(), position.operations["bm"]) == (board.epd(), operations["bm"])


@pytest.mark.parametrize(
    "entry",
    ['{} c1 "x"; bm Ra8#;', "{} 0 1 a1a8", "{} bm Ra8#;\n1. Ra8#", "h7 sacrifices\n{}", "{}\ne4 lines"],
)
def test_words_that_look_like_moves_do_not_make_games_of_positions(saved, entry):
    boards = read_positions(saved(f"{entry.format(ROOK)}\n" * 2))
    with warnings.catch_warnings(action="ignore"):
        assert [board.epd() for board in boards] == [ROOK, ROOK]


def test_bare_moves_after_a_position_are_reported(saved):
    with pytest.warns(InputWarning) as heard:
        list(read_epd(saved(f'{ROOK} c1 "x";\n{ROOK} 0 1 Ra2 h6\n')))
    assert len(heard) == 1
    assert "line 2: skipped the moves 'Ra2 h6'" in str(heard[0].message)
