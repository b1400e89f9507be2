import contextlib
import os
import shutil

import chess
import chess.engine
import pytest

from agentchess import Engine, InputError, InputWarning
from agentchess.chess.endings import ending
from agentchess.chess.minds.tablebase import open_tablebase

ROOK = "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"


@pytest.fixture
def tables(public_data):
    return public_data / "syzygy"


def play_out(mind, fen):
    board = chess.Board(fen)
    with Engine(mind, seed=1) as engine:
        while not (end := ending(board, claim_draw=True)):
            board.push(engine.decide(board).move)
    return end


@pytest.mark.parametrize(
    ("mind", "fen", "result"),
    [
        ("random", ROOK, "1-0"),
        ("random", ROOK.replace("w - -", "w Q -"), "1-0"),
        ("classic", "8/8/8/4k3/8/8/8/KBN5 w - - 0 1", "1-0"),
        ("greedy", "4k3/4p3/8/8/8/8/8/4K3 b - - 0 1", "0-1"),
        ("random", "1k6/1r6/2K5/Q7/8/8/8/8 w - - 0 1", "1-0"),
        ("random", "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", "1/2-1/2"),
    ],
)
def test_any_mind_gets_the_result_against_perfect_play(mind, fen, result, tables):
    assert play_out(f"{mind}:syzygy={tables}", fen).result == result


def test_without_tables_the_same_mind_fails():
    assert play_out("random", ROOK).result == "1/2-1/2"


def test_a_position_outside_the_tables_is_left_to_the_agents(tables):
    for fen in chess.STARTING_FEN, "8/8/8/4k3/8/8/8/RR2K3 w - - 0 1":
        with Engine(f"classic:syzygy={tables}", seed=1) as helped, Engine("classic", seed=1) as alone:
            assert helped.decide(chess.Board(fen)).move == alone.decide(chess.Board(fen)).move


def test_a_damaged_table_is_reported_and_play_goes_on(tables, tmp_path):
    shutil.copy(tables / "KRvK.rtbz", tmp_path)
    (tmp_path / "KRvK.rtbw").write_bytes(b"\xff" * 80)
    with Engine(f"classic:syzygy={tmp_path}") as engine, pytest.warns(InputWarning, match="damaged"):
        assert engine.decide(chess.Board(ROOK)).move in chess.Board(ROOK).legal_moves


@pytest.mark.parametrize(
    ("files", "complaint"),
    [({}, "holds no Syzygy tables"), ({"KRvK.rtbw": 80}, r"no \.rtbz"), ({"KRvK.rtbw": 50}, "cut short")],
)
def test_an_unusable_folder_is_refused(files, complaint, tmp_path):
    for name, size in files.items():
        (tmp_path / name).write_bytes(bytes(size))
    with pytest.raises(InputError, match=complaint):
        Engine(f"classic:syzygy={tmp_path}")


@pytest.mark.parametrize("clock", [98, 99, 100, 101, 140])
def test_nothing_is_given_away_for_a_draw_that_has_still_to_be_claimed(clock, tables):
    board = chess.Board(f"8/8/8/8/8/1k6/8/R3K3 w - - {clock} 90")
    with contextlib.closing(open_tablebase(str(tables))) as tablebase:
        for move in tablebase.best_moves(board):
            board.push(move)
            assert not any(board.generate_legal_captures())
            board.pop()


@pytest.mark.parametrize("form", ["{tables}{separator}", "{separator}{tables}", " {tables} {separator} "])
def test_empty_parts_of_a_list_of_folders_are_passed_over(form, tables):
    with contextlib.closing(open_tablebase(form.format(tables=tables, separator=os.pathsep))) as tablebase:
        assert tablebase.best_moves(chess.Board(ROOK))


@pytest.mark.parametrize(
    ("fen", "score"),
    [
        ("8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", 0),
        ("8/8/8/4k3/8/8/8/KBN5 w - - 0 1", 100),
        ("8/8/8/4k3/8/8/8/KBN5 b - - 0 1", -100),
        ("8/8/8/4k3/8/8/8/KBN5 w - - 90 60", 0),
    ],
)
def test_a_search_scores_a_position_as_the_tables_do(fen, score, tables):
    with Engine(f"lookahead:syzygy={tables}") as engine:
        decision = engine.decide(chess.Board(fen), chess.engine.Limit(depth=3))
    assert (decision.choice.score, decision.to_record()["ranking"][0]["tables"]) == (score, True)
