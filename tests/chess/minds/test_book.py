import re
import struct

import chess
import chess.engine
import chess.polyglot
import pytest

from agentchess import Engine, InputError
from agentchess.chess.minds.book import balanced_openings, open_book, opening_name


def after(sans):
    board = chess.Board()
    for san in sans.split():
        board.push_san(san)
    return board


def from_book(decision):
    return decision.to_dict()["ranking"][0].get("book", False)


def book_line(seed):
    board = chess.Board()
    with Engine("classic:book=builtin", seed=seed) as engine:
        while from_book(decision := engine.decide(board)):
            board.push(decision.move)
        assert {post.square for post in engine.roster(not board.turn)} >= set(
            chess.SquareSet(board.occupied_co[not board.turn])
        )
    return board


def test_the_book_is_off_unless_asked_for():
    with Engine("classic") as engine:
        assert not from_book(engine.decide(chess.Board()))


def test_the_seed_chooses_a_named_line_and_then_the_agents_take_over():
    lines = [book_line(seed) for seed in range(6)]
    assert all(board.ply() >= 8 and opening_name(board) for board in lines)
    assert len({board.epd() for board in lines}) >= 5
    assert book_line(0).move_stack == lines[0].move_stack


def test_the_book_respects_the_moves_to_choose_from():
    with Engine("random:book=builtin") as engine:
        for uci, known in ("c2c4", True), ("h2h4", False):
            decision = engine.decide(chess.Board(), root_moves=[chess.Move.from_uci(uci)])
            assert (decision.move.uci(), from_book(decision)) == (uci, known)


@pytest.mark.parametrize(
    ("sans", "name"),
    [
        ("", None),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", "Sicilian Defence, Najdorf Variation"),
        ("c4 e6 Nc3 Nf6 d4 Bb4", "Nimzo-Indian Defence"),
        ("e4 e6 h4 a5", "French Defence"),
    ],
)
def test_names_follow_transpositions_and_outlast_the_book(sans, name):
    assert opening_name(after(sans)) == name


def end_of(opening):
    board = chess.Board()
    for move in opening.moves:
        assert board.is_legal(move)
        board.push(move)
    return board


def test_match_openings_are_many_and_distinct():
    ends = [end_of(opening).epd() for opening in balanced_openings()]
    assert len(set(ends)) == len(ends) >= 150


def test_stockfish_finds_no_match_opening_lopsided(program):
    with chess.engine.SimpleEngine.popen_uci(program("stockfish"), timeout=60) as stockfish:
        for opening in balanced_openings():
            score = stockfish.analyse(end_of(opening), chess.engine.Limit(nodes=3000))["score"]
            assert abs(score.white().score()) < 130, opening.name


def polyglot(path, *entries):
    rows = []
    for sans, uci, weight in entries:
        move = chess.Move.from_uci(uci)
        rows.append(
            (chess.polyglot.zobrist_hash(after(sans)), move.from_square << 6 | move.to_square, weight)
        )
    path.write_bytes(b"".join(struct.pack(">QHHI", *row, 0) for row in sorted(rows)))
    return path


def test_a_polyglot_book_plays_its_legal_weighted_moves_and_castles(tmp_path):
    ready = "e4 e5 Nf3 Nf6 Bc4 Bc5"
    entries = ("", "a2a3", 1), ("", "h2h3", 0), ("", "a1a8", 99), (ready, "e1h1", 1)
    with Engine(f"classic:book={polyglot(tmp_path / 'my book.bin', *entries)}") as engine:
        assert [each.move.uci() for each in engine.decide(chess.Board()).ranking] == ["a2a3"]
        assert engine.decide(after(ready)).move.uci() == "e1g1"
        assert not from_book(engine.decide(after("a3")))


@pytest.mark.parametrize("content", [b"", b"cut short", b"\0" * 64, b"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n" * 8])
def test_a_file_that_is_no_book_is_refused(content, tmp_path):
    (tmp_path / "book.bin").write_bytes(content)
    with pytest.raises(InputError, match="not a Polyglot book"):
        open_book(str(tmp_path / "book.bin"))


def test_a_missing_book_is_refused_when_the_engine_starts(tmp_path):
    with pytest.raises(InputError, match="no such file"):
        Engine(f"classic:book={tmp_path / 'absent.bin'}")


def test_a_public_book_springs_the_lasker_trap(public_data):
    board = chess.Board()
    with Engine(f"random:book={public_data / 'books' / 'lasker-trap.bin'}") as engine:
        for san in ["d4", "c4", "dxe5", "e3", "Bd2", "Bxb4", "Ke2"]:
            board.push_san(san)
            board.push(engine.decide(board).move)
    assert board.peek().uci() == "f2g1n"


def test_a_book_that_loops_is_left_before_a_position_comes_again(tmp_path):
    line = ["e2e4", "e7e5", "g1f3", "b8c6", "f1b5", "g8f6", "b5a4", "f6g8", "a4b5"]
    board, entries = chess.Board(), []
    for uci in line:
        entries.append((chess.Board().variation_san(board.move_stack), uci, 1))
        board.push_uci(uci)
    entries = [(re.sub(r"\d+\. ", "", sans), uci, weight) for sans, uci, weight in entries]
    board = chess.Board()
    with Engine(f"classic:book={polyglot(tmp_path / 'loop.bin', *entries)}") as engine:
        while from_book(decision := engine.decide(board)):
            board.push(decision.move)
            assert not board.is_repetition(2)
    assert [move.uci() for move in board.move_stack] == line[:-1]
