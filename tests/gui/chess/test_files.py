"""Files, the clipboard, and games that are played elsewhere."""

import gzip
import queue
import subprocess

import chess
import pytest
from agentchess_gui.chess.state.saving import read_with_origin, save_into
from agentchess_gui.chess.state.watching import Watching

from agentchess import InputError
from agentchess.chess.formats.pgn import game_text, parse_games, read_game, read_games

ANNOTATED = '[White "Ann"]\r\n\r\n1. e4! {best  by test} (1. d4 {or this}) 1... e5 $14 1-0\r\n\r\n'
OTHER = '[White "Bob"]\r\n\r\n1.d4   d5 ; kept as it is\r\n*\r\n\r\n'


def test_a_game_is_found_among_thousands_changed_and_saved_in_its_place(window, tmp_path):
    path = tmp_path / "many.pgn"
    path.write_bytes((OTHER * 1500 + ANNOTATED + OTHER * 500).encode())
    user = window()
    user.key("ctrl+o")
    user.write(str(path))
    user.key("return")
    user.wait(lambda: user.app.dialog)
    user.write("ann")
    user.click("Game 1501")
    user.wait(lambda: user.game.origin)

    user.key("end")
    user.drag("g1", "f3")
    user.key("ctrl+s", "return")
    user.wait(lambda: user.session.notice)
    assert user.session.notice.text == "Saved as game 1501 of many.pgn."
    text = path.read_bytes().decode()
    assert text.startswith(OTHER * 1500) and text.endswith(OTHER * 500)
    moves = " ".join(game_text(read_game(path, 1501)).partition("\n\n")[2].split())
    assert moves == "1. e4 $1 { best by test } ( 1. d4 { or this } ) 1... e5 $14 ( 1... e5 2. Nf3 ) 1-0"


@pytest.mark.parametrize(
    ("encoding", "name", "words"),
    [
        ("cp1250", "Šťastný", "Příliš žluťoučký kůň"),
        ("cp1251", "Алехин", "Сильный ход"),
        ("utf-16", "Zoë", "丁"),
    ],
)
def test_saving_changes_no_byte_but_those_of_the_new_moves(window, tmp_path, encoding, name, words):
    text = (
        f'% a note\r\n[White "{name}"]\r\n[Annotator "A"]\r\n[Annotator "B"]\r\n\r\n'
        f"1.e4! {{{words}\r\n\r\n  {words}}} e5 ; {words}\r\n2.Nf3 *\r\n\r\n{OTHER}"
    )
    path = tmp_path / "club.pgn"
    path.write_bytes(text.encode(encoding))
    user = window()
    user.drop(path)
    user.wait(lambda: user.app.dialog)
    user.click("Game 1")
    user.wait(lambda: user.moves)
    user.key("end")
    user.drag("b8", "c6")
    user.key("ctrl+s", "return")
    user.wait(lambda: not user.game.analysis)
    assert path.read_bytes() == text.replace("2.Nf3", "2.Nf3 Nc6").encode(encoding)


def test_packed_files_open_and_are_never_written(window, tmp_path):
    packed = {"a.pgn.gz": gzip.compress(b"1. e4 *"), "b.EPD.gz": gzip.compress(b"7k/8/8/8/8/8/8/KQ6 w - -")}
    for name, content in packed.items():
        (tmp_path / name).write_bytes(content)
    user = window()
    user.drop(tmp_path / "b.EPD.gz")
    user.wait(lambda: len(user.game.board.piece_map()) == 3)
    user.click("Open")
    assert set(packed) <= set(user.names)
    user.click("a.pgn.gz", "Open")
    user.wait(lambda: user.moves == ["e4"])
    user.key("ctrl+s", "return")
    user.wait(lambda: user.game.origin.path.suffix == ".pgn")
    with pytest.raises(InputError, match="compressed"):
        save_into(tmp_path / "a.pgn.gz", "1. d4 *", None)
    assert (tmp_path / "a.pgn.gz").read_bytes() == packed["a.pgn.gz"]


def test_a_pasted_address_of_an_odds_position_can_be_played(window):
    odds = "rnbqkbnr/pppppppp/8/8/8/4N3/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    user = window()
    user.app.commands.import_export.take_text(f"https://lichess.org/analysis/{odds.replace(' ', '_')}")
    user.wait(lambda: user.game.board.fen() == odds)
    user.click("Play here", "Start")
    user.play("Nc4")
    assert len(user.moves) == 2


def test_saving_adds_once_and_spares_what_has_changed_meanwhile(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(OTHER)
    origin = save_into(path, "1. e4 *", None)
    origin = save_into(path, "1. e4 e5 *", origin)
    assert [str(game.mainline_moves()) for game in read_games(path)] == [
        "1. d4 d5 { kept as it is }",
        "1. e4 e5",
    ]

    path.write_text(OTHER + ANNOTATED)
    before = read_with_origin(path, 2)[1]
    assert save_into(path, "1. e4 e5 2. f4 *", origin).number == 3
    assert read_with_origin(path, 2)[1] == before


def test_a_file_that_is_not_pgn_is_never_written_to(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Buy milk\n")
    with pytest.raises(InputError):
        save_into(path, "1. e4 *", None)
    assert path.read_text() == "Buy milk\n"


def test_a_bad_file_gets_a_notice_and_the_game_goes_on(window, tmp_path):
    user = window(black="human")
    user.play("e4")
    files = {"a.pgn": b"1. e4 e4 *", "b.pgn": b"", "c.jsonl": b"{}", "d.png": b"\x89PNG\0\0", "e.fen": b"8/8"}
    for name in [*files, "absent.pgn", ""]:
        if name in files:
            (tmp_path / name).write_bytes(files[name])
        user.drop(tmp_path / name)
        user.wait(lambda: user.session.notice and user.session.notice.trouble)
        assert "Error" not in user.session.notice.text
    assert user.game.live and user.moves == ["e4"]


def test_copying_and_pasting(window):
    user = window(black="human")
    user.play("e4 c5")
    fen = user.game.board.fen()
    user.key("ctrl+shift+c", "ctrl+v")
    user.wait(lambda: user.app.dialog)
    user.click("Leave it")
    assert (user.moves, user.game.setup) == (["e4", "c5"], None)

    user.key("end")
    user.click("Copy, paste", "Copy the position as FEN", "Copy, paste", "Paste a FEN or a PGN")
    user.wait(lambda: not user.moves)
    user.click("Play here", "Start")
    assert user.game.live and user.game.board.fen() == fen


def test_another_program_can_paste_what_was_copied(window, program):
    user = window()
    user.key("ctrl+c")

    def pasted():
        command = [program("xclip"), "-o", "-selection", "clipboard"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as other:
            user.wait(lambda: other.poll() is not None)
            return other.stdout.read()

    user.wait(lambda: pasted() == chess.STARTING_FEN)


def test_watching_follows_the_snapshots_unless_the_user_looks_back(window):
    user, snapshots = window(), queue.SimpleQueue()
    Watching(user.session, iter(snapshots.get, None))

    def show(text, count):
        snapshots.put(next(parse_games(text)))
        user.wait(lambda: len(user.moves) == count)
        return user.session.line.ply

    assert show("1. e4 *", 1) == 1
    assert show("1. e4 e5 2. Nf3 *", 3) == 3
    user.key("left")
    assert show("1. e4 e5 2. Nf3 Nc6 0-1", 4) == 2
    assert user.game.ending.result == "0-1"
    assert show("1. d4 *", 1) == 1
    snapshots.put(None)


@pytest.mark.parametrize("result", ["1-0", "*"])
def test_a_recorded_game_plays_through_from_its_start(window, result):
    user = window()
    Watching(user.session, list(parse_games(f"1. e4 e5 {result}")))
    while not user.moves:  # No frame is drawn, so the game cannot have gone on by itself.
        assert user.session.background.deliver(30)
    assert (user.session.line.ply, user.game.watched) == (0, False)
    assert user.session.following.replaying
