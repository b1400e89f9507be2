"""Opponents like people, the player's name, and rated games."""

import json
import shutil
import threading
import time
from pathlib import Path

import chess
import pytest
from agentchess_gui import launch
from agentchess_gui.chess.app import App
from agentchess_gui.chess.state import engines, playing
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.state.store import Store
from agentchess_gui.chess.state.tabs import Tab

from agentchess import InputError
from agentchess.chess.formats.pgn import read_game
from agentchess.chess.minds.lookahead.rated.pace import thinking_seconds
from agentchess.review.names import side_of
from agentchess.review.rated_games import history
from tests.gui.chess.driver import ChessDriver

SAMPLES = Path(__file__).with_name("samples")
RATED = {"black": "lookahead:rating=1500", "rated": True}


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(engines, "DELAY", 0)


def test_the_first_start_asks_and_leads_to_an_opponent_in_a_players_words(display, monkeypatch, words, data):
    def first(app):
        user = ChessDriver(app)
        user.click("Play chess")
        assert "A casual player" in " ".join(words(user)) and "Ways of deciding" in words(user)
        user.drag("Rating", "Rating: more")
        user.click("Rating: less", "Rated", "Black", "Your name")
        user.write('Zoë "Z" Ng')
        user.click("Start")
        assert user.game.setup == Setup("lookahead:rating=2350", "human", rated=True)
        user.wait_for_turn()
        user.click("Resign", "Resign")

    monkeypatch.setattr(App, "run", first)
    launch.open_chess()
    tags = read_game(next(data.glob("games/*.pgn"))).headers
    assert (tags["Black"], tags["Event"], tags["WhiteElo"]) == ('Zoë "Z" Ng', "Rated game", "2350")
    assert history(data) == []  # She had made no move.

    dialogs = []
    monkeypatch.setattr(App, "run", lambda app: dialogs.append((app.dialog, app.session.game.setup.black)))
    launch.open_chess()
    shutil.rmtree(data)
    launch.open_chess(seed=1)
    assert dialogs == [(None, "human"), (None, "classic")]


def test_a_rated_game_shows_nothing_and_gives_no_help(window, words, tmp_path):
    user = window(**RATED, clock="5+3", trace=tmp_path / "trace.jsonl")
    session = user.session
    user.play("e4")
    for key in ("ctrl+h", "ctrl+z", "ctrl+e", "ctrl+k", "tab", "down", "f2"):
        user.key(key)
    user.write("vw ")
    for key in ("ctrl+c", "ctrl+shift+c", "ctrl+s"):
        user.key("escape", key)
        assert "once it has ended" in session.notice.text and user.app.dialog is None
    for tab in Tab:
        session.open_tab(tab)
        user.point("e4")
        scene = user.app.screen.scene
        assert not (scene.arrows or scene.voices or scene.speech or scene.evaluation or session.playback)
        assert not [name for name in user.names if name.endswith(" tab") or name in ("Hint", "Take back")]
    assert (len(user.moves), session.activity, session.helping.adviser) == (2, None, None)
    assert not session.engines.paused and not any(each.thread for each in session.analyzers.all)
    user.key("left")
    user.drag("a7", "a6")
    assert len(user.game.record.next().variations) == 1
    window.close()
    assert "Decision" not in (tmp_path / "trace.jsonl").read_text()


def test_leaving_a_rated_game_resigns_it_and_it_counts_once(window, words, data):
    user = window(**RATED)
    user.play("e4")
    user.key("ctrl+n", "return")
    assert user.game.live and user.app.dialog is None
    user.click("New game", "Resign and leave", "Cancel")
    assert "Your rating is 1325? (−175)" in words(user)
    lost = user.game

    user.click("Take back")  # What follows is another game, and a casual one.
    user.play("d4")
    user.click("Resign", "Resign")
    assert not lost.rated and "WhiteRatingDiff" not in lost.record.headers
    window.close()
    assert [(game.score, game.opponent) for game in history(data)] == [(0, 1500)]
    tags = [read_game(path).headers for path in sorted(data.glob("games/*.pgn"))]
    assert [(each["Event"], each.get("WhiteRatingDiff")) for each in tags] == [
        ("Rated game", "-175"),
        ("Casual game", None),
    ]


def test_a_rated_game_is_not_drawn_by_agreement_in_the_opening(window):
    user = window(**RATED)
    for san in ["e4", "d5", "exd5", "Qxd5", "Nc3", "a6", "Nxd5", "a5"]:
        user.game.play(user.game.board.parse_san(san))
    user.key("end", "ctrl+d")
    assert user.game.live and "from move 31" in user.session.notice.text


def test_a_tab_that_was_opened_after_a_game_is_hidden_again_in_the_next(window):
    user = window(black="human")
    user.write("v")
    user.click("Resign", "Resign")
    user.key("tab")
    assert "Review tab" in user.names
    user.click("Rematch")
    assert "Review tab" not in user.names and not user.session.settings.show_agents


def test_a_win_leads_to_a_stronger_opponent(window):
    user = window(**RATED)
    for san in ["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6"]:
        user.game.play(user.game.board.parse_san(san))
    user.key("end")
    user.play("Qxf7")
    user.click("Next: 1700")
    assert user.game.setup == Setup("lookahead:rating=1700", "human", rated=True)


def test_an_adjourned_game_cannot_be_analysed_and_has_to_end_before_the_next(window, data):
    user = window(**RATED)
    user.play("e4")
    user = window(**RATED)
    user.click("New game")  # The answer to the offer of the unfinished one.
    user.drop(next(data.glob("games/*.pgn")))
    user.wait(lambda: user.app.dialog)
    user.click("Only look")
    assert user.session.unaided and "Analysis tab" not in user.names and "Review" not in user.names
    user.key("end", "ctrl+b")
    assert user.session.activity and user.session.line.board == chess.Board()
    user.key("escape")

    user.session.start(Setup(**RATED))
    user.drag("d2", "d4")
    user.key("escape")
    assert user.moves == []
    user.drag("d2", "d4")
    user.click("Resign it")
    assert user.moves[0] == "d4"
    user.wait_for_turn()
    user.click("Resign", "Resign")
    window.close()
    assert [game.score for game in history(data)] == [0, 0] and not list(data.glob("unfinished/*.json"))


def test_a_damaged_database_is_named_and_left_alone(window, data):
    data.mkdir()
    (data / "progress.sqlite").write_text("not a database, " * 99)
    user = window(**RATED)
    user.wait(lambda: user.session.notice)
    assert "progress.sqlite is damaged" in user.session.notice.text
    user.play("e4")
    user.click("Resign", "Resign")
    window.close()
    assert (data / "progress.sqlite").read_text().startswith("not a")


@pytest.mark.parametrize("opponent", ["lookahead:rating=900", "lookahead:level=3"])
def test_the_opponent_takes_a_persons_time_and_never_flags_by_it(window, monkeypatch, opponent):
    user, now, planned = window(black=opponent, clock="3+0"), [time.monotonic()], []
    user.wait(lambda: user.session.engines.ready)
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    def pace(*arguments):
        planned.append(thinking_seconds(*arguments))
        return planned[0]

    monkeypatch.setattr(engines, "thinking_seconds", pace)
    user.drag("e2", "e4")
    while not planned:
        user.session.background.deliver(1)
        user.send()
    assert user.moves == ["e4"] and user.game.clocks.running == chess.BLACK
    now[0] += 1000  # The computer has slept.
    user.send()
    assert len(user.moves) == 2 and user.game.clocks.left(chess.BLACK) == pytest.approx(180 - planned[0])


def test_whether_a_side_can_mate_is_worked_out_off_the_windows_thread(window, monkeypatch):
    threads, can_mate = [], playing.can_mate
    monkeypatch.setattr(
        playing, "can_mate", lambda *each: threads.append(threading.current_thread()) or can_mate(*each)
    )
    user = window(black="human")
    user.click("Resign", "Resign")
    assert user.game.ending.result == "0-1" and threading.main_thread() not in threads != []


@pytest.mark.parametrize(
    "choices",
    [
        {"black": "classic"},
        {"black": "lookahead:rating=2400,nodes=1"},
        {"white": "lookahead:rating=900"},
        {"fen": "4k3/8/8/8/8/8/8/QQ2K3 w - - 0 1"},
        {"book": "mine.bin"},
    ],
)
def test_a_game_on_other_terms_is_not_rated(choices):
    with pytest.raises(InputError, match="a rated game"):
        Setup(**RATED | choices)


@pytest.mark.parametrize(
    ("tags", "color"),
    [
        ({"White": "someone", "Black": "ZOE_99", "Site": "https://lichess.org/abcdefgh"}, chess.BLACK),
        ({"White": "Ng, Zoe", "Black": "Ng, Ann"}, chess.WHITE),
        ({"White": "zoe_990", "Black": "Human"}, None),
        ({"White": "Zoë Ng", "Black": "zoe_99"}, None),
        ({"White": "AgentChess classic", "Black": "Human", "Site": "AgentChess"}, chess.BLACK),
        ({"White": "Zed", "WhiteType": "human", "Site": "AgentChess"}, chess.WHITE),
    ],
)
def test_the_players_names_find_their_side(tags, color):
    assert side_of(tags, ["Zoë Ng", "zoe_99"]) == color


def test_an_exported_game_faces_its_player(window, data):
    data.mkdir()
    shutil.copy(SAMPLES / "settings-1-named.json", data / "settings.json")
    user = window()
    assert user.game.name(chess.WHITE) == "Zoë Ng" and user.session.settings.coach
    user.app.on_dropped_text('[White "someone"]\n[Black "Zoe_99"]\n\n1. e4 e5 0-1')
    user.wait(lambda: user.moves)
    assert user.session.flipped


def test_version_3_of_an_unfinished_game_goes_on_as_rated(data):
    (data / "unfinished").mkdir(parents=True)
    name = "2026-03-14-150926-535897"
    path = Path(shutil.copy(SAMPLES / "unfinished-3.json", data / f"unfinished/{name}.json"))
    store = Store(data, pytest.fail)
    game = store.resume(name)
    store.save_game(game)
    store.close()
    assert (game.rated, game.clocks.left(chess.WHITE), json.loads(path.read_text())["version"]) == (
        True,
        250.5,
        3,
    )
