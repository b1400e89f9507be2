"""A game a step at a time, and what minds are told and tell."""

import itertools
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from agentchess.core.actors.team import Team
from agentchess.core.game import IllegalAction, replay
from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import MindPlayer, mind_player
from agentchess.core.referee.stored import read_game, write_game
from agentchess.core.support.errors import AgentChessError, InputError
from tests.core.guessing.rules import Guessing

GAME, MINDS = Guessing(), ["halving"] * 3
SAMPLE = Path(__file__).with_name("guessing-2.jsonl")
DIARY = """
from pathlib import Path
from tests.core.guessing import minds

class Diary(minds.Halving):
    turns = 0

    def deliberate(self, members, turn):
        self.turns += 1
        choice = yield from super().deliberate(members, turn)
        return type(choice)(choice.action, {"turns": self.turns, "news": {len(turn.news)}})

    def finished(self, members, outcome, side):
        replies = yield members.ask_all(minds.YourTurn(6, ()))
        Path(__file__).with_suffix(".log").write_text(f"{outcome.places} {side} {len(replies)}")
        raise KeyError("too late")
"""


def actions(record):
    return [(step.seat, step.action) for step in record.steps]


def test_a_person_moves_among_minds_and_an_illegal_action_changes_nothing():
    with LiveGame(GAME, ["@human", *MINDS[1:]]) as live:
        for action in None, "9":
            with pytest.raises(IllegalAction):
                live.step(action)
        assert not live.steps and not live.faults
        while live.outcome is None:
            live.step("0" if live.awaits_human else None)
        assert {step.action for step in live.steps if step.seat in (0, 3)} == {"0"}
        assert all((step.report is None) == (step.seat in (0, 3)) for step in live.steps)


def test_a_player_that_is_overruled_is_still_asked():
    with LiveGame(GAME, MINDS) as live:
        live.step("5", ask=True)
        live.resign(1)
        live.resign(2)
        assert (live.steps[0].action, live.steps[0].report) == ("5", {"low": 0, "high": 5})
        assert live.outcome.places[0] == 1


def test_a_game_is_saved_half_done_and_goes_on_to_the_same_end(tmp_path):
    game = Guessing(digits=9, teams=3)
    with LiveGame(game, MINDS, seed=4) as live:
        whole = live.play()
    write_game(tmp_path / "game", game, whole.prefix(7))
    stored, half = read_game(tmp_path / "game", Guessing)
    assert (stored, half.outcome, half.position) == (game, None, str(replay(game, whole, 7)))
    with LiveGame(stored, half.players, past=half) as live:
        assert actions(live.play()) == actions(whole)


def test_a_game_stored_by_this_version_opens():
    game, record = read_game(SAMPLE, Guessing, 2)
    assert (game.digits, record.number, record.steps[0].report) == (4, 2, {"low": 0, "high": 3})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"guessing"', '"go"', "games of 'go', not of guessing"),
        ('"digits":4', '"digits":"four"', "line 1: the game is damaged"),
        ('"seed":', '"seed":1,"was":', "line 2: the game is damaged"),
    ],
)
def test_a_damaged_game_is_refused(tmp_path, old, new, words):
    (tmp_path / "game").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(InputError, match=words):
        read_game(tmp_path / "game", Guessing)


def test_a_team_is_mustered_before_its_first_turn():
    with LiveGame(GAME, MINDS, traced=True) as live:
        assert sum(event.type == "Enlist" for event in live.take_trace()) == 6
        live.step()
        types = [event.type for event in live.take_trace()]
    assert types == ["Decide", "YourTurn", "Range", "Decided", "Played"]


def test_no_player_is_given_the_opening(monkeypatch):
    given, begin, request = [], MindPlayer.begin, Team.request
    monkeypatch.setattr(
        MindPlayer, "begin", lambda self, seating: given.append(seating) or begin(self, seating)
    )
    monkeypatch.setattr(Team, "request", lambda self, *said: given.append(said[0]) or request(self, *said))
    with LiveGame(GAME, MINDS, "the secret map") as live:
        assert live.play().opening == "the secret map"
    assert len(given) > 18 and b"secret map" not in pickle.dumps(given)


@pytest.mark.parametrize("how", [{}, {"hire": mind_player}], ids=["hosted", "here"])
def test_a_mind_is_made_afresh_when_the_game_says_so_and_hears_the_end(tmp_path, how):
    (mine := tmp_path / "mine.py").write_text(DIARY)
    game = replace(GAME, forgetful=True)
    with LiveGame(game, ["halving", str(mine), "halving"], **how) as live:
        record, guesses = live.play(), live.state.news(0, 0)
    hits = [0, *itertools.accumulate(guess.answer == "hit" for guess in guesses)]
    own = [(hits[number], step.report) for number, step in enumerate(record.steps) if step.seat in (1, 4)]
    lives = [[report for _, report in life] for _, life in itertools.groupby(own, lambda each: each[0])]
    assert len(lives) > 2 and max(map(len, lives)) > 1
    assert all([report["turns"] for report in life] == list(range(1, len(life) + 1)) for life in lives)
    assert mine.with_suffix(".log").read_text() == f"{record.places} 1 2"
    assert [(fault.side, "KeyError: 'too late'" in fault.detail) for fault in record.faults] == [(1, True)]


def test_an_interrupted_game_blames_no_player():
    with LiveGame(GAME, MINDS) as live:
        live.interrupt()
        with pytest.raises(AgentChessError, match="stopped"):
            live.step()
        assert not live.faults
