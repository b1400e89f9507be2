import random
import stat
import subprocess

import chess
import chess.pgn
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError
from agentchess.chess.formats.pgn import (
    append_game,
    game_text,
    parse_games,
    read_game,
    read_games,
    replace_game,
)
from agentchess.core.support.files import replacing, write_atomically

pytestmark = pytest.mark.filterwarnings("error::agentchess.InputWarning")

NAMES = ['Bob "Rook" O\'Brien', "uci:engine [v2] {fast}", "Žofia Ångström", "C:\\engines\\", "a\ttab"]
WORDS = st.text(st.characters(categories=["L", "N", "P", "S"], exclude_characters="{}"), min_size=1)


def random_game(seed, comment="A remark"):
    dice = random.Random(seed)
    board = chess.Board.from_chess960_pos(dice.randrange(960)) if dice.random() < 0.3 else chess.Board()
    game = chess.pgn.Game.from_board(board)
    nodes = [game]
    for _ in range(50):
        node = nodes[-1] if dice.random() < 0.85 else dice.choice(nodes)
        if moves := [move for move in node.board().legal_moves if not node.has_variation(move)]:
            nodes.append(node.add_variation(dice.choice(moves)))
            if dice.random() < 0.2:
                nodes[-1].comments, nodes[-1].nags = [comment], {dice.randrange(1, 20)}
    return game


def tree(node):
    return node.comments, [(child.move, child.nags, tree(child)) for child in node.variations]


@given(st.integers(), WORDS, st.lists(WORDS, min_size=1).map(" ".join))
def test_a_game_survives_the_round_trip(seed, name, comment):
    game = random_game(seed, comment)
    game.headers["White"] = name
    (back,) = parse_games(game_text(game))
    assert (back.headers["White"], back.board(), tree(back)) == (name, game.board(), tree(game))


def test_text_cannot_break_out_of_a_tag_or_a_comment():
    game = chess.pgn.Game()
    game.headers["White"] = 'x"] [Black "forged'
    game.add_variation(chess.Move.from_uci("e2e4")).comments = ['} e5 1-0\n\n[Event "forged"] {']
    (back,) = parse_games(game_text(game))
    assert (back.headers["Black"], back.headers["Result"], back.end().ply()) == ("?", "*", 1)


def test_variations_of_any_depth_are_written():
    node = game = chess.pgn.Game()
    for move in ["g1f3", "g8f6", "f3g1", "f6g8"] * 400:
        node.add_variation(chess.Move.null())
        node = node.add_variation(chess.Move.from_uci(move))
    assert game_text(game).count("(") == 1600


def test_pgn_extract_reads_it_without_complaint(program, tmp_path):
    path = tmp_path / "games.pgn"
    for seed, name in enumerate(NAMES * 2):
        game = random_game(seed, f"{name} [%clk 0:01:00] 100 % sure")
        game.headers.update(White=name, Black=name, Event=name)
        append_game(path, game)
    done = subprocess.run([program("pgn-extract"), "-s", "--quiet", path], capture_output=True, cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"[Event ") == 2 * len(NAMES)


BEFORE = 'A title\r\n\r\n[White "Müller"]\r\n\r\n1.e4   e5!? {ça va} *\r\n\r\n'
MIDDLE = '[White "Old"]\r\n\r\n1. d4\r\nd5 *'
AFTER = '\r\n\r\n[White "Faulty"]\r\n1. e5 *'
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "latin-1"]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_replacing_a_game_leaves_every_other_byte(encoding, tmp_path):
    path = tmp_path / "games.pgn"
    path.write_bytes((BEFORE + MIDDLE + AFTER).encode(encoding))
    game = read_game(path, 2)
    game.end().comments = ["très bien"]
    replace_game(path, 2, game)
    assert path.read_bytes() == (BEFORE + MIDDLE.replace("d5", "d5 { très bien }") + AFTER).encode(encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_an_appended_game_follows_the_style_of_the_file(encoding, tmp_path):
    path = tmp_path / "games.pgn"
    old = (BEFORE + MIDDLE).encode(encoding)
    path.write_bytes(old)
    game = random_game(1)
    game.headers["White"] = "Таль"
    append_game(path, game)
    assert path.read_bytes().startswith(old)
    assert [game.headers["White"] for game in read_games(path)] == ["Müller", "Old", "Таль"]
    assert tree(read_game(path, 3)) == tree(game)


def test_a_refused_save_changes_nothing(tmp_path):
    path = tmp_path / "games.pgn"
    for content, save in [
        (MIDDLE.encode(), lambda: replace_game(path, 2, random_game(1))),
        (b"PK\x03\x04zip", lambda: append_game(path, random_game(1))),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError):
            save()
        assert path.read_bytes() == content


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_writing_keeps_a_link_and_the_permissions(tmp_path):
    path, link = tmp_path / "file", tmp_path / "link"
    path.touch(0o640)
    link.symlink_to(path)
    write_atomically(link, "new")
    assert (link.is_symlink(), path.read_text(), stat.S_IMODE(path.stat().st_mode)) == (True, "new", 0o640)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="there is no folder"):
        write_atomically(tmp_path / "absent" / "file", "text")


def test_paragraphs_and_a_glyph_before_a_variation_are_kept():
    (game,) = parse_games('[Event "E"]\n{ One,\r\nstill one.\r\n \r\n\r\nTwo. } 1. e4 ($142 1. d4) *')
    assert game.comments == ["One, still one.\n\nTwo."]
    assert game_text(game).endswith("{ One, still one.\n\nTwo. } 1. e4 ( $142 1. d4 ) *\n")


@pytest.mark.parametrize("line", ['[Event "Another"]', '[White "B"]', "% skipped"])
def test_no_line_of_a_comment_can_begin_a_game_or_be_skipped(line):
    game = chess.pgn.Game()
    game.comments = [f"Before\n\n{line}\n\n{'x' * 75} {line} {'y' * 75}"]
    (again,) = parse_games(game_text(game))
    assert again.comments[0].split() == game.comments[0].split()
    assert not any(each.startswith(line) for each in game_text(game).splitlines())


@pytest.mark.parametrize("end", ["", " *"])
def test_a_game_that_gains_tags_does_not_swallow_the_next(tmp_path, end):
    path = tmp_path / "lines.pgn"
    path.write_text(f"1. e4 e5; 2. Nf3 Nc6; 3. Bb5 a6{end}\n1. d4 d5")
    with pytest.warns(match="semicolons"):
        game = read_game(path)
        game.comments = ["Two\n\nparagraphs"]
        replace_game(path, 1, game)
        assert [len(list(each.mainline())) for each in read_games(path)] == [6, 2]
