import gc
import json
import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import chess
import chess.variant
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import AgentChessError, Engine, InputError, Message
from agentchess.chess.minds.classic.opinion import Opinions
from tests.games import rare_or_random_move, start


def standing(engine, color):
    return {post.square: chess.Piece(post.kind, post.color) for post in engine.roster(color)}


def on_board(board, color):
    return board.piece_map(mask=board.occupied_co[color])


def play(engine, board, *sans):
    """Plays the moves, with White's agents told of each."""
    for san in sans:
        board.push_san(san)
        engine.muster(board, chess.WHITE)


@settings(max_examples=12)
@given(seed=st.integers(0, 10_000), color=st.booleans())
def test_the_move_is_legal_and_the_roster_equals_the_board(seed, color):
    board, dice, events = start(seed), random.Random(seed), []
    with Engine("random" if seed % 3 else "classic", seed=seed, trace=events.append) as engine:
        while not board.is_game_over() and board.ply() < 120:
            if board.turn == color:
                before = board.copy()
                move = engine.decide(board).move
                assert board == before and board.move_stack == before.move_stack
                assert move in board.legal_moves
                board.push(move)
                assert standing(engine, color) == on_board(board, color)
            else:
                board.push(rare_or_random_move(board, dice))
    assert sum(event.type == "Muster" for event in events) == 1


@pytest.mark.parametrize(
    ("fen", "moves", "name", "kind", "square"),
    [
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", ["O-O"], "white.rook-h1", chess.ROOK, chess.F1),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", ["O-O-O"], "white.rook-a1", chess.ROOK, chess.D1),
        ("4k3/8/8/8/8/8/8/5KR1 w G - 0 1", ["O-O"], "white.king-f1", chess.KING, chess.G1),
        ("4k3/8/8/8/8/8/8/6KR w H - 0 1", ["O-O"], "white.rook-h1", chess.ROOK, chess.F1),
        ("4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1", ["d5", "exd6"], "white.pawn-e5", chess.PAWN, chess.D6),
        ("1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1", ["axb8=N"], "white.pawn-a7", chess.KNIGHT, chess.B8),
    ],
)
def test_an_agent_keeps_its_own_square(fen, moves, name, kind, square):
    board = chess.Board(fen, chess960=fen.split()[2] in "GH")
    with Engine() as engine:
        engine.muster(board, chess.WHITE)
        play(engine, board, *moves)
        assert {post.name: (post.kind, post.square) for post in engine.roster(chess.WHITE)}[name] == (
            kind,
            square,
        )
        assert standing(engine, chess.WHITE) == on_board(board, chess.WHITE)


def test_a_pawn_taken_en_passant_reports_its_own_death():
    board, events = chess.Board("4k3/8/8/8/3p4/8/4P3/4K3 w - - 0 1"), []
    with Engine(trace=events.append) as engine:
        engine.muster(board)
        play(engine, board, "e4", "dxe3")
        deaths = [event for event in events if event.type == "Captured"]
        assert [(event.sender, event.content["square"]) for event in deaths] == [("white.pawn-e2", "e4")]
        events.clear()
        engine.decide(board)
    assert "white.pawn-e2" not in {event.receiver for event in events}


def test_the_same_pieces_with_a_right_to_take_en_passant_are_another_position():
    board = chess.Board("4k3/8/8/3pP3/8/8/8/4K3 w - - 0 2")
    with Engine() as engine:
        engine.muster(board, chess.BLACK)
        board.ep_square = chess.D6
        board.push_san("exd6")
        engine.muster(board)
        assert [post.square for post in engine.roster(chess.BLACK)] == [chess.E8]


def test_a_takeback_or_another_game_musters_a_new_army():
    board = chess.Board()
    with Engine(seed=1) as engine:
        play(engine, board, "e4", "d5", "Nf3", "dxe4")
        board.pop()
        board.pop()
        for position in (board, chess.Board("4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1"), chess.Board()):
            position.push(engine.decide(position).move)
            assert standing(engine, chess.WHITE) == on_board(position, chess.WHITE)


@pytest.mark.parametrize("fen", ["7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"])
def test_no_legal_move(fen):
    with Engine() as engine:
        decision = engine.decide(chess.Board(fen))
    assert decision.move is None and decision.to_dict()["move"] is None
    assert not any(candidate.legal for candidate in decision.ranking)


def test_root_moves_narrow_the_choice():
    with Engine() as engine:
        assert engine.decide(chess.Board(), root_moves=[chess.Move.from_uci("a2a3")]).move.uci() == "a2a3"
        with pytest.raises(InputError, match="none of the moves"):
            engine.decide(chess.Board(), root_moves=[chess.Move.from_uci("a2a5")])


@pytest.mark.parametrize(
    ("board", "cause"),
    [(chess.Board("8/8/8/8/8/8/8/K7 w - - 0 1"), "no king"), (chess.variant.AtomicBoard(), "not supported")],
)
def test_an_unplayable_position_is_refused_and_the_engine_lives_on(board, cause):
    with Engine() as engine:
        with pytest.raises(InputError, match=cause):
            engine.decide(board)
        assert engine.decide(chess.Board()).move


def test_several_engines_in_several_threads():
    def game(seed):
        board = chess.Board()
        with Engine(seed=seed) as engine:
            while board.ply() < 20 and not board.is_game_over():
                board.push(engine.decide(board).move)
        return board.move_stack

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(game, range(4))) == list(map(game, range(4)))


def test_a_closed_engine_says_so_and_leaves_no_thread():
    before = set(threading.enumerate())
    with Engine() as engine:
        engine.decide(chess.Board())
    assert set(threading.enumerate()) <= before
    with pytest.raises(AgentChessError, match="closed"):
        engine.decide(chess.Board())


def test_nothing_is_written_down_while_tracing_is_off(monkeypatch):
    asked = []
    for kind in (Message, Opinions):
        monkeypatch.setattr(kind, "content", lambda self: asked.append(self) or {})
    with Engine() as engine:
        engine.decide(chess.Board())
    assert not asked
    with Engine(trace=lambda event: None) as engine:
        engine.decide(chess.Board())
    assert asked


def test_the_count_of_messages_is_that_of_the_trace():
    events = []
    with Engine(trace=events.append) as engine:
        decision = engine.decide(chess.Board())
    assert decision.messages == sum(event.type != "Decision" for event in events)


def test_games_leave_no_objects_behind():
    def objects_after(games):
        for _ in range(games):
            board = chess.Board("r3k3/pp6/8/8/8/8/PP6/R3K2Q w - - 0 1")
            while board.ply() < 12 and not board.is_game_over():
                board.push(engine.decide(board).move)
        gc.collect()
        return len(gc.get_objects())

    with Engine(seed=1) as engine:
        warm = objects_after(5)
        assert objects_after(60) - warm < 60


def test_the_classic_mind_loads_neither_numba_nor_pygame():
    script = "from agentchess.cli import _run; import sys; _run(['move', '--json']); print(*sys.modules)"
    decision, modules = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert json.loads(decision)["move"]
    assert not {"numba", "numpy", "pygame", "clips", "matplotlib"} & set(modules.split())
