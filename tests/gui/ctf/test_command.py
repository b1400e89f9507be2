"""`agentchess ctf play` as a process of its own, with real keys."""

import pytest
from agentchess_gui.ctf.launch import play, watch
from agentchess_gui.toolkit.loop import MainLoop

from agentchess.core.referee.stored import read_game
from agentchess.core.support.errors import InputError
from agentchess.ctf.game import CaptureTheFlag
from tests.command import refusal
from tests.gui.ctf.driver import SAMPLES, CtfDriver
from tests.gui.person import Person, starter, until


def test_a_person_captures_the_flag_with_the_arrow_keys(display, program, data, student, tmp_path):
    (tmp_path / "tiny.txt").write_text("3\n0 0 0\n0 0 0\n0 0 0\n")
    idler = student("def act(self, percept):\n    return 'wait'")
    choices = "--west", "human", "--east", idler, "--team-size", 1, "--map", tmp_path / "tiny.txt"

    def kept(actions):
        games = [read_game(path, CaptureTheFlag)[1] for path in data.glob("ctf/games/[0-9]*.jsonl")]
        return games and len(games[0].steps) == actions and games[0]

    def own_actions():
        texts = (path.read_text() for path in data.glob("ctf/unfinished/[0-9]*.jsonl"))
        return sum(text.count('[0,"') for text in texts)

    with starter(Person, program("xdotool"), data) as start:
        person = start("ctf", "play", *choices)
        for number, key in enumerate(["Right", "Down", "Right", "Left", "Left"]):
            until(lambda number=number: own_actions() == number)
            person.do("key", key)
        assert until(lambda: kept(10)).places == (1, 2)
        person.leaves_cleanly(lambda: person.do("key", "ctrl+q"))


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"west": "sqad"}, "did you mean 'squad'"),
        ({"team_size": 11}, "does not fit"),
        ({"file": SAMPLES / "choices-1.json"}, "is not a results file"),
        ({"trace": SAMPLES / "game.jsonl"}, "exists"),
    ],
)
def test_bad_choices_are_refused_before_a_display_is_looked_for(monkeypatch, choices, cause):
    monkeypatch.setenv("SDL_VIDEODRIVER", "absent")
    with pytest.raises(InputError, match=cause):
        play(**choices)


def test_the_map_is_never_replaced_by_the_trace(tmp_path):
    (path := tmp_path / "map.txt").write_text("3\n0 0 0\n0 0 0\n0 0 0\n")
    assert "is an input" in refusal("ctf", "play", "--map", path, "--trace", path, "--force")


def test_a_stored_game_is_watched_from_its_start_to_its_end(display, monkeypatch):
    seen = []

    def run(window):
        user = CtfDriver(window)
        user.wait(lambda: seen.append(user.course.position) or not user.course.running)

    monkeypatch.setattr(MainLoop, "run", run)
    watch(*read_game(SAMPLES / "game.jsonl", CaptureTheFlag))
    assert seen == sorted(seen) and seen[-1] == 12 > seen[0]
