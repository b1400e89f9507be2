"""A window for a game that is not chess, made of the toolkit and the trace player alone."""

import math
from dataclasses import dataclass

import pytest
from agentchess_gui.messages.panel import MessagePanel
from agentchess_gui.messages.playback import Choices, Playback
from agentchess_gui.messages.traffic import COLORS, draw_traffic
from agentchess_gui.toolkit.data_folder import DataFolder, WindowSettings
from agentchess_gui.toolkit.documents import Format
from agentchess_gui.toolkit.lifetime import opened
from agentchess_gui.toolkit.loop import MainLoop
from agentchess_gui.toolkit.paint import colors
from agentchess_gui.toolkit.session import BaseSession, Prompt

from agentchess.core.traces.event import Event
from agentchess.core.traces.folding import fold
from agentchess.core.traces.legend import Legend
from tests.gui.driver import Driver, pygame

FIELD, PANEL = pygame.FRect(20, 20, 400, 400), pygame.FRect(440, 20, 400, 600)
PLACES = {"red.supervisor": (200, 450), "red.runner": (200, 50)}


@dataclass
class RaceSettings(WindowSettings):
    laps: int = 1


class Race(BaseSession):
    def __init__(self, folder):
        super().__init__()
        self.store = DataFolder(folder, Format("race-settings", 1, RaceSettings), self.complain_later)
        self.settings = self.store.settings()
        sent = [("red.supervisor", "red.runner", "Run", None), ("red.runner", "red.supervisor", "Done", 1)]
        events = [
            Event(order, 0, sender, receiver, kind, "lap", {"lane": order}, answers=answers)
            for order, (sender, receiver, kind, answers) in enumerate(sent, 1)
        ]
        self.playback = Playback(next(fold(events, Legend())), Choices(speed=4))

    def tick(self):
        self.playback.tick()
        return math.inf

    def save_settings(self):
        self.store.save_settings(self.settings)

    def close(self):
        self.save_settings()
        self.store.close()

    def add_lap(self):
        self.settings.laps += 1


class RaceWindow(MainLoop):
    def __init__(self, display, session):
        super().__init__(display, session, {})
        self.panel = MessagePanel(self.show)

    def draw_screen(self, ui):
        ui.canvas.box(ui.canvas.rect, colors.BACKGROUND)
        self.panel.draw(ui, PANEL.copy(), self.session.playback)
        draw_traffic(
            ui, self.session.playback, FIELD, FIELD.topleft, PLACES.get, {"red.supervisor": (200, 450)}
        )

    def notice_anchor(self):
        return FIELD

    def on_letter(self, letter):
        self.session.prompt = Prompt(
            "Another lap?", "", [("Yes", self.session.add_lap), ("No", lambda: None)]
        )


@pytest.fixture
def race(display, data):
    return lambda: opened(RaceWindow, Race(data), (800, 600))


def test_it_asks_questions_and_keeps_settings_of_its_own(race):
    with race() as window:
        user = Driver(window)
        for answer in ("Yes", "No", "Yes"):
            user.write("l")
            user.click(answer)
    with race() as window:
        assert window.session.settings == RaceSettings(width=800, height=600, laps=3)


def test_it_plays_messages_between_its_own_agents(race):
    with race() as window:
        user = Driver(window)
        user.click("Play")
        user.wait(lambda: not window.session.playback.playing)
        canvas = window.widgets.canvas
        assert user.picture().get_at((canvas.px(200), canvas.px(100))) == pygame.Color(COLORS["reply"])
        user.click("Lap", "Message 2", "Content")
        assert window.dialog.title == "Done, from red.runner"
