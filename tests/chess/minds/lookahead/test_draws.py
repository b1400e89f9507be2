import random

import chess
import chess.syzygy
import pytest
from chess.engine import Limit

from agentchess import Engine
from agentchess.chess.kernel.king_and_pawn import solve
from tests.command import printed

DRAWN = {
    "wrong bishop": "1k6/8/8/P7/8/8/3B4/4K3 w",
    "wrong bishop, doubled pawns": "1k6/8/8/P7/P7/8/3B4/4K3 w",
    "two wrong bishops, three pawns": "6k1/8/8/7P/7P/7P/2B1B3/4K3 w",
    "wrong bishop, and the king runs home": "3k4/8/8/8/P7/P7/3B4/4K3 b",
    "wrong bishop against a pawn": "1k6/5p2/8/P7/P7/8/3B4/4K3 w",
    "rook's pawns": "k7/8/1K6/P7/P7/P7/8/8 w",
    "the opposition": "8/4k3/8/4K3/4P3/8/8/8 w",
    "two knights": "8/8/4k3/8/8/2NN4/8/4K3 w",
    "two knights against a bishop": "8/3b4/4k3/8/8/2NN4/8/4K3 w",
    "a bishop against a pawn": "8/8/4k3/4p3/8/2B5/8/4K3 w",
    "bishops of one colour": "8/7p/4k3/8/8/2B1B3/3B4/4K3 w",
    "rook against bishop": "8/8/4k3/4b3/8/8/R7/4K3 w",
    "rook against knight": "8/8/4k3/4n3/8/8/R7/4K3 w",
    "rook and knight against rook": "7r/8/4k3/8/8/2N5/R7/4K3 w",
    "rook and bishop against rook": "7r/8/4k3/8/8/8/R1B5/4K3 w",
    "two minors against one": "8/3b4/4k3/8/8/2NB4/8/4K3 w",
    "knight and rook's pawn on the seventh": "k7/P7/8/1N6/8/8/8/4K3 w",
    "a blocked knight's pawn": "1k6/1p6/1P6/8/8/3B4/8/4K3 w",
    "the king blocks on the other colour": "4k3/8/8/3KP3/7b/8/3B4/8 w",
    "queen against a bishop's pawn": "7K/6Q1/8/8/8/8/2p5/1k6 w",
    "queen against a rook's pawn": "7K/4Q3/8/8/8/8/pk6/8 w",
    "queen against rook and pawn": "6k1/5p2/4r3/8/3K4/8/3Q4/8 w",
    "Philidor's defence": "4k3/R7/7r/3KP3/8/8/8/8 w",
    "a rook tied to its rook's pawn": "R7/P5k1/8/8/8/8/r7/6K1 w",
    "Vancura's defence": "R7/6k1/P4r2/1K6/8/8/8/8 b",
}
WON = {
    "right bishop": "1k6/8/8/P7/P7/8/4B3/4K3 w",
    "wrong bishop, and the king is cut off": "8/8/1K2k3/P7/8/8/3B4/8 w",
    "wrong bishop, and a second file": "1k6/8/8/PP6/8/8/3B4/4K3 w",
    "the opposition": "8/4k3/8/4K3/4P3/8/8/8 b",
    "two knights mate at once": "7k/4N3/6K1/6N1/8/8/8/8 w",
    "three knights": "8/8/4k3/8/8/1NNN4/8/4K3 w",
    "two bishops": "8/8/4k3/8/8/2BB4/8/4K3 w",
    "bishop and knight": "8/8/4k3/8/8/2BN4/8/4K3 w",
    "queen against rook": "8/8/4k3/4r3/8/8/Q7/3K4 b",
    "queen against a knight's pawn": "7K/4Q3/8/8/8/8/1pk5/8 w",
    "Lucena's position": "1K1k4/1P6/8/8/8/8/r7/2R5 w",
    "a rook's pawn, and a skewer": "R7/P4k2/8/8/8/8/r7/6K1 w",
    "a rook behind its rook's pawn": "8/6k1/P4r2/8/2K5/8/8/R7 w",
}


@pytest.fixture(scope="module")
def engine():
    with Engine("lookahead:hash=2") as engine:
        yield engine


def decide(engine, board, depth=8, **more):
    engine.new_game()
    return engine.decide(board, Limit(depth=depth), **more)


def leads(engine, position):
    """Of the side that is White in the position, in pawns: as it stands, and with the board turned."""
    board = chess.Board(position)
    for each in (board, board.mirror().transform(chess.flip_horizontal)):
        engine.new_game()
        yield engine.decide(each, Limit(nodes=30_000)).choice.score * (1 if board.turn == chess.WHITE else -1)


@pytest.mark.parametrize("name", DRAWN)
def test_a_textbook_draw_is_level(engine, name):
    assert max(map(abs, leads(engine, DRAWN[name]))) < 0.5


@pytest.mark.parametrize("name", WON)
def test_a_win_beside_it_is_not(engine, name):
    assert min(leads(engine, WON[name])) > 1.5


def test_king_and_pawn_agrees_with_the_tables(public_data):
    wins, dice, results = solve(), random.Random(0), []
    with chess.syzygy.open_tablebase(str(public_data / "syzygy")) as tables:
        while len(results) < 2000:
            pawn, own, other = dice.sample(chess.SQUARES, 3)
            board = chess.Board(None)
            board.set_piece_map(
                dict(zip((pawn, own, other), map(chess.Piece.from_symbol, "PKk"), strict=True))
            )
            board.turn = dice.choice(chess.COLORS)
            if board.is_valid():
                results.append(tables.probe_wdl(board) != 0)
                assert int(wins[int(not board.turn), pawn, own]) >> other & 1 == results[-1], board.fen()
    assert set(results) == {False, True}


def test_nothing_is_a_blunder_in_a_drawn_ending(tmp_path):
    game = '[FEN "1k6/8/8/P7/P7/8/3B4/4K3 w - - 0 60"]\n\n60. Bf4+ Ka8 61. Bb8 *\n'
    (tmp_path / "game.pgn").write_text(game)
    printed("review", tmp_path / "game.pgn", "--depth", 8, "--out", tmp_path / "out.pgn")
    reviewed = (tmp_path / "out.pgn").read_text()
    assert reviewed.count("[%eval 0.00") == 3 and "$" not in reviewed


def test_a_check_at_the_horizon_does_not_drive_the_king_from_its_corner(engine):
    board = chess.Board(DRAWN["wrong bishop, doubled pawns"])
    assert decide(engine, board, 1, root_moves=[board.parse_san("Bf4+")]).choice.score == 0


def test_a_review_scores_a_dead_position_as_drawn(tmp_path):
    game = '[FEN "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - - 0 1"]\n\n1. Bc2 Kd7 2. Bd3 *\n'
    (tmp_path / "game.pgn").write_text(game)
    assert printed("review", tmp_path / "game.pgn", "--depth", 4, "--out", "-").count("[%eval 0.00") == 3


def unclaimed(engine, board, move):
    """What a move is worth in a game with no past."""
    fresh = board.copy(stack=False)
    fresh.halfmove_clock = 0
    return decide(engine, fresh, root_moves=[move]).choice.score


@pytest.mark.parametrize("clock", [90, 96, 97, 98, 99, 100, 101, 140, 149])
@pytest.mark.parametrize(
    "position", ["5k2/2K5/8/8/7r/8/8/4R3 w", "6k1/8/8/3q4/8/8/Q7/K7 b", "8/8/2k5/8/2r5/5n2/R7/3KN3 w"]
)
def test_the_move_is_sound_near_the_fifty_moves(engine, position, clock):
    board = chess.Board(f"{position} - - {clock} 90")
    best = decide(engine, chess.Board(position)).choice.score
    assert unclaimed(engine, board, decide(engine, board).move) > best - 0.5


def test_a_draw_that_nobody_claims_is_played_on_to_mate(engine):
    board = chess.Board("8/8/8/8/8/2K5/7R/k7 w - - 100 90")
    assert decide(engine, board).choice.score == 0
    for _ in range(5):
        if not board.is_checkmate():
            board.push(decide(engine, board).move)
    assert board.is_checkmate()


def test_the_fifty_moves_still_save_a_lost_game_and_are_avoided_in_a_won_one(engine):
    saving = decide(engine, chess.Board("6k1/7p/8/8/8/8/1R6/1R4K1 b - - 99 90"))
    assert (saving.choice.score, saving.move.from_square) == (0, chess.G8)
    assert "only if the draw is claimed" in saving.explain(saving.choice).summary
    assert decide(engine, chess.Board("6k1/8/8/8/8/8/1R5P/6K1 w - - 99 90")).move.from_square == chess.H2


def test_no_piece_is_hung_for_a_repetition(engine):
    board = chess.Board("5k2/2K2pp1/8/8/7r/8/5PP1/4R3 w - - 0 50")
    for san in ["Re4", "Kg8", "Re1", "Kf8"] * 2:
        board.push_san(san)
    assert board.san(decide(engine, board).move) != "Re4"
    assert board.san(decide(engine, board, lines=3).move) != "Re4"
