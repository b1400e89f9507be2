"""A user of the window of Stratego."""

from agentchess_gui.generic.state.setup import Setup

from agentchess.stratego.game import Stratego
from agentchess.stratego.setups import PRESETS
from tests.gui.driver import Driver


class StrategoDriver(Driver):
    @property
    def course(self):
        return self.session.course

    @property
    def state(self):
        return self.course.state

    def start(self, red="@human", blue="random", seed=1, **rules):
        self.session.start(
            Setup(Stratego(**{"two_square": True} | rules), (red, blue), seed=seed), paused=True
        )
        self.settle()

    def settle(self):
        """Waits for the players, and skips the animation."""
        self.wait(lambda: not (self.course.runner and self.course.runner.busy))
        self.session.motion.skip(self.course)
        self.send()

    def set_up(self, preset="default"):
        self.session.draft.take(PRESETS[preset])
        self.key("return")
        self.settle()

    def step(self, count):
        self.session.step(count)
        self.settle()

    def square(self, square):
        scale = self.app.widgets.canvas.scale / self.app.display.density
        return tuple(round(each * scale) for each in self.app.board.rect_of(square).center)

    def move(self, source, target):
        self.flick(self.square(source), self.square(target))
        self.settle()

    def advance(self, dice):
        """Attacks if it can, and else tends to go forward."""
        sight, ahead = self.session.sight, -1 if self.course.awaited else 1

        def appeal(move):
            return bool(sight.board[move.target]), (move.target - move.source) * ahead > 0, dice.random()

        self.move(*max(sight.moves, key=appeal))

    def answer_file_dialog(self, path):
        self.key("ctrl+a")
        self.write(str(path))
        self.key("return")
