"""`agentchess stratego play`, and `replay --watch`."""

import math

import pytest
from agentchess_gui.stratego.players import chosen_setup
from agentchess_gui.toolkit.loop import MainLoop

from agentchess.cli.stratego.frontend import StrategoFrontend
from agentchess.cli.window import open_window
from agentchess.core.referee.stored import read_game
from agentchess.core.support.errors import InputError
from agentchess.stratego.game import Stratego
from tests.command import refusal
from tests.gui.person import Person, starter, until
from tests.gui.stratego.driver import StrategoDriver
from tests.gui.stratego.test_window import LOG


def test_a_person_sets_up_with_real_keys(display, program, data):
    with starter(Person, program("xdotool"), data) as start:
        person = start("stratego", "play", "--red", "random", "--no-two-square")
        kept = until(
            lambda: person.do("key", "Return") or list(data.glob("stratego/unfinished/[0-9]*.jsonl"))
        )
        person.leaves_cleanly(lambda: person.do("key", "ctrl+q"))
    game, record = read_game(kept[0], Stratego)
    assert not game.two_square and record.players == ("random", "@human") and len(record.steps) >= 2


@pytest.mark.parametrize(
    ("choices", "players", "two_square"),
    [
        ({"level": 1}, ("@human", "belief:level=1"), True),
        ({"blue": "human"}, ("belief", "@human"), True),
        (
            {"red": "rules", "blue": "belief:setup=wall", "level": 2},
            ("rules", "belief:setup=wall,level=2"),
            True,
        ),
        ({"blue": "ucc:./vixen"}, ("@human", "ucc:./vixen"), False),
    ],
)
def test_the_side_that_is_not_named_is_the_persons(choices, players, two_square):
    setup = chosen_setup(**choices)
    assert (setup.players, setup.game.two_square) == (players, two_square)


def test_options_that_would_do_nothing_are_refused(tmp_path):
    (tmp_path / "game.log").write_text(LOG)
    assert "not both" in refusal("stratego", "play", tmp_path / "game.log", "--two-square")
    with pytest.raises(InputError, match="--level is for belief"):
        chosen_setup(blue="rules", level=2)


def test_a_log_is_watched_to_its_end(display, monkeypatch, tmp_path):
    seen = []

    def run(window):
        user, window.session.speed = StrategoDriver(window), math.inf
        user.wait(lambda: not user.course.running)
        seen.append(user.course.position)

    (tmp_path / "game.log").write_text(LOG)
    monkeypatch.setattr(MainLoop, "run", run)
    open_window(StrategoFrontend.window, *StrategoFrontend.stored_game(tmp_path / "game.log", 1))
    assert seen == [4]
