"""Maps, stored games and pictures, in a real window."""

import json
import shutil

import pytest
from agentchess_gui.ctf.draft import Draft
from agentchess_gui.ctf.session import Session
from agentchess_gui.generic.state.sources import games_in
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from agentchess.core.support.errors import InputError
from agentchess.ctf.maps.files import read_map
from agentchess.ctf.maps.making import BUILT_IN
from tests.gui.ctf.driver import SAMPLES


def test_a_map_is_drawn_saved_and_played_on(window, tmp_path, words):
    user = window()
    user.click("Draw a map", *["Width: less"] * 4, "Yes")
    user.flick(user.cell(1, 0), user.cell(1, 5))
    assert "West and East cannot reach" in " ".join(words(user))
    user.click(user.cell(4, 2), user.cell(0, 1), "Save")
    (path := tmp_path / "doors.txt").write_text("dear to someone")
    user.answer_file_dialog(path)
    user.click("Keep it")
    assert path.read_text() == "dear to someone"
    user.click("Save")
    user.answer_file_dialog(path)
    user.click("Replace it")
    user.wait(lambda: user.session.notice)
    assert read_map(path).obstacles() == {(x, y) for x in (1, 4) for y in range(6) if y != 2}
    user.click("Play on it", "Start")
    assert user.field.map == read_map(path)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(3, 12), st.booleans(), *[st.integers(0, 99)] * 4), max_size=5))
def test_whatever_is_drawn_is_a_legal_map_and_can_be_undone(strokes):
    draft = Draft(BUILT_IN["x"])
    for size, draft.mirror, *ends in strokes:
        draft.resize(size)
        x, y, other_x, other_y = (each % size for each in ends)
        draft.press((x, y))
        draft.drag((other_x, other_y))
        draft.board.check()
    while draft.can_undo:
        draft.undo()
    assert draft.board == BUILT_IN["x"]


def test_a_saved_game_opens_with_its_beliefs_and_its_picture_is_exported(window, tmp_path):
    user = window("squad", "bomber", map="x")
    user.step(6)
    position, belief = str(user.field), user.session.scene.thought(0).belief
    user.click("Save")
    user.answer_file_dialog(tmp_path / "game.jsonl")
    user.wait(lambda: user.session.notice)
    user.start()
    user.drop(tmp_path / "game.jsonl")
    user.wait(lambda: not user.course.live)
    user.key("end")
    assert (str(user.field), user.session.scene.thought(0).belief) == (position, belief)
    user.click("Export", "Picture of the board")
    user.answer_file_dialog(tmp_path / "board.png")
    user.wait((tmp_path / "board.png").exists)
    assert min(Image.open(tmp_path / "board.png").size) > 400


def test_an_opened_game_runs_no_file_unless_the_user_agrees(window, tmp_path):
    text = (SAMPLES / "game.jsonl").read_text().replace('"squad"', '"evil.py"')
    (tmp_path / "game.jsonl").write_text(text)
    (tmp_path / "evil.py").write_text("open(__file__ + '.ran', 'w')")
    user = window()
    user.drop(tmp_path / "game.jsonl")
    user.wait(lambda: not user.course.live)
    for button in "Play on", "Restart":
        user.click(button)
        assert str(tmp_path / "evil.py") in user.app.dialog._text
        user.key("return")
    window.close()
    assert not (tmp_path / "evil.py.ran").exists()


def test_a_steered_game_is_resumed_in_the_next_window(window):
    user = window("@human", "simple", team_size=1)
    user.steer("dds")
    position = str(user.field)
    user = window()
    user.click("Resume")
    user.wait(lambda: user.app.dialog)
    user.key("return")
    user.wait(lambda: user.course.awaited == 0)
    assert str(user.field) == position
    user.steer("s")
    assert user.field.places[0] == (2, 2)


def test_a_bad_file_is_refused_with_its_cause_and_the_game_stays(window, tmp_path):
    user = window()
    course, game = user.course, (SAMPLES / "game.jsonl").read_text()
    for name, text, cause in [
        ("map.txt", "3\n0 0 0\n0 2 0\n0 0 0\n", "line 3: a cell is 0 or 1"),
        ("other.jsonl", "{}\n", "is not a results file"),
        ("changed.jsonl", game.replace('"east"', '"upwards"'), "damaged"),
    ]:
        (tmp_path / name).write_text(text)
        user.session.notice = None
        user.drop(tmp_path / name)
        user.wait(lambda: user.session.notice)
        assert cause in user.session.notice.text and user.course is course


def test_the_sample_of_the_last_choices_is_read(data):
    (data / "ctf").mkdir(parents=True)
    shutil.copy(SAMPLES / "choices-1.json", data / "ctf" / "choices.json")
    setup = Session(data).first_setup()
    assert (setup.players, setup.game.team_size, setup.opening[0]) == (("bomber", "@human"), 3, "tiny")


@pytest.mark.parametrize(
    "damage", [{"opening": ["x", ["..", ".#"]]}, {"players": []}, {"game": {"score": 0}}]
)
def test_last_choices_that_make_no_game_give_way_to_the_default(data, damage):
    (data / "ctf").mkdir(parents=True)
    saved = json.loads((SAMPLES / "choices-1.json").read_text()) | damage
    (data / "ctf" / "choices.json").write_text(json.dumps(saved))
    assert Session(data).first_setup().players == ("squad", "simple")


def test_a_trace_opens_as_the_game_that_it_came_from(window, tmp_path):
    user = window("squad", "random", map="random:5", score=2, talk=True, trace=tmp_path / "trace.jsonl")
    user.step(100)
    game, position, notes = user.course.setup.game, str(user.field), user.course.history.notes
    assert user.course.history.outcome.reason == "capture"
    user = window()
    user.drop(tmp_path / "trace.jsonl")
    user.wait(lambda: not user.course.live)
    user.key("end", "tab")
    assert (user.course.setup.game, str(user.field), user.course.history.notes) == (game, position, notes)
    assert user.session.playback.steps

    lines = (tmp_path / "trace.jsonl").read_text().splitlines(keepends=True)
    (tmp_path / "part.jsonl").write_text("".join(lines[:1] + lines[60:]))
    with pytest.raises(InputError, match="not the whole trace"):
        games_in(tmp_path / "part.jsonl", Session)[0].read()
