"""The settings and the saved games."""

import json
import shutil
from pathlib import Path

import chess
import pytest
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.state.store import Settings, Store

from agentchess.chess.formats.pgn import read_game

SAMPLES = Path(__file__).with_name("samples")
NAME = "2026-03-14-150926-535897"
SETTINGS = Settings(
    False, False, 1024, 700, folder="/home/zoë/chess", setup=Setup("greedy", "human", False, "3+2", "builtin")
)


@pytest.fixture
def store(data):
    data.mkdir()
    complaints = []
    store = Store(data, complaints.append)
    store.complaints = complaints
    yield store
    store.close()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_version_1_of_the_settings_is_read_however_it_was_saved(store, data, encoding):
    text = (SAMPLES / "settings-1.json").read_text("utf-8")
    (data / "settings.json").write_text(text, encoding, newline="\r\n")
    assert (store.settings(), store.complaints) == (SETTINGS, [])


def test_version_1_of_an_unfinished_game_is_read_with_its_clocks(store, data):
    shutil.copy(SAMPLES / "unfinished-1.json", data / "unfinished.json")
    (saved,) = store.unfinished_games()
    assert saved.offer and not (data / "unfinished.json").exists()
    game = store.resume(saved.name)
    assert (len(game.board.move_stack), game.setup) == (4, Setup(clock="5+3"))
    assert [game.clocks.left(color) for color in chess.COLORS] == [281, 305.8]


def test_the_games_that_version_1_displaced_can_go_on_too(store, data):
    text = json.loads((SAMPLES / "unfinished-1.json").read_text())["pgn"]
    (data / "games").mkdir()
    texts = [text.replace("classic", "lookahead, level 2"), text.replace("*", "1-0"), "1. e9 *"]
    for day, each in enumerate([*texts, text.replace("AgentChess classic", "Stockfish")], 1):
        (data / f"games/2026-03-0{day}-150926-535897.pgn").write_text(each)
    (saved,) = store.unfinished_games()
    assert (saved.setup, saved.offer) == (Setup(black="lookahead:level=2", clock="5+3"), False)
    assert store.resume(saved.name).clocks.left(chess.WHITE) == 281


@pytest.fixture
def version_2(data):
    (data / "unfinished").mkdir()
    return Path(shutil.copy(SAMPLES / "unfinished-2.json", data / f"unfinished/{NAME}.json"))


def test_version_2_of_an_unfinished_game_is_read_with_the_time_since_its_last_move(store, version_2):
    game = store.resume(NAME)
    assert (game.setup, game.setup.folder) == (Setup(clock="5+3"), "/home/zoë/chess")
    assert [game.clocks.left(color) for color in chess.COLORS] == [250.5, 305.8]


@pytest.mark.parametrize(
    ("old", "new"), [("250.5", "NaN"), ("250.5,", ""), ("2026-03", "x"), ('"pgn"', '"p"')]
)
def test_a_damaged_version_2_is_set_aside_once(store, version_2, old, new):
    version_2.write_text(version_2.read_text("utf-8").replace(old, new), "utf-8")
    assert store.unfinished_games() == store.unfinished_games() == []
    (complaint,) = store.complaints
    assert f"set aside as {NAME}.damaged-1.json" in complaint


def test_a_record_that_was_written_just_before_a_kill_counts(store, data, version_2):
    text = json.loads(version_2.read_text("utf-8"))["pgn"]
    (data / "games").mkdir()
    (data / f"games/{NAME}.pgn").write_text(text.replace(" *\n", " 3. Bb5 *\n"))
    assert len(store.resume(NAME).board.move_stack) == 5


def test_a_record_that_was_edited_during_play_is_not_written_over(store, data, version_2):
    game = store.resume(NAME)
    (data / "games").mkdir()
    (data / f"games/{NAME}.pgn").write_text("1. d4 { my notes } *")
    store.save_game(game)
    store.unfinished_games()
    assert (data / f"games/{NAME}.edited-1.pgn").read_text() == "1. d4 { my notes } *"
    assert read_game(data / f"games/{NAME}.pgn").end().ply() == 4


def test_a_folder_whose_name_is_not_unicode_is_remembered(data):
    store = Store(data, pytest.fail)
    settings = Settings(folder="/caf\udce9", setup=Setup(folder="/caf\udce9"))
    store.save_settings(settings)
    store.close()
    assert store.settings() == settings


def test_each_window_saves_only_the_settings_that_it_changed(data):
    first, second = Store(data, pytest.fail), Store(data, pytest.fail)
    one, other = first.settings(), second.settings()
    one.sound, other.setup = False, Setup(black="greedy")
    for store, settings in (first, one), (second, other):
        store.save_settings(settings)
        store.close()
    assert first.settings() == Settings(sound=False, setup=Setup(black="greedy"))


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("settings", "}\n}", ""),
        ("settings", '"version": 1', '"version": 2'),
        ("settings", "1024", '"wide"'),
        ("settings", '"greedy"', "null"),
        ("settings", "{", "[" * 100_000),
        ("settings", "{", "\0"),
        ("unfinished", "Nf3", "Nf4"),
        ("unfinished", "5+3", "soon"),
        ("unfinished", '"began"', '"begun"'),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_damaged_file_is_set_aside_with_a_notice(store, data, name, old, new):
    damaged = (SAMPLES / f"{name}-1.json").read_text("utf-8").replace(old, new, 1)
    for number in (1, 2):
        (data / f"{name}.json").write_text(damaged, "utf-8")
        assert (store.settings(), store.unfinished_games()) == (Settings(), [])
        assert f"set aside as {name}.damaged-{number}.json" in store.complaints[-1]
        assert (data / f"{name}.damaged-{number}.json").read_text("utf-8") == damaged


def test_settings_last_from_one_window_to_the_next(window, data):
    user = window(size=(900, 640), black="greedy")
    user.write("m")
    user.click("Hide agents")
    window.close()
    assert Store(data, print).settings() == Settings(False, False, 900, 640, setup=Setup(black="greedy"))
    sample = json.loads((SAMPLES / "settings-1.json").read_text("utf-8"))
    assert json.loads((data / "settings.json").read_text()).keys() >= sample.keys()


def test_every_game_is_kept_and_only_an_unfinished_one_is_offered(window, data):
    window(black="human").play("f3 e5")
    user = window()
    user.click("Go on with it")
    user.play("g4 Qh4")

    user = window(black="human")
    assert user.app.dialog is None
    user.play("d4")
    window().click("New game")
    assert window().app.dialog is None
    games = [read_game(path) for path in sorted((data / "games").iterdir())]
    assert [(game.end().ply(), game.headers["Result"]) for game in games] == [(4, "0-1"), (1, "*")]


def test_a_data_folder_that_cannot_be_written_costs_only_a_notice(window, data):
    data.write_text("a file is in the way")
    user = window()
    user.wait(lambda: user.session.notice)
    assert "cannot be kept" in user.session.notice.text
    user.play("e4")
    assert len(user.moves) == 2
