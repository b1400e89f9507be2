"""The session that all games share, on a game with three sides, secrets and chance. It needs no display."""

import contextlib
import math
import time
from dataclasses import replace

import pytest
from agentchess_gui.generic.state.course import unplayed
from agentchess_gui.generic.state.history import History
from agentchess_gui.generic.state.session import GameSession
from agentchess_gui.generic.state.setup import Setup
from agentchess_gui.generic.state.status import status_of
from agentchess_gui.generic.state.tabs import MESSAGES
from hypothesis import given, settings
from hypothesis import strategies as st

from agentchess.core.game import check_record, replay
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.stored import read_game
from agentchess.core.support.errors import InputError
from tests.core.guessing.rules import Guessing

MINDS = ("halving",) * 3
WITH_A_PERSON = Setup(Guessing(), ("@human", *MINDS[1:]), seed=3)


class Session(GameSession):
    rules = Guessing
    speed = math.inf

    def default_setup(self):
        return Setup(Guessing(), MINDS, seed=1)

    def until(self, condition):
        deadline = time.monotonic() + 100
        while not condition():
            assert time.monotonic() < deadline and not self.prompt
            self.tick()
            self.background.deliver(0.01)

    def settle(self):
        self.until(lambda: not (self.course.runner and self.course.runner.busy))

    def guess(self, digit):
        self.until(lambda: self.course.awaited is not None or not self.course.live)
        self.act(str(digit))
        self.settle()


@pytest.fixture
def session(data):
    with contextlib.closing(Session(data)) as session:
        yield session


@pytest.fixture(scope="module")
def long_game():
    game = Guessing(turns=90)
    with LiveGame(game, MINDS, None, seed=5) as live:
        return game, live.play()


def test_a_game_runs_to_the_end_that_the_referee_would_give(session):
    session.start(setup := session.default_setup())
    session.until(lambda: session.course.history.outcome)
    record = session.course.history.snapshot(MINDS).record()
    check_record(setup.game, record)
    with LiveGame(setup.game, MINDS, None, seed=setup.seed, past=unplayed(setup)) as live:
        assert [step.action for step in live.play().steps] == [step.action for step in record.steps]
    assert not session.course.live and status_of(session).detail == "Most hits."


def test_steps_go_back_through_the_history_before_the_players_are_asked_again(session):
    session.start(session.default_setup(), paused=True)
    for by, position, played in (1, 1, 1), (10, 11, 11), (-10, 1, 11), (1, 2, 11), (10, 12, 12):
        session.step(by)
        session.settle()
        assert (session.course.position, len(session.course.history)) == (position, played)


def test_each_turn_has_its_own_messages(session):
    session.start(session.default_setup(), paused=True)
    session.step(10)
    session.settle()
    session.open_tab(MESSAGES)
    for position, turn in enumerate(session.course.history.turns, 1):
        session.course.go(position)
        session.tick()
        (asked,) = (event.receiver for event in session.playback.whole.events if event.type == "YourTurn")
        assert asked.endswith(f"seat-{turn.seat}")


def test_an_illegal_action_is_refused_and_a_legal_one_can_be_taken_back(session):
    session.start(WITH_A_PERSON)
    session.guess(77)
    assert session.notice.text == "77 cannot be guessed." and not session.course.history.turns
    session.guess(2)
    assert session.course.history.turns[0].action == "2"
    session.take_back()
    session.guess(4)
    assert session.course.history.turns[0].action == "4"


def test_a_game_that_a_person_played_is_kept_and_goes_on_with_the_same_chance(session):
    session.start(WITH_A_PERSON)
    session.guess(1)
    session.guess(2)
    position = str(session.course.history.present)
    session.start(session.default_setup(), paused=True)
    (path,) = session.store.unfinished_games()

    session.show(course := session.stored(*read_game(path, Guessing)))
    session.store.adopt(path, course.name)
    course.go(len(course.history))
    assert str(course.state) == position
    session.play_on()
    while course.live:
        session.guess(0)
    assert not session.store.unfinished_games()
    (finished,) = session.store.games.glob("*.jsonl")
    check_record(*read_game(finished, Guessing))


def test_a_resignation_is_a_turn_of_the_history(session):
    session.start(WITH_A_PERSON)
    session.resign(0)
    session.until(lambda: session.course.history.outcome)
    assert session.course.history.outcome.places[0] == 3
    check_record(Guessing(), session.course.history.snapshot(MINDS).record())


def test_the_last_choices_hold_unless_they_would_run_a_file(data, tmp_path):
    (tmp_path / "mine.py").write_text("")
    for players, expected in (("halving:care=0.5",) * 3,) * 2, ((str(tmp_path / "mine.py"),) * 3, MINDS):
        with contextlib.closing(Session(data)) as first:
            first.store.save_setup(Setup(Guessing(digits=9), players))
        with contextlib.closing(Session(data)) as second:
            assert (second.choices.players, second.choices.game.digits) == (players, 9)
            assert second.first_setup().players == expected


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("halfing", "did you mean 'halving'"),
        ("halving:care=2", "at most 1"),
        ("absent.py", "there is no file"),
    ],
)
def test_a_wrong_player_is_refused_at_once(session, player, cause):
    with pytest.raises(InputError, match=cause):
        session.start(Setup(Guessing(), (player, *MINDS[1:])))


def test_reports_that_are_too_long_are_left_out_of_a_record(long_game):
    game, record = long_game
    for report, fits in ({"words": "short"}, True), ({"words": "long" * 60_000}, False):
        steps = tuple(step._replace(report=report) for step in record.steps)
        kept = History(game, replace(record, steps=steps), bool).snapshot(MINDS).record(reports=True)
        assert kept == replace(record, steps=steps if fits else tuple(s._replace(report=None) for s in steps))


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 90), min_size=2, max_size=6))
def test_any_position_is_as_a_replay_gives_it_even_after_a_cut(long_game, positions):
    game, record = long_game
    history, cut = History(game, record, bool), positions[0]
    turns = list(history.turns)
    history.cut(cut)
    for turn in turns[cut:]:
        history.add(turn)
    assert history.stops == list(range(len(turns) + 1))
    for position in positions:
        assert str(history.state(position)) == str(replay(game, record, position))
