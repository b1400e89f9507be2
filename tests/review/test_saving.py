import gzip
import random
import re
import threading

import chess
import chess.pgn
import pytest
from chess.engine import Cp
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.chess.formats.pgn import (
    append_game,
    game_text,
    list_games,
    parse_games,
    read_game,
    replace_game,
)
from agentchess.review import MoveReview, Review, annotated
from agentchess.review.saving import save_review
from tests.command import refusal
from tests.review.games import without_data

pytestmark = pytest.mark.filterwarnings("ignore::agentchess.InputWarning")

CLUB = """\
Club games
% exported by hand

[White "{name}"]
[Annotator "First"]
[Annotator "Second"]
; between the tags
[Result "1-0"]

{{{remark}}} 1.e4 e7-e5!? ; {remark} }}
% in the moves
2.Bc4 {{[%clk 0:03:00] {remark}

  second  paragraph {{nested}} }} (2.f4 (2.d4) exf4) (2.Ke3) Nc6 {{after}} 3.Qh5+- Nf6
4.Qxf7# 1-0 {{the end}}

[White "Next"]
1. e5 *
"""
FILES = {
    "cp1250": CLUB.format(name="Šťastný", remark="výborně").encode("cp1250"),
    "cp1251": CLUB.format(name="Пётр", remark="Хороший ход").replace("\n", "\r\n").encode("cp1251"),
    "utf-16": CLUB.format(name="Šťastný", remark="Хороший ход").replace("\n", "\r\n").encode("utf-16"),
    "utf-8-sig": CLUB.format(name="Šťastný", remark="Хороший ход").replace("\n", "\r").encode("utf-8-sig"),
    "shift-jis": CLUB.format(name="小島", remark="よい").encode("shift-jis"),
    "mixed": CLUB.format(name="NAME", remark="REMARK")
    .encode()
    .replace(b"NAME", "Šťastný".encode("cp1250"))
    .replace(b"REMARK", "Таль\n".encode(), 1)
    .replace(b"REMARK", "Хороший ход".encode("cp1251") + b"\x98"),
}


def review_of(game, score=20, shallow=False):
    """Finds each of Black's moves a blunder."""
    moves = []
    for node in game.mainline():
        board = node.parent.board()
        best = next((move for move in board.legal_moves if move != node.move), node.move)
        judgement = None if board.turn else "blunder"
        moves.append(
            MoveReview(node.ply(), node.move, "", board.turn, Cp(0), Cp(score), best, (best,), judgement)
        )
    return Review([], moves, shallow)


def save(path, number=1, **options):
    game = read_game(path, number)
    review = review_of(game, **options)
    save_review(path, game, review, number)
    return annotated(game, review)


def only_adds(old, new):
    rest = iter(new)
    return all(byte in rest for byte in old)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.pgn"


@pytest.mark.parametrize("form", FILES)
def test_a_review_only_adds_to_its_file(form, path):
    path.write_bytes(FILES[form])
    expected = save(path)
    once = path.read_bytes()
    assert only_adds(FILES[form], once)
    assert game_text(read_game(path)) == game_text(expected)
    save(path, score=-35)
    assert only_adds(FILES[form], path.read_bytes())
    assert "0.20" not in game_text(read_game(path))
    save(path)
    assert game_text(read_game(path)) == game_text(expected)


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6\n1. d4 d5",
        '[Event "x"]\n1. e4; e5; 2. Nf3; Nc6; 3. Bb5; a6; 1-0\n[Event "y"]',
        '[Event "x"] 1. e4 e5 [Event "y"] 1. d4 d5 1-0',
        "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 25. e4 Kd7 26. e5 * 1. d4 *",
        '[Result "0-0"]\n1. d4 d5 2. Nf3 Nf6 3. e3 e6 4. Bd3 Bd6 0-0\n\nRound 2\n[Result "+:-"]\n+:-\x1a',
    ],
)
def test_a_review_fits_into_any_layout(text, path):
    path.write_bytes(text.encode())
    expected = save(path)
    assert only_adds(text.encode(), path.read_bytes())
    assert (game_text(read_game(path)), len(list(list_games(path)))) == (game_text(expected), 2)


def test_what_a_review_adds_and_where(path):
    path.write_bytes(b"1.e4 {[%eval 0.3,40]  Mine\n\n[%clk 0:01:00]} e5 ; so\n2.Nf3\n")
    save(path)
    assert without_data(path.read_text()) == (
        "1.e4 { [%eval 0.20] } { [%oldeval 0.3,40]  Mine\n\n[%clk 0:01:00]} e5 $4 { [%eval 0.20] } ; so\n"
        "{ AgentChess: blunder (??), Nh6 was better. } ( 1... Nh6 { AgentChess: 0.00 } )\n"
        "2.Nf3 { [%eval 0.20] }\n"
    )


@pytest.mark.parametrize("form", FILES)
def test_saving_an_unchanged_game_changes_no_byte(form, path):
    path.write_bytes(FILES[form])
    replace_game(path, 1, next(parse_games(game_text(read_game(path)))))
    assert path.read_bytes() == FILES[form]


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize("words", ["déjà vu", "Отлично", "好棋 ♞"])
def test_new_words_read_back_in_any_file(form, words, path):
    path.write_bytes(FILES[form])
    game = read_game(path)
    game.headers["Black"] = words
    game.next().next().next().comments[0] += " " + words
    replace_game(path, 1, game)
    append_game(path, game)
    assert only_adds(FILES[form], path.read_bytes())
    assert game_text(read_game(path)) == game_text(game)
    assert read_game(path, 3).headers["Black"] == words


@settings(max_examples=150)
@given(st.integers(), st.sampled_from(["cp1251", "utf-16"]))
def test_any_editing_reads_back_and_keeps_the_other_text(tmp_path_factory, seed, form):
    path, dice = tmp_path_factory.mktemp("edits") / "games.pgn", random.Random(seed)
    path.write_bytes(FILES[form])
    game = read_game(path)
    for _ in range(dice.randrange(1, 6)):
        nodes = [game]
        for node in nodes:
            nodes += node.variations
        node, edit = dice.choice(nodes), dice.randrange(7)
        if edit == 0 and (moves := list(node.board().legal_moves)):
            node.add_variation(dice.choice(moves))
        elif edit == 1 and node.variations:
            node.variations.remove(dice.choice(node.variations))
        elif edit == 2:
            dice.shuffle(node.variations)
        elif edit == 3:
            node.comments.insert(dice.randrange(3), "a {new} 1-0 % remark")
        elif edit == 4:
            node.comments = [
                " ".join(word for word in each.split() if dice.random() < 0.7) for each in node.comments
            ]
        elif edit == 5 and node.parent:
            node.nags ^= {dice.choice([1, 5, 18])}
        elif edit == 6:
            game.headers["Result"] = dice.choice(["*", "0-1"])
    replace_game(path, 1, game)
    assert game_text(read_game(path)) == game_text(game)
    text = path.read_bytes().decode(form)
    assert text.startswith(FILES[form].decode(form).partition("[Result")[0])
    assert re.search(r'\n% in the moves\r\n.*\[White "Next"]\r\n1. e5 \*\r\n$', text, re.DOTALL)


def test_a_mind_that_does_not_search_replaces_only_its_like(path):
    path.write_bytes(FILES["cp1250"])
    save(path, shallow=True)
    save(path, shallow=True, score=5)
    save(path)
    deep = path.read_bytes()
    with pytest.raises(InputError, match="does not search"):
        save(path, shallow=True)
    assert (path.read_bytes(), b"without a search" in deep, b"oldeval" in deep) == (deep, False, False)


def test_no_game_is_lost_that_is_added_meanwhile(path):
    path.write_bytes(FILES["cp1250"])
    writer = threading.Thread(target=lambda: [append_game(path, chess.pgn.Game()) for _ in range(40)])
    writer.start()
    for score in range(15):
        save(path, score=score)
    writer.join()
    assert len(list(list_games(path))) == 42


def test_a_compressed_file_is_refused_before_the_work(tmp_path):
    path, packed = tmp_path / "games.pgn.gz", gzip.compress(b"1. e4 *")
    path.write_bytes(packed)
    assert "compressed" in refusal("review", path, "--out", path, "--movetime", 1000)
    for target in path, tmp_path / "new.pgn.zst":
        with pytest.raises(InputError, match="compressed"):
            append_game(target, chess.pgn.Game())
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (packed, [path])
