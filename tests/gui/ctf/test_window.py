"""Running, looking and steering, in a real window."""

import math
from dataclasses import replace

import pygame
import pytest
from agentchess_gui.ctf.views.symbols import TEAM
from agentchess_gui.generic.state.status import status_of
from PIL import Image

from agentchess.core.traces.file import read_trace
from agentchess.ctf.grid import distance


def actions(user, seat=None):
    return [turn.action for turn in user.course.history.turns if seat in (None, turn.seat)]


def test_the_dialog_starts_the_game_that_was_chosen_and_refuses_one_that_cannot_be(window):
    user = window()
    user.click("New game", "bomber", "East: simple", "random", "Map mirrored", "Yes")
    user.click(*["Width of a random map: less"] * 7, *["Agents a team: more"], "Captures to win: more")
    user.click("Map x", "Agents a team: more", "Map mirrored", "Start")
    assert "a team of 4 does not fit" in user.app.dialog.trouble
    user.click("Agents a team: less", "Start")
    setup = user.course.setup
    assert (setup.players, setup.opening.name) == (("bomber", "random"), "mirrored:3")
    assert (setup.game.team_size, setup.game.score, setup.game.talk) == (3, 2, True)


def test_a_game_is_stepped_run_and_looked_back_at(window, words):
    user = window("simple", "random")
    user.key("right")
    user.settle()
    user.key("shift+right")
    user.settle()
    assert user.course.position == 5 and "Step 2, action 1" in words(user)
    user.write("+++++ ")
    assert user.session.speed == math.inf
    user.wait(lambda: user.course.history.outcome)
    assert "West wins" in words(user)

    last = user.field.steps
    user.key("page up")
    user.write(",")
    assert user.field.steps == last - 11
    slider = user.place("Course of the game")
    user.drag(slider, (0, slider[1]))
    assert user.course.position == 0
    user.write(" ")
    user.wait(lambda: not user.course.running)
    assert user.field.steps == last


def test_playing_on_from_an_earlier_step_finds_the_agents_with_their_memories(window):
    user = window("squad", "random", map="traps")
    user.step(14)
    first, belief = actions(user), user.course.history.turns[-1].report
    user.step(-5)
    user.click("Play on")
    assert len(user.course.history) == 9 * 4
    user.settle()
    user.step(5)
    assert (actions(user), user.course.history.turns[-1].report) == (first, belief)


def test_an_agent_is_seen_with_what_it_knows_and_the_rest_in_fog(window, words):
    user = window("squad", "simple", map="wall")
    user.session.speed = math.inf
    user.step(6)
    here, known = user.field.places[0], user.session.scene.thought(0).belief.open
    near = next(cell for cell in known if distance(cell, here) == 1)
    seen, far = max(known, key=lambda cell: distance(cell, here)), (8, 9)
    plain = {cell: user.color_of(*cell) for cell in (near, seen, far)}
    user.click("West 0")
    assert user.color_of(*near) == plain[near]
    assert user.color_of(*far).g < 60 < user.color_of(*seen).g < plain[seen].g
    assert {"It perceives", "Their flag", "Role", "Map"} <= set(words(user))
    user.write("f")
    assert user.color_of(*far) == plain[far]
    user.click("See what it saw then")
    assert user.field.to_act == 0 and any(line.startswith("It is about to") for line in words(user))


def test_a_person_steers_a_team_plants_a_mine_and_takes_an_action_back(window):
    user = window("@human", "random", team_size=1)
    user.session.speed = math.inf  # No agent is then drawn between two cells.
    user.key("right")
    user.steer("xse")
    assert actions(user, 0) == ["east", "mine", "south", "wait"] and user.field.places[0] == (1, 1)
    hidden = user.picture().get_at(user.cell(1, 0))
    user.write("i")
    assert user.picture().get_at(user.cell(1, 0)) == pygame.Color(TEAM[0]) != hidden
    user.key("ctrl+z", "ctrl+z")
    user.steer("d")
    assert actions(user, 0) == ["east", "mine", "east"]


def test_an_agent_is_taken_over_and_handed_back(window):
    user = window("squad", "simple")
    user.click("West 1", "Steer")
    user.steer("www")
    assert actions(user, 2) == ["north"] * 3 and user.course.awaited == 2
    user.write("t")
    user.wait(lambda: len(actions(user, 2)) > 4)
    assert not user.course.people and not user.course.history.faults


def test_a_students_fault_pauses_the_game_at_its_line_and_restart_reads_the_mended_file(
    window, student, words
):
    source = "icon = 'Zq'\nturns = 0\ndef act(self, percept):\n    self.turns += 1\n    return {}"
    user = window(student(source.format("['east', 'south'][self.turns]")), team_size=1)
    user.wait(lambda: "Zq" in words(user))
    user.write(" ")
    user.wait(lambda: "return ['east', 'south'][self.turns]" in words(user))
    assert not user.course.running and "mine.py, line 8: IndexError" in " ".join(words(user))

    student(source.format("'south'"))
    user.click("Restart")
    user.wait(lambda: len(actions(user, 0)) > 2 or user.course.history.faults)
    assert actions(user, 0)[:3] == ["south"] * 3 and not user.course.history.faults


def test_the_window_goes_on_while_an_agent_hangs_and_its_picture_is_drawn(window, student, tmp_path):
    Image.new("RGB", (40, 40), "#ff00ff").save(tmp_path / "me.png")
    user = window(student("import time\nicon = 'me.png'\ndef act(self, percept):\n    self.time.sleep(600)"))
    user.wait(lambda: user.session.icons.get(0))
    user.write(" ")
    user.wait(lambda: status_of(user.session).headline == "Waiting for West 0")
    assert tuple(user.picture().get_at(user.cell(0, 0))) == pytest.approx((255, 0, 255, 255), abs=8)
    runner = user.course.runner
    user.click("New game", "squad", "Start")
    user.wait(lambda: user.course.position > 4 and not runner.thread.is_alive())


def test_a_file_that_hangs_as_it_loads_is_stopped_by_the_next_game(window, student):
    user = window()
    user.session.start(replace(user.course.setup, players=(student("while True: pass"), "simple")))
    user.wait(lambda: status_of(user.session).headline == "Getting ready")
    runner = user.course.runner
    user.start()
    user.wait(lambda: not runner.thread.is_alive())


def test_a_file_that_does_not_load_is_reported_with_its_line(window, student):
    user = window(student("def act(self, percept)\n    return 'east'"))
    user.wait(lambda: user.app.dialog)
    assert "mine.py, line 4: SyntaxError" in user.app.dialog._text
    user.click("Close")
    assert "Play on" in user.names


@pytest.mark.parametrize("talk", [False, True])
def test_the_messages_are_played_and_recorded(window, tmp_path, talk):
    user = window("squad", "simple", talk=talk, trace=tmp_path / "trace.jsonl")
    user.step(2)
    user.click("Messages tab")
    while user.course.turn.seat != 2:
        user.key("left")
    routes = {(event.sender, event.receiver) for event in user.session.playback.whole.events}
    assert ("west.supervisor", "west.agent-1") in routes
    assert (("west.agent-0", "west.agent-1") in routes) == talk
    user.click("West 1")
    assert user.session.playback.followed == "west.agent-1"
    window.close()
    events = list(read_trace(tmp_path / "trace.jsonl"))
    assert [event.decision for event in events if event.type == "Played"] == list(range(1, 9))
    assert events[0].time >= 0
