"""The parts that need no window."""

import random
import subprocess
import sys

import chess
import pytest
from agentchess_gui.chess.state.board_input import moves_from, premove_targets, typed_move
from agentchess_gui.chess.state.clocks import clock_text, read_clock
from agentchess_gui.chess.state.game import LoadedGame, ending_text
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.toolkit.display import scale_for
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError


@st.composite
def positions(draw):
    rng = random.Random(draw(st.integers(0, 10**6)))
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if rng.random() < 0.5 else chess.Board()
    for _ in range(rng.randrange(80)):
        if moves := list(board.legal_moves):
            board.push(rng.choice(moves))
    return board


@given(positions())
def test_every_legal_move_can_be_typed_put_down_and_premoved(board):
    for move in board.legal_moves:
        assert typed_move(board, board.san(move)) == typed_move(board, move.uci()) == move
        if move.promotion in (None, chess.QUEEN):
            assert moves_from(board, move.from_square)[move.to_square] == move
        assert move.to_square in premove_targets(board, move.from_square)


def test_a_small_b_is_a_pawn_if_it_can_be():
    board = chess.Board("4k3/8/8/8/8/2n5/1P1B4/4K2R w K - 0 1")
    spellings = {"bxc3": "b2c3", "Bxc3": "d2c3", "be3": "d2e3", "o-o": "e1g1", "rh2": "h1h2", "B2B4": "b2b4"}
    assert {text: typed_move(board, text).uci() for text in spellings} == spellings
    with pytest.raises(InputError, match="cannot pass"):
        typed_move(board, "0000")


@pytest.mark.parametrize("text", ["Bb4", "Bxc3", "b2b5", "b1b3", "nf6"])
def test_a_typed_move_is_never_made_by_another_piece(text):
    with pytest.raises(InputError, match="illegal"):
        typed_move(chess.Board("4k3/8/8/8/8/2n5/1P2B3/3BK3 w - - 0 1"), text)


def test_a_double_b_is_a_bishop():
    assert typed_move(chess.Board("4k3/8/8/8/2B5/8/1P6/4K3 w - - 0 1"), "bb3").uci() == "c4b3"


def test_clocks_are_read_and_written_as_players_do():
    tags = {
        "5+3": "300+3",
        " 0,5 | 0 ": "30",
        "0+1": "0+1",
        "40/90+30:30+30": "40/5400+30:1800+30",
        "": "None",
    }
    assert {text: str(read_clock(text)) for text in tags} == tags
    for text in ("0+0", "-1+0", "nan", "5+3+1", "99999", "5:30", "40/5:"):
        with pytest.raises(InputError):
            read_clock(text)
    assert [clock_text(seconds) for seconds in (9.99, 59.9, 3600)] == ["0:09.9", "0:59", "1:00:00"]


@pytest.mark.parametrize(
    ("fen", "moves", "words"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "Ra8#", "White wins by checkmate"),
        ("7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "Qg6", "Draw by stalemate"),
        ("7k/8/8/8/8/8/1r6/K7 w - - 0 1", "Kxb2", "Draw by insufficient material"),
        ("7k/8/8/8/8/8/1R6/K7 w - - 149 90", "Rb3", "Draw by the seventy-five-move rule"),
        ("", "Nf3 Nf6 Ng1 Ng8 " * 4, "Draw by fivefold repetition"),
    ],
)
def test_every_ending_is_named(fen, moves, words):
    game = LoadedGame.new(Setup(black="human", fen=fen))
    for san in moves.split():
        assert game.live
        game.play(game.board.parse_san(san))
    assert ending_text(game.ending) == words


def test_a_takeback_gives_the_time_back():
    game = LoadedGame.new(Setup(clock="1+5"))
    for san in ("e4", "e5", "Nf3", "Nc6"):
        game.play(game.board.parse_san(san))
    game.take_back()
    assert [len(game.board.move_stack), *map(game.clocks.left, chess.COLORS)] == [2, 65, 65]


def test_a_period_is_added_once_however_often_its_last_move_is_taken_back():
    game = LoadedGame.new(Setup(clock="2/1:10"))
    for _ in range(2):
        for san in ("e4", "e5", "Nf3", "Nc6")[len(game.board.move_stack) :]:
            game.play(game.board.parse_san(san))
        assert game.clocks.left(chess.WHITE) == 660
        game.take_back()
        limit = game.clocks.limit(chess.WHITE)
        assert (limit.white_clock, limit.remaining_moves) == (60, 1)


@given(st.integers(800, 5000), st.integers(600, 3000))
def test_any_window_has_room_for_the_smallest_layout(width, height):
    scale = scale_for((width, height))
    assert scale >= 0.9 and width / scale >= 888 and height / scale >= 666
    larger = scale_for((width, height), large=True)
    assert larger >= scale and width / larger >= 887.9 and height / larger >= 599.9


def test_the_state_knows_nothing_of_pygame():
    code = "import sys, agentchess_gui.launch, agentchess_gui.chess.state.scene\n"
    code += "sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("person", "tag"), [("human", "Human"), ("@human", "Human"), ("@human@name=Zoë", "Zoë")]
)
def test_a_person_is_named_as_in_a_match_or_plainly(person, tag):
    setup = Setup(white="greedy", black=person)
    setup.check()
    assert (setup.humans, LoadedGame.new(setup).record.headers["Black"]) == ([chess.BLACK], tag)
