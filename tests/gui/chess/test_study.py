"""A teacher at the window: reading and writing a study, and setting up positions."""

import chess
import chess.pgn
import pygame
import pytest
from agentchess_gui.chess.state.analyzers import Analyzers
from agentchess_gui.chess.state.chapters import Chapters
from agentchess_gui.chess.state.game import LoadedGame
from agentchess_gui.chess.state.position import Position
from agentchess_gui.chess.state.sources import games_in_file
from agentchess_gui.chess.state.tabs import Tab
from agentchess_gui.chess.views.layout import NARROWEST_TABS, lay_out
from agentchess_gui.toolkit.display import scale_for
from agentchess_gui.toolkit.paint.canvas import Canvas

from agentchess.chess.formats.pgn import read_games
from tests.library.saved import EXPORT

LONG = " ".join(f"word{number}" for number in range(600))
STUDY = f"""[ChapterName "Centre"]

{{ {LONG} }} 1. e4 (1. d4 d5 (1... f5)) (1. c4) 1... e5 2. Nf3 (2. f4) *

[ChapterName "Corner"]
[FEN "7k/8/8/8/8/8/8/KR6 b - - 0 1"]

1... Kg7 *
"""


@pytest.fixture(autouse=True)
def without_analysis(monkeypatch):
    """Nothing here is about the engine, which would take most of the time."""
    monkeypatch.setattr(Analyzers, "follow", lambda *args, **named: None)


@pytest.fixture
def user(window, tmp_path):
    (tmp_path / "study.pgn").write_text(STUDY)
    user = window(black="human", size=(1024, 600))
    user.drop(tmp_path / "study.pgn")
    user.wait(lambda: user.game.chapter)
    return user


def shown(user):
    line = user.session.line
    return " ".join(line.sans[1 : line.ply + 1])


def listed(user, name):
    """The point of a move or a button that has a square's name."""
    rect = next(target.rect for target in user.app.widgets.targets if target.name == name)
    return tuple(round(each * user.app.widgets.canvas.scale) for each in rect.center)


def turn_wheel(user, where, turns):
    user.point(where)
    user.send(pygame.Event(pygame.MOUSEWHEEL, x=0, y=-turns))


def test_reading_a_study(user, words):
    assert {"Chapter 1 of 2", "Centre", "1.d4", "1…f5"} <= set(words(user))
    read = []
    for _ in range(12):
        read += " ".join(words(user)).split()
        turn_wheel(user, "Comment", 5)
    assert set(LONG.split()) <= set(read)

    user.click(listed(user, "f5"))
    assert shown(user) == "d4 f5"
    steps = {"up": "d4 d5", "shift+left": "d4", "down": "c4", "end": "e4 e5 Nf3"}
    for step, moves in steps.items():
        user.key(step)
        assert shown(user) == moves
    user.key("home")
    user.click("1. c4", "Back to the main line")
    assert shown(user) == "e4"

    user.write("]")
    user.wait(lambda: user.moves == ["Kg7"])
    assert user.session.flipped
    user.key("ctrl+l")
    user.write("centre")
    user.key("return")
    assert user.game.chapter.place == 0 and not user.session.flipped


def test_writing_a_study(user, tmp_path):
    user.click(listed(user, "f4"), button=3)
    user.click("Make main line", "!?", "Position", "Unclear", "Red")
    user.drag("e5", "f4", button=3)
    pygame.key.set_mods(pygame.KMOD_LSHIFT | pygame.KMOD_LALT)
    user.click("e1", button=3)
    pygame.key.set_mods(0)
    user.key("ctrl+t")
    user.write("gambit mistake")
    user.key("ctrl+backspace", "backspace", "home")
    user.write("A {real} ")
    user.key("end", "shift+return")
    user.write("Take it?")
    user.key("escape")
    user.click(listed(user, "d4"))
    user.key("delete")
    user.click(listed(user, "c4"))
    user.key("delete", "ctrl+z")

    user.click("Next chapter")
    user.wait(lambda: user.moves == ["Kg7"])
    user.click("Editor", "White queen", "d3", "Add as a chapter")
    user.write("With a queen")
    user.key("return", "ctrl+s", "return")
    user.wait(lambda: not user.game.chapter.among.unsaved)

    text = " ".join((tmp_path / "study.pgn").read_text().partition("word599 }")[2].split())
    assert text.startswith(
        "1. e4 (1. c4) 1... e5 2. f4 $5 $13 { A (real) gambit Take it? } "
        "{ [%csl Ye1][%cal Re5f4] } ( 2. Nf3 ) *"
    )
    *_, added = games = list(read_games(tmp_path / "study.pgn"))
    assert len(games) == 3 and added.headers["ChapterName"] == "With a queen"
    assert added.board().fen() == "7k/8/8/8/8/3Q4/8/KR6 b - - 0 1"


def test_a_renamed_and_a_new_chapter_leave_the_study_its_name(window, tmp_path):
    path = tmp_path / "endings.pgn"
    path.write_text('[Event "Endings: One"]\n\n1. e4 *\n\n[Event "Endings: Two"]\n\n1. d4 *\n')
    user = window(black="human")
    user.drop(path)
    user.wait(lambda: user.game.chapter)
    user.app.commands.study.rename()
    user.write("Läufer")
    user.key("return")
    user.click("Editor", "Add as a chapter")
    user.write("Three")
    user.key("return", "ctrl+s", "return")
    user.wait(lambda: not user.game.chapter.among.unsaved)
    chapters = Chapters(games_in_file(path), path.name)
    titles = ["Läufer", "Two", "Three"]
    assert (chapters.name, [chapters.row(place).players for place in range(3)]) == ("Endings", titles)
    assert [game.headers["Event"] for game in read_games(path)] == [f"Endings: {each}" for each in titles]


@pytest.mark.parametrize("games", [1, 2])
def test_unsaved_notes_on_a_pupils_games_are_offered_and_go_back_to_their_place(window, tmp_path, games):
    path = tmp_path / "pupil.pgn"
    path.write_text(EXPORT * games)
    user = window(black="human")
    user.drop(path)
    if games > 1:
        user.wait(lambda: user.app.dialog)
        user.key("return")
    user.wait(lambda: user.game.origin)
    assert user.session.tab == Tab.REVIEW
    user.app.commands.study.annotating.comment(user.game.record, "Look at f7")
    user.session.load(LoadedGame(chess.pgn.Game()))

    user.drop(path)
    user.wait(lambda: "Go on with them" in user.names)
    user.click("Go on with them")
    user.key("ctrl+s", "return")
    user.wait(lambda: not user.game.analysis)
    assert [game.comments for game in read_games(path)] == [["Look at f7"], []][:games]


def test_a_comment_that_is_being_written_outlives_the_window(user, window, data):
    user.key("right", "ctrl+t")
    user.write("Half a thou")
    window.close()
    (kept,) = (data / "games").glob("*-analysis.pgn")
    assert "e4 { Half a thou }" in " ".join(kept.read_text().split())


def test_setting_up_a_position_and_playing_it(window, words):
    user = window(black="human")
    user.play("e4")
    game = user.game
    user.click("Editor", "Clear")
    assert "The board is empty." in words(user) and "Analyse" not in user.names
    user.click("White king", "a1", "e1", "Black pawn", "d5", "h2", "h2")
    assert "Black has no king." in words(user)
    for piece, square in {
        "Black king": "a8",
        "White rook": "a1",
        "White pawn": "e4",
        "Black queen": "b6",
    }.items():
        user.drag(piece, square)
    assert "Black is in check, but it is White's move." in " ".join(words(user))
    user.click("Move pieces", "a8", "g8")
    user.drag("e4", "e5")
    user.drag("b6", "Clear")
    user.click("d5", button=3)
    user.key("ctrl+z")
    user.click("White O-O-O")
    user.click(listed(user, "d6"))
    fen = "6k1/8/8/3pP3/8/8/8/R3K3 w Q d6 0 1"
    user.key("ctrl+c", "escape")
    assert pygame.scrap.get_text() == fen
    user.click("Leave it")
    assert user.game is game and user.moves == ["e4"]

    user.key("ctrl+b", "ctrl+v")
    user.click("Play", "Start")
    assert user.game.live and user.game.board.fen() == fen


def test_a_typed_fen_is_followed_and_then_analysed(window, words):
    user = window(black="human")
    user.click("Editor", "FEN")
    user.key("ctrl+a")
    user.write("8/8/8/8/8/8/k7/6RK b")
    assert "The FEN lacks" in " ".join(words(user)) and user.game.board == chess.Board()
    user.write(" - - 3 40")
    user.key("return")
    user.click("Flip", "Analyse")
    assert user.game.board.fen() == "8/8/8/8/8/8/k7/6RK b - - 3 40"
    assert user.session.shows(Tab.ANALYSIS) and user.session.flipped and not user.session.activity


@pytest.mark.parametrize(
    ("fen", "fault", "oddity"),
    [
        ("kk6/8/8/8/8/8/8/7K", "Black has 2 kings.", ""),
        ("k6P/8/8/8/8/8/8/7K w - -", "A pawn stands on the back rank, on h8.", ""),
        ("k7/8/8/8/8/P7/PPPPPPPP/7K w - -", "", "White has 9 pawns, which no game could lead to."),
        ("k7/8/8/8/8/6n1/5n2/7K w - -", "", "No legal move could have given this check."),
        ("8/8/8/8/8/8/8/R6R w KQkq e6", "White has no king.", ""),
    ],
)
def test_one_line_says_what_is_wrong_with_a_position(fen, fault, oddity):
    position = Position.read(fen)[0]
    assert (position.fault(), position.oddity()) == (fault, oddity)


def test_castling_rights_follow_the_pieces():
    position, king = Position(chess.Board()), chess.Piece.from_symbol("K")
    position.toggle_castling((chess.BLACK, False))
    position.put(chess.D1, king)
    assert position.board.castling_xfen() == "k"
    position.draft.chess960 = True
    assert position.board.castling_xfen() == "KQk"
    position.put(chess.E1, king)
    position.draft.chess960 = False
    assert position.board.castling_xfen() == "KQk"


def test_stepping_back_shows_the_clocks_as_they_were(window, words):
    user = window(black="human", clock="5+0")
    user.play("e4 e5")
    user.game.record.next().set_clock(123)
    user.key("left")
    assert {"was 2:03", "was 5:00"} <= set(words(user))
    user.click("Resign", "Resign")
    user.session.go(1)
    assert {"2:03", "5:00"} <= set(words(user))


@pytest.mark.parametrize("large", [False, True])
def test_every_size_is_filled_and_has_room_for_its_panels(large):
    for size in ((width, height) for width in range(800, 2001, 32) for height in range(600, 1201, 60)):
        canvas = Canvas(size, scale_for(size, large=large))
        layout = lay_out(canvas, tabs=True)
        assert canvas.rect.contains(layout.board.unionall([layout.game, layout.tabs, layout.status])), size
        assert layout.tabs.width >= NARROWEST_TABS - 0.1 and layout.game.width > 210, size
        is_beside = layout.tabs.top == layout.game.top
        assert is_beside or size[0] / size[1] < 1.7, size
        assert is_beside or canvas.rect.width - layout.game.right + layout.board.left < 80, size
