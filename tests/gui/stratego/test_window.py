"""Setting up, playing and watching."""

import math
import os
import random

import pygame
import pytest
from agentchess_gui.generic.state.history import Turn
from agentchess_gui.stratego import motion
from agentchess_gui.stratego.bids import bids_of

from agentchess.core.game import replay
from agentchess.core.record import Step
from agentchess.stratego.pieces import BLUE, RED, Rank
from agentchess.stratego.setup_files import read_setups
from agentchess.stratego.setups import PRESETS
from tests.gui.monkey import inputs, is_painted_whole, keep_within

LOG = """a/vixen RED SETUP
{}
b/hunter BLUE SETUP
{}
1 RED: 0 3 DOWN OK
1 BLU: 0 6 UP OK
""".format(*("\n".join(PRESETS["default"].rows(side)) for side in (RED, BLUE)))


@pytest.mark.parametrize(("players", "side"), [(("@human", "random"), RED), (("random", "@human"), BLUE)])
def test_a_setup_is_made_by_hand_and_played_as_it_was_shown(window, tmp_path, players, side):
    user = window(*players)
    first, second, third = (99 - each if side == RED else each for each in (60, 90, 75))
    user.click("Corner")
    user.drag(user.square(first), user.square(second))
    assert user.app.hand.piece_at(first).rank is Rank.FLAG
    user.click(user.square(second), user.square(first))
    assert user.session.draft.setup == PRESETS["corner"]
    user.click(user.square(second), user.square(third), button=3)
    user.click("Ready")
    assert "2 left" in user.session.notice.text
    user.drag("Spare flag", user.square(third))
    user.click("Fill", "Mirror", "Clear")
    user.key("ctrl+z", "ctrl+z")
    user.click("Save as")
    user.answer_file_dialog(tmp_path / "mine.txt")
    user.wait((tmp_path / "mine.txt").exists)
    shown = {at: piece for at in range(100) if (piece := user.app.hand.piece_at(at)) and piece.side == side}
    user.click("Random")
    user.drop(tmp_path / "mine.txt")
    user.wait(lambda: [user.session.draft.setup] == read_setups(tmp_path / "mine.txt"))
    user.click("Ready")
    user.settle()
    board = user.course.history.state(2).position.board
    assert shown[third].rank is Rank.FLAG and shown == {at: board[at] for at in shown}
    assert [window().session.draft.setup] == read_setups(tmp_path / "mine.txt")


def test_a_setup_that_cannot_move_or_be_read_is_refused(window, tmp_path):
    user = window()
    (tmp_path / "shut.txt").write_text("stratego setup 1\nBB99BB99BB\n9999888887\n7776666555\n54443321sF\n")
    user.drop(tmp_path / "shut.txt")
    user.wait(lambda: user.session.draft.ranks[-1] is Rank.FLAG and user.session.draft.ranks[-2] is Rank.SPY)
    user.key("return")
    assert "No piece could move" in user.session.notice.text and user.session.arranging
    (tmp_path / "bad.txt").write_text("99\n")
    user.drop(tmp_path / "bad.txt")
    user.wait(lambda: "line 1: a row has 10 pieces" in user.session.notice.text)


def test_the_dialog_chooses_the_level_and_a_person_plays_to_the_end(window, words):
    user, dice = window("@human", "belief", max_turns=6), random.Random(1)
    user.click("New game", "2", "Swap sides", "Start")
    user.wait(lambda: user.course.awaited == BLUE)
    assert user.course.setup.players == ("belief:level=2", "@human")
    user.set_up()
    while user.course.live:
        user.advance(dice)
    assert {"A draw", "The game has reached its limit of turns."} <= set(words(user))
    assert all(piece.rank is not None for piece in user.session.sight.board if piece)


def test_a_fight_is_shown_before_the_answer_and_the_two_square_rule_is_explained(window, words, monkeypatch):
    user = window("@human", "rules:setup=default")
    user.set_up()
    for move in (35, 45), (45, 35), (35, 45), (45, 35):
        user.move(*move)
    assert len(user.state.history) == 6 and "only 3 times" in user.session.notice.text
    user.point(user.square(95))
    assert "It has never moved." in words(user) and Rank.FLAG in user.session.sight.chances(95)

    monkeypatch.setattr(motion, "FIGHT", math.inf)
    sight = user.session.sight
    attack = next(move for move in sight.moves if sight.board[move.target])
    user.key("escape")
    user.click(*map(user.square, attack))
    user.wait(lambda: len(user.course.history.present.history) == 8)
    assert user.session.motion.moved.move == attack
    user.settle()
    assert user.session.sight.captured


def test_a_watcher_sees_each_pieces_view_and_the_trace_opens_again(window, words, tmp_path):
    user = window("rules", "belief", trace=tmp_path / "trace.jsonl")
    user.step(6)
    user.click("Agents tab")
    assert user.session.bid.move == user.state.history[-1].move
    assert {"It sees the whole board", "It believes"} <= set(words(user))
    user.click(user.square(user.state.history[-2].move.target))
    assert user.session.bid.agent.startswith("red.") and 0 < len(user.session.bid.sight) <= 13
    user.key("down")
    assert user.session.bid is user.session.bids[1]
    user.write("v")
    assert {p.side for p in user.session.sight.board if p and p.rank is None} == {BLUE}
    position, user = str(user.course.history.present), window()
    user.drop(tmp_path / "trace.jsonl")
    user.wait(lambda: str(user.course.history.present) == position)


def test_a_managers_log_is_opened_whatever_its_name(window, words, tmp_path):
    user = window()
    (tmp_path / "game.txt").write_text(LOG)
    user.drop(tmp_path / "game.txt")
    user.wait(lambda: not user.course.live)
    user.click("Log tab")
    assert {"vixen", "hunter", "Red sets up"} <= set(words(user)) and len(user.course.history) == 4


@pytest.mark.parametrize("bids", [3, [{}], [{"agent": "a", "square": 100, "move": None, "amount": 1}]])
def test_a_strange_report_has_no_bids(bids):
    assert bids_of(Turn.of(Step(0, "0 3 DOWN", report={"bids": bids}))) == []


def test_random_inputs_raise_nothing_and_leave_a_legal_game(window, tmp_path, monkeypatch):
    keep_within(tmp_path, monkeypatch)
    (tmp_path / "game.log").write_text(LOG)
    (tmp_path / "setup.txt").write_text(str(PRESETS["wall"]))
    user = window("@human", "belief:level=1")
    app, rng = user.app, random.Random(int(os.environ.get("MONKEY_SEED", "1")))
    files = [tmp_path / name for name in ("game.log", "setup.txt", "absent.py")]

    def move():
        return [*map(user.square, rng.choice(user.session.sight.moves or [rng.choices(range(100), k=2)]))]

    events = inputs(rng, user, files, "nglzosup", [*"rfv,.<>+-  m?é\0"], move)
    for count, event in zip(range(int(os.environ.get("MONKEY_INPUTS", "200"))), events, strict=False):
        user.session.background.deliver()
        pygame.event.clear()
        app.handle(event)
        if count % 50 == 0:
            app.display.show(frame := app.draw())
            history = user.course.history
            assert str(replay(history.game, history.snapshot(("", "")).record())) == str(history.present)
            assert is_painted_whole(app, frame), count
    assert app.running
