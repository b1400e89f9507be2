"""The Messages tab, and what is exported from it."""

import csv
import json
from dataclasses import replace

import chess
import pygame
import pytest
from agentchess_gui.chess.state.sources import games_in_file
from agentchess_gui.messages.outline import Level
from agentchess_gui.messages.playback import Playback
from chess.engine import Limit
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess import TraceWriter, read_trace
from agentchess.chess.traces import LEGEND, TracedGame
from agentchess.core.traces.folding import fold


def traced(mind, plies, limit=None):
    game = TracedGame(mind, chess.Board(), seed=1)
    try:
        return list(game.play(range(plies), limit))
    finally:
        game.close()


@pytest.fixture
def user(window):
    """At the messages behind Black's third move, when the knight from g8 stands on f6."""
    user = window(
        size=(1280, 800), paused=True, fen="rnbqkbnr/pppp1ppp/4p3/8/2PP4/8/PP2PPPP/RNBQKBNR b KQkq - 0 2"
    )
    for san in ("Nf6", "g3"):
        user.game.play(user.game.board.parse_san(san))
    user.session.show(user.game.last)
    user.write(" ")
    user.wait_for_turn()
    user.click("Messages tab")
    return user


def shown(user):
    return user.session.playback.decision.events


def test_a_decision_opens_as_phases_and_a_broadcast_is_one_burst(user, words):
    playback = user.session.playback
    assert [node.part.name for node in playback.rows][-5:] == [
        "request",
        "moves",
        "opinions",
        "choice",
        "update",
    ]
    assert "The supervisor asks 16 pieces for their moves" in " ".join(words(user))
    assert any(line.startswith("32 messages · ") for line in words(user))

    user.click("1×", "2×", "Moves")
    assert sum(node.level == Level.MESSAGE for node in playback.rows) == 32
    user.wait(lambda: "Offer × 16" in words(user))
    user.click("Moves")
    assert all(node.level == Level.PHASE for node in playback.rows)

    user.key("down", "return", "return", "down")
    assert (playback.step.part.type, playback.step.number) == ("Appraise", 2)
    user.write(" ")
    user.wait(lambda: playback.step.number > 3)
    user.click("Pause")
    user.key("backspace", "backspace")
    assert playback.step.part.name == "opinions" and not playback.playing

    played = user.game.board.peek()
    mover = playback.agent_on(played.from_square)
    user.key("down")
    assert playback.square_of(mover) == played.to_square


def test_a_piece_is_followed_under_one_name_and_the_place_is_kept(user, words):
    playback = user.session.playback
    user.click("Opinions", "f6")
    assert user.session.playback is playback and playback.step.part.name == "opinions"
    assert shown(user) and all("black.knight-g8" in (event.sender, event.receiver) for event in shown(user))
    text = " ".join(words(user))
    assert "Knight f6 → black.supervisor" in text and "Ne4" in text
    assert "knight-g8" not in text and "f6e4" not in text

    user.click("Message")
    user.key("down")
    user.click("answers Appraise")
    assert (playback.step.part.type, playback.step.part.receiver) == ("Appraise", "black.knight-g8")

    step = playback.step
    user.click("e4", "Agents tab")
    assert any(voice.sentence.startswith("Knight f6:") for voice in user.app.screen.scene.voices)
    user.click("Messages tab")
    assert user.session.playback.step is step
    user.key("escape")
    assert user.session.playback.step.part is step.part and len(shown(user)) > 100


def test_messages_are_filtered_by_type_and_searched(user, words):
    user.click("All types", "Offer")
    assert [event.type for event in shown(user)] == ["Offer"] * 16
    user.click("Search")
    for letter in "ne4 ":
        user.write(letter)
    assert [event.sender for event in shown(user)] == ["black.knight-g8"]
    assert not user.session.typed and not user.session.playback.playing
    assert any(line.startswith("types a space") for line in words(user))
    user.write("?")
    assert "No message of this decision matches." in words(user)
    user.key("escape", "down", "escape")
    assert len(shown(user)) > 100


def export(user, what, path):
    user.session.notice = None
    user.click("Export", what)
    user.key("ctrl+a")
    user.write(str(path))
    user.key("return")


def test_views_are_exported_and_a_file_is_replaced_only_if_the_user_says_so(user, tmp_path):
    path = tmp_path / "view.png"
    path.write_text("mine")
    export(user, "Picture of the board", path)
    user.key("return")
    export(user, "Picture of the board", tmp_path / "view.jpg")
    assert user.app.dialog
    user.key("escape")
    user.session.background.finish(60)
    assert path.read_text() == "mine" and not (tmp_path / "view.jpg").exists()
    export(user, "Picture of the view", path)
    user.click("Replace it")
    user.wait(lambda: user.session.notice)
    saved, screen = pygame.image.load(path), user.picture()
    assert saved.width > 1200
    light_square = screen.get_at(user.place("a4"))
    assert pygame.mask.from_threshold(saved, light_square, (1, 1, 1)).count() > 100_000

    user.click("f6")
    for what, name in [
        ("Timeline", "t.svg"),
        ("Page to hand out", "p.html"),
        ("Table of the messages", "m.csv"),
    ]:
        export(user, what, tmp_path / name)
        user.wait(lambda: user.session.notice)
        assert "Knight f6" in (tmp_path / name).read_text("utf-8")
    with (tmp_path / "m.csv").open(encoding="utf-8", newline="") as file:
        assert len(list(csv.DictReader(file))) == len(shown(user))


@pytest.fixture(scope="module")
def search():
    return next(fold(traced("lookahead", 1, Limit(depth=3)), LEGEND))


@settings(max_examples=25, deadline=None)
@given(st.data())
def test_every_message_is_in_one_step_and_the_step_shown_has_a_row(search, data):
    playback = Playback(search)
    actions = [
        lambda: playback.go(data.draw(st.integers(-1, len(playback.steps)))),
        lambda: playback.step_by(data.draw(st.sampled_from(Level))),
        lambda: (
            playback.rows and playback.pick(playback.rows[data.draw(st.integers(0, len(playback.rows) - 1))])
        ),
        lambda: playback.follow(data.draw(st.sampled_from(sorted(playback.agents)))),
        lambda: playback.choose(type=data.draw(st.sampled_from(["", "Pass", "Price"]))),
    ]
    for action in data.draw(st.lists(st.integers(0, len(actions) - 1), max_size=8)):
        actions[action]()
        assert [event for step in playback.steps for event in step.events] == list(playback.decision.events)
        assert playback.step in playback.rows or not playback.steps


@pytest.mark.parametrize("version", [1, 2])
def test_a_trace_of_several_games_is_read_only_as_far_as_it_is_shown(window, tmp_path, version):
    path, events = tmp_path / "games.jsonl", traced("classic", 5)
    with TraceWriter(path) as writer:
        for game in (1, 2):
            for event in events:
                writer(replace(event, game=game))
    header, *lines = map(json.loads, path.read_text().splitlines())
    [line for line in lines if line["type"] == "Decision"][-1]["content"]["ranking"] = "damaged"
    if version == 1:
        lines = [dict(list(line.items())[:8]) for line in lines]
    path.write_text("".join(json.dumps(line) + "\n" for line in [header | {"version": version}, *lines]))
    first, _ = (listing.open() for listing in games_in_file(path))
    assert [each for read in first.unread.values() for each in read().events] == list(read_trace(path))[
        : len(events)
    ]

    user = window()
    user.drop(path)
    user.wait(lambda: user.app.dialog)
    user.key("down", "return")
    user.wait(lambda: user.game.reports)
    assert (len(user.game.reports), len(user.game.unread)) == (1, 4)
    user.key("end")
    assert "damaged" in user.session.notice.text


def test_a_refereed_trace_lists_its_games_in_order_and_shows_both_supervisors(window, tmp_path):
    path, events = tmp_path / "match.jsonl", traced("classic", 2)
    musters = [replace(event, decision=1) for event in events if event.phase == "muster"]
    with TraceWriter(path) as writer:
        for game in (2, 1):
            for event in [*musters, *(each for each in events if each.phase != "muster")]:
                writer(replace(event, game=game))
    user = window()
    user.drop(path)
    user.wait(lambda: user.app.dialog)
    user.key("return")
    user.wait(lambda: user.game.reports)
    assert user.game.record.headers["Event"] == "Trace, game 1"
    user.session.go(1)
    user.click("Messages tab", "Follow black.supervisor")
    assert {event.phase for event in shown(user)} == {"muster"}
