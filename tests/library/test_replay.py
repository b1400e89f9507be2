import random

import chess
import pytest

from agentchess.library.replay import quick_trail, trail_of, written


def random_game(seed):
    """It favours the moves that have rules of their own."""
    rng, board = random.Random(seed), chess.Board()
    while board.ply() < 130 and (moves := list(board.legal_moves)):
        special = [m for m in moves if board.is_castling(m) or board.is_en_passant(m) or m.promotion]
        calm = [m for m in moves if board.piece_type_at(m.from_square) not in (chess.KING, chess.ROOK)]
        board.push(rng.choice(special or (calm if calm and board.ply() < 50 else moves)))
    return board.move_stack


def quickly(words):
    return quick_trail([written(word) for word in words])


@pytest.mark.parametrize("spell", [chess.Board.san, chess.Board.uci, chess.Board.lan])
def test_it_finds_the_keys_that_python_chess_does(spell):
    for seed in range(6):
        board, words = chess.Board(), []
        for move in random_game(seed):
            words.append(spell(board, move))
            board.push(move)
        assert quickly(words) == trail_of(chess.Board(), board.move_stack)


def test_it_takes_a_word_only_if_python_chess_does():
    words = [f"{man}{square}" for man in ("", "N", "B", "R", "Q", "K", "dx") for square in chess.SQUARE_NAMES]
    words += ["O-O", "O-O-O", "e1g1", "e8c8", "a8=Q", "e4=Q", "Nf3=Q", "e1h1"]
    rng = random.Random(1)
    for seed in range(2):
        board, sans = chess.Board(), []
        for move in random_game(seed)[:70]:
            sans.append(board.san_and_push(move))
            tempting = [chess.Move.uci(each) for each in board.pseudo_legal_moves if not board.is_legal(each)]
            for word in [*rng.sample(words, 3), *tempting[:3], "O-O"]:
                if trail := quickly([*sans, word]):
                    assert trail.keys[-1] == trail_of(board, [board.parse_san(word)]).keys[-1]


@pytest.mark.parametrize(
    "line",
    [
        "Nf3 a6 d3 a5 Nd2",  # Two knights.
        "e4 e5 Nf3 b6 g3 Ba6 Bg2 h6 O-O",  # Through check.
        "e4 e5 Nf3 a6 Be2 a5 Rg1 a4 Rh1 h6 O-O",  # The rook has moved.
        "e4 d5 e5 f5 a3 a6 exf6",  # En passant, too late.
        "a4 b5 axb5 a6 bxa6 Bb7 axb7 h6 bxa8",  # No piece is named.
        "Nf3 e5 f4",  # Over a man.
        "e4 e5 Sf3",
    ],
)
def test_it_gives_up_at_a_move_that_cannot_be_played(line):
    assert quickly(line.split()[:-1])
    assert quickly(line.split()) is None
