"""No game and no analysis is lost."""

import json
import shutil
from pathlib import Path

import chess
import pytest
from agentchess_gui.chess.state.setup import Setup

from agentchess.chess.formats.pgn import read_game

AGENT = """from pathlib import Path

from agentchess.chess.minds.sparring import Greedy

Path(__file__).with_name("ran").touch()


class Mine(Greedy):
    pass
"""


def records(data, pattern="*[0-9].pgn"):
    return [read_game(path) for path in sorted((data / "games").glob(pattern))]


@pytest.fixture
def folders(tmp_path):
    """Two, each with an agent's file of the same name."""
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "mine.py").write_text(AGENT)
    return tmp_path / "a", tmp_path / "b"


@pytest.mark.parametrize("last", ["Qh4", "resign"])
def test_playing_on_after_the_end_makes_a_new_game(window, data, last):
    user = window(black="human")
    user.play("f3 e5 g4")
    user.click("Resign", "Resign") if last == "resign" else user.play(last)
    user.session.store.unfinished_games()  # Returns when all is written.
    (path,) = data.glob("games/*.pgn")
    finished = path.read_bytes()
    user.key("ctrl+z")
    user.play("a6" if last == "Qh4" else "a3")
    window.close()
    assert path.read_bytes() == finished
    assert [game.headers["Result"] == "*" for game in records(data)] == [False, True]


def test_no_clock_runs_and_nothing_is_stored_before_the_player_has_moved(window, data):
    user = window(white="greedy", black="human", clock="0.001+0")
    user.wait_for_turn()
    user.idle(0.2)
    assert user.game.live and user.game.clocks.left(chess.BLACK) == 0.06
    window.close()
    assert not records(data)


def test_every_unfinished_game_goes_on_with_its_own_clocks(window):
    user = window(black="human", clock="5+0")
    user.play("e4")
    user.game.clocks.set(chess.BLACK, 123)
    user.session.start(Setup(black="human", clock="1+0"))
    user.play("d4 d5")
    user.session.start(Setup("random", "random"))
    user.wait(lambda: user.moves)

    for _ in range(2):
        user = window()
        assert "at move 2: Human – Human" in user.app.dialog._text
        user.key("escape")
        assert not user.session.engines.paused
    user.click("Resume", "Game 3")
    assert user.moves == ["e4"] and user.game.live
    assert 100 < user.game.clocks.left(chess.BLACK) <= 123
    user.key("ctrl+u")
    user.click("Game 2")
    assert user.moves == ["d4", "d5"] and user.game.clocks.left(chess.WHITE) <= 60


def test_an_unfinished_game_goes_on_from_its_file_too(window, data):
    window(black="human").play("e4")
    user = window()
    user.click("New game")
    user.drop(*data.glob("games/*.pgn"))
    user.wait(lambda: user.app.dialog)
    user.click("Go on with it")
    user.play("e5")
    window.close()
    assert [game.end().ply() for game in records(data, "*")] == [2]


def test_a_game_goes_on_with_its_own_agents_file(window, folders, monkeypatch):
    own, other = folders
    monkeypatch.chdir(own)
    window(black="mine.py").play("e4")
    monkeypatch.chdir(other)

    (own / "mine.py").rename(own / "away")
    user = window()
    user.click("Go on with it")
    assert "cannot go on" in user.session.notice.text and not user.moves

    (own / "away").rename(own / "mine.py")
    user = window()
    user.click("Go on with it")
    user.play("Nf3")
    assert len(user.moves) == 4 and not (other / "ran").exists()


def test_a_game_does_not_name_the_folder_of_its_agent(window, folders):
    assert window(black=str(folders[0] / "mine.py")).game.record.headers["Black"] == "AgentChess mine.py"


def test_every_path_in_a_games_choices_starts_from_its_folder(tmp_path):
    (tmp_path / "weights.txt").touch()
    for player, located in {
        "rules:dir=mine,radius=3": "rules:radius=3,dir=@mine",
        "lookahead:net=a.nn,book=builtin": "lookahead:net=@a.nn,book=builtin",
        "a.py:mood=calm,table=weights.txt": "@a.py:mood=calm,table=@weights.txt",
    }.items():
        setup = Setup(black=player, book="b.bin", folder=str(tmp_path)).located()
        assert setup == Setup(
            black=located.replace("@", str(tmp_path / "x")[:-1]), book=str(tmp_path / "b.bin")
        )


def test_an_engine_goes_on_in_its_own_folder(window, folders, uci_engine, monkeypatch):
    own, other = folders
    script = Path(__file__).with_name("uci_engine.py")
    shutil.copy(script, own)
    monkeypatch.chdir(own)
    window(black=uci_engine("plays").replace(str(script), script.name)).play("e4")
    monkeypatch.chdir(other)
    user = window()
    user.click("Go on with it")
    user.play("Nf3")
    assert user.moves == ["e4", "e5", "Nf3", "Nc6"]


def test_a_file_that_version_1_did_not_place_is_run_only_when_the_user_says_so(
    window, data, folders, monkeypatch
):
    saved = json.loads(Path(__file__).with_name("samples").joinpath("unfinished-1.json").read_text())
    saved["setup"]["black"] = "mine.py"
    data.mkdir()
    (data / "unfinished.json").write_text(json.dumps(saved))
    monkeypatch.chdir(folders[0])
    user = window()
    user.key("return")
    assert str(folders[0] / "mine.py") in user.app.dialog._text
    user.key("return")
    assert not (folders[0] / "ran").exists()
    user.click("Resume", "Game 1", "Use these files")
    assert (len(user.moves), user.game.setup.folder) == (4, str(folders[0]))


@pytest.mark.parametrize("way", ["quit", "drop", "new game"])
def test_unsaved_analysis_is_kept_until_it_is_saved(window, data, tmp_path, way):
    for name, text in {"a.pgn": "1. e4 e5 1-0\n", "b.pgn": "1. c4 *\n"}.items():
        (tmp_path / name).write_text(text)
    user = window()
    user.drop(tmp_path / "a.pgn")
    user.wait(lambda: user.moves)
    user.drag("d2", "d4")
    if way == "drop":
        user.drop(tmp_path / "b.pgn")
        user.wait(lambda: user.moves == ["c4"])
    elif way == "new game":
        user.click("New game", "Start")

    user = window()
    user.click("Resume", "Game 1")
    user.wait(lambda: user.moves)
    user.drag("g1", "f3")
    user.session.store.analyses()  # Returns when all is written.
    (kept,) = records(data, "*")
    assert [node.san() for node in kept.variations] == ["e4", "d4", "Nf3"]
    assert (tmp_path / "a.pgn").read_text() == "1. e4 e5 1-0\n"

    user.key("ctrl+s", "ctrl+a")
    user.write(str(tmp_path / "saved"))
    user.key("return")
    user.wait(lambda: user.game.origin)
    assert len(read_game(tmp_path / "saved.pgn").variations) == 3 and not user.session.store.analyses()


def test_a_takeback_keeps_the_variations_that_it_removes(window, data):
    user = window(black="human")
    user.play("e4 e5")
    user.game.explore(user.game.last.parent, chess.Move.from_uci("c7c5"))
    user.key("ctrl+z")
    window.close()
    (kept,) = records(data, "*-analysis.pgn")
    assert [node.san() for node in kept.next().variations] == ["e5", "c5"]
