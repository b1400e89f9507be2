"""A user of the window of Capture the Flag."""

from pathlib import Path

from agentchess_gui.generic.state.setup import Setup

from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.choice import choose_map
from tests.gui.driver import GameDriver

SAMPLES = Path(__file__).with_name("samples")


class CtfDriver(GameDriver):
    @property
    def field(self):
        return self.course.state

    def start(self, west="simple", east="simple", map="empty", seed=1, **rules):
        setup = Setup(CaptureTheFlag(**rules), (west, east), choose_map(map, seed), seed)
        self.session.start(setup, paused="@human" not in setup.players)
        self.settle()

    def step(self, count):
        self.session.step(count)
        self.settle()

    def steer(self, letters):
        for letter in letters:
            self.wait(lambda: self.course.awaited is not None)
            self.write(letter)
            self.settle()

    def cell(self, x, y):
        """Its point in the window, on the map that is being drawn if there is one."""
        grid = getattr(self.app.dialog, "grid", self.app.board.grid)
        scale = self.app.widgets.canvas.scale / self.app.display.density
        return tuple(round(each * scale) for each in grid.center((x, y)))

    def color_of(self, x, y):
        """Near its corner, where nothing stands."""
        canvas, square = self.app.widgets.canvas, self.app.board.grid.square((x, y))
        return self.picture().get_at(
            (canvas.px(square.left + square.width / 7), canvas.px(square.top + square.width / 7))
        )

    def answer_file_dialog(self, path):
        self.key("ctrl+a")
        self.write(str(path))
        self.key("return")
