"""Going from one game's window to another's."""

import json

from agentchess_gui.launch import play
from agentchess_gui.toolkit.loop import MainLoop

from tests.gui.driver import Driver


def test_chess_leads_to_another_game_and_back_with_the_settings_of_both(display, data, monkeypatch):
    seen, onward = [], iter(["Capture the Flag", "Chess", "Chess"])

    def run(window):
        user = Driver(window)
        seen.append((window.entry.title, window.session.settings.light, window.display.window.size))
        user.key("f9")
        user.click("Other games", next(onward))

    monkeypatch.setattr(MainLoop, "run", run)
    play(size=(900, 640), white="human", black="human", clock="3+2")
    titles = "Chess", "Capture the Flag", "Chess"
    assert seen == [
        (title, light, (900, 640)) for title, light in zip(titles, (False, True, False), strict=True)
    ]
    assert json.loads((data / "settings.json").read_text())["setup"]["clock"] == "3+2"
