"""Edits to a study, and what its file holds after them. These need no window."""

import io
import random
import shutil
import warnings

import chess
import chess.pgn
import pytest
from agentchess_gui.chess.import_export import ImportExport
from agentchess_gui.chess.state import notes
from agentchess_gui.chess.state.annotating import Annotating
from agentchess_gui.chess.state.clocks import clock_then
from agentchess_gui.chess.state.facing import facing
from agentchess_gui.chess.state.game import LoadedGame
from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.outline import outline_of
from agentchess_gui.chess.state.session import Session
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.state.sources import games_in_file, games_in_text
from agentchess_gui.chess.state.storing import Saving
from chess.engine import Cp

from agentchess.chess.formats.pgn import game_text, parse_games, read_games
from agentchess.chess.formats.pgn.tree import subtree

STUDY = """[Event "Ends: One: first"]
[Site "https://lichess.org/study/abcdefgh"]
[Own "kept"]

{ Première ligne,
and its second.

A paragraph. } { [%csl Ge4] }
1. e4! { [%clk 0:01:00] [%own x] good } ({ Also } $142 1. d4 d5 (1... f5) 2. c4)  (1. c4)
1... e5 $14 ; a remark
2. Nf3 *


[Event "Ends: Two"]
[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 30"]

30...Kd7 {Come closer.} (30...Kf7 31.e4) 31.Kd2 1/2-1/2

[Event "Ends: Three"]

*
"""
WORDS = [
    "a}b",
    "{",
    "[%clk 0:00:01]",
    "[%cal Ga1a2]",
    "\n",
    '[Event "x"]',
    "%",
    ";",
    "1-0",
    "(",
    "é丁",
    "2. d4",
    "]",
]


class Teacher:
    def __init__(self, folder):
        self.session = Session(folder, EngineOptions(seed=1))
        self.files, self.edit = ImportExport(self.session, lambda dialog: None), Annotating(self.session)

    @property
    def game(self):
        return self.session.game

    @property
    def moves(self):
        return " ".join(game_text(self.game.record).partition("\n\n")[2].split())

    def wait(self, condition):
        while not condition():
            assert self.session.background.deliver(60)

    def open(self, source):
        before, pasted = self.game, isinstance(source, str)
        with warnings.catch_warnings(action="ignore"):
            self.files.offer(games_in_text(source) if pasted else games_in_file(source), "it")
        self.wait(lambda: self.game is not before or self.session.prompt)

    def turn(self, step):
        place = self.game.chapter.place + step
        self.files.turn_chapter(step)
        self.wait(lambda: self.game.chapter.place == place)

    def go(self, moves):
        """From the start. A move that is not there yet is added."""
        self.session.go(0)
        for san in moves.split():
            self.session.moving.move(self.session.line.board.parse_san(san))

    def save(self, path):
        self.session.notice = None
        Saving(self.session, self.game.saved_review).write(path)
        self.wait(lambda: self.session.notice)
        assert not self.session.notice.trouble, self.session.notice
        return self.session.notice.text

    def fiddle(self, rng):
        session, edit = self.session, self.edit
        session.show(rng.choice(subtree(self.game.record)))
        text = " ".join(
            rng.choices([*WORDS, *notes.comment_on(session.line.node).split()], k=rng.randrange(6))
        )
        rng.choice(
            [
                *[lambda: session.moving.move(rng.choice([*session.line.board.legal_moves] or [None]))] * 3,
                lambda: edit.shift(rng.choice([-1, 1])),
                edit.make_main,
                edit.delete,
                lambda: edit.comment(session.line.node, text),
                lambda: edit.comment(session.line.node, text, before=session.line.node.starts_variation()),
                lambda: edit.mark(rng.choice(list(notes.MARKS))),
                lambda: edit.draw(rng.randrange(3), rng.randrange(3), rng.choice(notes.COLORS)),
                edit.rub_out,
                edit.undo,
                edit.redo,
            ]
        )()
        assert self.game.last is self.game.record.end() and session.line.node.game() is self.game.record


@pytest.fixture
def teacher(data):
    user = Teacher(data)
    yield user
    user.session.close()


@pytest.fixture
def study(tmp_path):
    path = tmp_path / "study.pgn"
    path.write_text(STUDY, encoding="utf-8")
    return path


def contents(game):
    """All that a reader is shown of a game."""
    return dict(game.headers), [
        (
            (node.move, len(node.variations), node.nags, getattr(node, "starting_nags", None)),
            (notes.comment_on(node).split(), notes.arrows_of(node), node.clock()),
        )
        for node in subtree(game)
    ]


def edit_at_random(teacher, path, rng, edits):
    """Edits the chapters in turn, saves, and finds in the file what was on the screen."""
    chapters = teacher.game.chapter.among
    for _ in range(edits):
        if rng.random() < 0.15:
            teacher.turn(rng.randrange(len(chapters)) - teacher.game.chapter.place)
        teacher.fiddle(rng)
    before = list(read_games(path))
    teacher.save(path)
    expected = [
        chapters.opened[at].record if at in chapters.opened else each for at, each in enumerate(before)
    ]
    assert list(map(contents, read_games(path))) == list(map(contents, expected))
    assert not chapters.unsaved and not teacher.session.store.analyses()
    return expected


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_come_back_from_the_file_and_can_all_be_undone(teacher, study, seed):
    rng, original = random.Random(seed), list(map(contents, read_games(study)))
    study.write_bytes(STUDY.replace("\n", rng.choice(["\n", "\r\n"])).encode(rng.choice(["utf-8", "utf-16"])))
    teacher.open(study)
    for _ in range(2):
        games = edit_at_random(teacher, study, rng, 25)
    for game in games:
        other = chess.pgn.read_game(io.StringIO(game_text(game)))
        assert not other.errors and contents(other)[1] == contents(game)[1]

    for place in teacher.game.chapter.among.opened:
        teacher.turn(place - teacher.game.chapter.place)
        while teacher.game.edits.done:
            teacher.edit.undo()
        assert contents(teacher.game.record) == original[place]


@pytest.mark.parametrize("name", ["lichess-study", "chessbase-latin1-annotated", "lichess-clocks-evals"])
def test_real_files_lose_nothing(teacher, public_data, tmp_path, name):
    source, path = public_data / "pgn" / f"{name}.pgn", tmp_path / "copy.pgn"
    shutil.copyfile(source, path)
    dialogs = []
    teacher.files = ImportExport(teacher.session, dialogs.append)
    teacher.files.offer(games_in_file(path), name)
    if dialogs:
        dialogs[0].confirm()
    teacher.wait(lambda: teacher.game.origin)
    teacher.go(teacher.game.record.next().san())
    teacher.edit.comment(teacher.session.line.node, "For a moment")
    teacher.edit.undo()
    teacher.save(path)
    assert path.read_bytes() == source.read_bytes()
    if teacher.game.chapter:
        edit_at_random(teacher, path, random.Random(1), 20)


def test_chapters_go_by_title_and_save_changes_only_what_was_edited(teacher, study):
    teacher.open(study)
    chapters = teacher.game.chapter.among
    assert (chapters.name, [chapters.row(at).players for at in range(3)]) == (
        "Ends",
        ["One: first", "Two", "Three"],
    )
    teacher.go("e4 e5")
    teacher.edit.mark(5)
    teacher.turn(2)
    teacher.go("d4")
    teacher.turn(-1)
    assert teacher.session.flipped and teacher.session.notice is None
    assert teacher.save(study) == "Saved 2 chapters in study.pgn."
    assert study.read_text("utf-8") == STUDY.replace("$14 ;", "$14 $5 ;").replace('"]\n\n*', '"]\n\n1. d4 *')


def test_a_chapter_that_was_changed_elsewhere_is_not_overwritten(teacher, study):
    teacher.open(study)
    teacher.go("h4")
    study.write_text(theirs := STUDY.replace("good", "best"), encoding="utf-8")
    assert "yours went to the end" in teacher.save(study)
    assert study.read_text("utf-8").startswith(theirs)
    assert [len(game.variations) for game in read_games(study)] == [3, 2, 0, 4]


def test_a_study_is_begun_from_nothing(teacher, tmp_path):
    for move in "e4", "d4":
        study = teacher.game.chapter and teacher.game.chapter.among
        teacher.files.add_chapter(study, LoadedGame(chess.pgn.Game()))
        teacher.go(move)
    assert teacher.save(tmp_path / "new.pgn") == "Saved all 2 chapters in new.pgn."
    teacher.open(tmp_path / "new.pgn")
    teacher.turn(1)
    assert (teacher.game.chapter.title, teacher.moves) == ("Chapter 2", "1. d4 *")


@pytest.mark.parametrize("pasted", [False, True])
def test_a_study_that_is_saved_elsewhere_goes_there_whole(teacher, study, tmp_path, pasted):
    teacher.open(STUDY if pasted else study)
    teacher.go("e4 e5 Nf3 Nc6")
    copy = tmp_path / "copy.pgn"
    assert teacher.save(copy) == "Saved all 3 chapters in copy.pgn."
    teacher.turn(1)
    teacher.go("Kd7 Kd1")
    teacher.save(copy)
    edited = STUDY.replace("Nf3 *", "Nf3 Nc6 *").replace("31.Kd2", "31.Kd2 ( 31. Kd1 )")
    assert list(map(game_text, read_games(copy))) == list(map(game_text, parse_games(edited)))
    assert study.read_text("utf-8") == STUDY and (pasted or copy.read_text("utf-8") == edited)


@pytest.mark.parametrize(("answer", "unsaved", "kept"), [(0, 2, 2), (1, 0, 0), (2, 0, 2)])
def test_unsaved_edits_are_offered_when_the_study_is_opened_again(
    teacher, study, data, answer, unsaved, kept
):
    earlier = Teacher(data)
    earlier.open(study)
    earlier.go("h4")
    earlier.turn(2)
    earlier.go("a4")
    earlier.session.close()

    teacher.open(study)
    teacher.session.prompt.answers[answer][1]()
    teacher.wait(lambda: teacher.game.chapter)
    assert (len(teacher.game.chapter.among.unsaved), len(teacher.session.store.analyses())) == (unsaved, kept)
    teacher.save(study)
    assert [len(game.variations) for game in read_games(study)] == ([4, 2, 1] if unsaved else [3, 2, 0])


def test_promoting_and_deleting(teacher):
    teacher.open("1. e4 (1. d4) ({ Or } 1. c4 e5 (1... c5 2. g3)) 1... e5 *")
    teacher.go("c4 c5 g3")
    teacher.edit.shift(-1)
    assert teacher.moves == "1. e4 ( 1. d4 ) ( { Or } 1. c4 c5 ( 1... e5 ) 2. g3 ) 1... e5 *"
    teacher.edit.shift(-1)
    assert teacher.moves == "1. e4 ( { Or } 1. c4 c5 ( 1... e5 ) 2. g3 ) ( 1. d4 ) 1... e5 *"
    teacher.edit.make_main()
    assert teacher.moves == "1. c4 { Or } ( 1. e4 e5 ) ( 1. d4 ) 1... c5 ( 1... e5 ) 2. g3 *"
    teacher.go("c4")
    teacher.edit.delete()
    assert teacher.moves == "1. e4 ( 1. d4 ) 1... e5 *"
    assert teacher.session.notice.text == "Deleted 1. c4 and 3 moves after it. Ctrl+Z undoes it."


def test_a_game_that_is_played_keeps_its_main_line(teacher):
    session, edit = teacher.session, teacher.edit
    session.start(Setup(black="human"))
    for san in "e4", "e5":
        session.moving.move(teacher.game.board.parse_san(san))
    edit.draw(chess.G1, chess.F3, "red")
    assert session.board_input.marks == {(chess.G1, chess.F3): "red"}
    session.go(1)
    for san in "c5", "e6":
        session.go(1)
        session.moving.explore(session.line.board.parse_san(san))
    for _ in range(2):
        edit.shift(-1)
    edit.make_main()
    session.show(teacher.game.last)
    edit.shift(1)
    edit.delete()
    assert teacher.moves == "1. e4 e5 ( 1... e6 ) ( 1... c5 ) *"

    session.show(session.line.nodes[1].variations[1])
    edit.delete()
    session.show(teacher.game.last)
    session.moving.move(teacher.game.board.parse_san("Nf3"))
    edit.undo()
    assert teacher.moves == "1. e4 e5 ( 1... e6 ) ( 1... c5 ) 2. Nf3 *"
    session.moving.take_back()
    session.moving.take_back()
    edit.undo()
    assert teacher.moves == "1. e4 *" and session.notice.trouble


def test_a_review_leaves_with_its_main_line_and_comes_back_with_it(teacher):
    text = "{ [%eval 0.2] } 1. e4 { [%eval 0.3] } (1. d4) 1... f5 { [%eval 2.5] } *"
    teacher.open(text)
    reviewing = teacher.session.reviewing
    teacher.wait(lambda: reviewing.finished)
    teacher.go("d4")
    teacher.edit.make_main()
    assert not reviewing.verdicts
    teacher.edit.undo()
    assert reviewing.verdicts[teacher.game.last].after == Cp(250)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("a {b} [%clk 0:00:01] [%cal Ga1h8]", "a (b) [ %clk 0:00:01] [ %cal Ga1h8]"),
        ("one\r\ntwo\n\n\nthree\0", "one\n\ntwo\n\nthree\N{REPLACEMENT CHARACTER}"),
        ("8/8/8/8/8/8/k7/7K w - - 0 1", '"8/8/8/8/8/8/k7/7K w - - 0 1"'),
        (" \n", ""),
    ],
)
def test_what_is_typed_stays_text_and_leaves_the_commands(teacher, typed, shown):
    teacher.open('[White "A"]\n\n{ old [%csl Re4] words [%own x] } *')
    teacher.edit.comment(teacher.game.record, typed)
    (again,) = parse_games(game_text(teacher.game.record))
    assert notes.comment_on(again) == shown and again.comments[-1] == "[%csl Re4][%own x]"
    assert (again.board(), again.clock(), len(again.arrows())) == (chess.Board(), None, 1)


def test_a_move_has_one_mark_of_each_kind():
    node = next(parse_games("1. e4 $1 $14 $37 $250 *")).next()
    assert notes.signs_of(node.nags) == "! += ↑ $250"
    for nag in 5, 19, 36, 146:
        notes.toggle_mark(node, nag)
    assert node.nags == {5, 19, 146, 250}


def test_the_outline_nests_as_pgn_does():
    (game,) = parse_games("1. e4 e5 2. Nf3 (2. f4 d5 (2... exf4) 3. exd5) (2. d4) 2... Nc6 3. Bb5 *")
    blocks = [(block.depth, block.opens, *(ply.san for ply in block.plies)) for block in outline_of(game)]
    assert blocks == [
        (0, False, "e4", "e5"),
        (0, False, "Nf3"),
        (1, True, "f4", "d5"),
        (2, True, "exf4"),
        (1, False, "exd5"),
        (1, True, "d4"),
        (0, False, "Nc6"),
        (0, False, "Bb5"),
    ]


def test_an_edit_to_a_large_tree_works_out_no_move_again(teacher, monkeypatch):
    record, rng = chess.pgn.Game(), random.Random(1)
    for _ in range(12):
        node, board = record, chess.Board()
        while board.ply() < 40 and (moves := list(board.legal_moves)):
            board.push(move := rng.choice(moves))
            node = node.add_variation(move)
    teacher.session.load(LoadedGame(record))
    outline_of(record)
    named, san = [], chess.Board._algebraic_and_push
    monkeypatch.setattr(chess.Board, "_algebraic_and_push", lambda *a, **k: named.append(1) or san(*a, **k))
    teacher.edit.mark(1)
    outline_of(record)
    assert teacher.game.analysis and 0 < len(named) < 3


@pytest.mark.parametrize(
    ("tags", "player", "side"),
    [
        ("", None, chess.WHITE),
        ("", chess.BLACK, chess.BLACK),
        ('[Orientation "Black"]', chess.WHITE, chess.BLACK),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"]', None, chess.BLACK),
        ('[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"] [Orientation "white"]', None, chess.WHITE),
    ],
)
def test_a_game_faces_its_player(tags, player, side):
    assert facing(next(parse_games(f'[Event "x"] {tags}\n\n*')), player) == side


def test_the_clocks_as_they_were():
    moves = "1. e4 { [%clk 0:02:58] } e5 { [%clk 0:02:55] } 2. Nf3 { [%clk 0:02:40] } (2. f4 d5) *"
    (game,) = parse_games(f'[TimeControl "180+2"]\n\n{moves}')
    nodes = [game, *game.mainline(), game.end().parent.variations[1].end()]
    times = [tuple(clock_then(node, color) for color in chess.COLORS) for node in nodes]
    assert times == [(180, 180), (178, 180), (178, 175), (160, 175), (178, 175)]
    assert clock_then(next(parse_games('[TimeControl "180"]\n\n1. e4 *')), chess.WHITE) is None
