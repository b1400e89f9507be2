"""The agents' view, the messages and their secrets, the commands, and a monkey."""

import os
import random

import pygame
import pytest
from agentchess_gui.generic.state.history import Turn
from agentchess_gui.generic.state.setup import Setup
from agentchess_gui.risk.auction import read_auction
from agentchess_gui.risk.launch import watch
from agentchess_gui.risk.session import Session
from agentchess_gui.risk.words import figure, losses
from agentchess_gui.toolkit.loop import MainLoop
from click.testing import CliRunner

from agentchess.cli.risk.play import command
from agentchess.core.game import replay
from agentchess.core.record import Step
from agentchess.core.referee.live import LiveGame
from agentchess.core.support.errors import InputError
from agentchess.risk.map import classic_map
from agentchess.risk.percept import Phase
from agentchess.risk.rules import Risk
from tests.gui.monkey import inputs, is_painted_whole, keep_within
from tests.gui.risk.driver import RiskDriver, islands

INPUTS = int(os.environ.get("MONKEY_INPUTS", "250"))


def test_the_agents_view_shows_values_bids_goals_and_winners(window, words):
    user = window("mars", "quo", map_text=islands(2, 1), size=(1280, 800))
    user.key("shift+right")
    user.settle()
    user.write("a")
    report, world, shown = user.course.turn.report, user.view.map, words(user)
    assert {figure(each["value"]) for each in report["countries"].values()} <= set(shown)
    winner = next(each for each in reversed(report["winners"]) if each["goal"])
    name, *goal = (world.names[world.numbers[key]] for key in (winner["country"], *winner["goal"]))
    user.click(f"Agent {name}")
    assert f"won {figure(winner['bid'])}" in shown
    assert f"Goal: {' → '.join(goal)}" in " ".join(words(user))


@pytest.mark.parametrize(
    "report", [{}, {"auction": 1}, {"auction": "x", "countries": {"peru": {"bid": "high"}}}]
)
def test_a_report_of_another_form_is_no_auction(report):
    assert read_auction(report, classic_map(), 0) is None


def test_another_players_cards_are_in_no_message_until_the_game_is_over(window, words):
    user = window("@human", "mars", map_text=islands(2, 2))
    user.play_until(lambda: user.view.hands[1] and user.view.round > 2)
    hand, session = user.session.board.hands[1], user.session
    position = max(
        at for at, turn in enumerate(user.course.history.turns, 1) if turn.action.startswith("place")
    )

    def cards_told():
        user.course.go(position)
        session.open_tab("Messages")
        assert "orange.supervisor" in words(user)
        events = session.shown_events(user.course.turn)
        return [event.content["percept"]["cards"] for event in events if event.type == "Decide"]

    assert (cards_told(), session.open_hand) == (["secret"], 0)
    user.key("escape", "end")
    user.click("Resign", "Resign")
    user.wait(lambda: user.app.dialog)
    user.key("escape")
    (told,) = cards_told()
    assert told and set(told) <= set(hand)


def test_people_who_share_the_window_see_no_hand_and_no_messages_of_a_users_file(data):
    session = Session(data)
    session.show(session.course_of(Setup(Risk(4), ("@human", "@human", "mine.py", "planner"))))
    shown = [session.may_show_messages(Turn(seat, Step(seat, "end"))) for seat in (2, 3)]
    assert (session.open_hand, shown) == (None, [False, True])
    session.close()


def test_the_losses_of_a_round_outlast_the_trimming_of_the_log():
    game = Risk(4, rounds=12)
    with LiveGame(game, ["communist", "angry", "quo", "communist"], seed=3) as live:
        history = Session.stored(game, live.play()).history
    assert len(history.present.log) < 440 < len(history)
    held, found = set(), 0
    for board in history.walk(0, len(history)):
        own = {each for each, owner in enumerate(board.owners) if owner == 0}
        if board.log and board.log[-1].seat == 0:
            held = own
        elif board.to_act == 0 and board.phase is Phase.PLACE:
            assert set(losses(board, 0)) == held - own
            found += len(held - own)
    assert found


def test_a_stored_game_plays_through(display, monkeypatch):
    game, ends = Risk(2, rounds=1), []
    with LiveGame(game, ["quo", "angry"]) as live:
        record = live.play()

    def run(app):
        user = RiskDriver(app)
        user.write("++++")
        user.wait(lambda: user.course.at_end)
        ends.append(str(user.session.board))

    monkeypatch.setattr(MainLoop, "run", run)
    watch(game, record)
    assert ends == [record.position]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("@human", "name 2 to 6 players"),
        ("quo " * 7, "2 to 6 players, not 7"),
        ("@human marz", "did you mean 'mars'"),
        ("--cards rising --open game.jsonl", "not both"),
        ("human mars mars mars --actors processes", "the limit is 100"),
        ("--map islands.txt --trace islands.txt --force", "islands.txt"),
    ],
)
def test_bad_choices_are_refused_before_a_display_is_looked_for(monkeypatch, tmp_path, arguments, cause):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "islands.txt").write_text(islands(2, 1))
    with pytest.raises(InputError, match=cause):
        CliRunner().invoke(command, arguments.split(), catch_exceptions=False)


def test_random_inputs_raise_nothing_and_leave_a_legal_game(window, tmp_path, monkeypatch):
    keep_within(tmp_path, monkeypatch)
    (tmp_path / "map.txt").write_text(islands(2, 1))
    user = window("@human", "quo", "@human", "pixie", "bort", "angry")
    user.play_until(lambda: user.view.phase is Phase.ATTACK)
    app, rng = user.app, random.Random(int(os.environ.get("MONKEY_SEED", "1")))
    files = [tmp_path / name for name in ("map.txt", "absent.jsonl", "absent.py")]

    def move():
        among = user.session.orders.candidates() if user.session.my_turn else []
        names = [name for each in among if (name := user.view.map.names[each]) in user.names]
        return names and [rng.choice(names)] * 2

    events = inputs(rng, user, files, "nglzosup", [*"tttfecsnNap,.<>+- m?é\0"], move)
    for count in range(INPUTS):
        user.session.background.deliver()
        if count % 5 == 0:
            app.display.show(frame := app.draw())
        if count % 100 == 0:
            history = user.course.history
            assert str(replay(history.game, history.snapshot([""] * 6).record())) == str(history.present)
            assert is_painted_whole(app, frame), count
        app.session.tick()
        pygame.event.clear()
        app.handle(next(events))
    assert app.running
