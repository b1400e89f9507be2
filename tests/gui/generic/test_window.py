"""A whole window for the guessing game, which supplies only its board, its input and its panel."""

from agentchess_gui.generic.opening import open_window
from agentchess_gui.generic.state.session import GameSession
from agentchess_gui.generic.state.setup import Setup
from agentchess_gui.generic.state.tabs import FAULTS, MESSAGES
from agentchess_gui.generic.views.log import Log
from agentchess_gui.generic.window import GameWindow
from agentchess_gui.toolkit.games import GameEntry
from agentchess_gui.toolkit.paint import colors, sprites
from agentchess_gui.toolkit.paint.rects import columns

from tests.core.guessing.rules import Guessing
from tests.gui.driver import Driver


class Session(GameSession):
    rules = Guessing
    tabs = "Guesses", MESSAGES, FAULTS
    speed = 60

    def default_setup(self):
        return Setup(Guessing(), ("halving",) * 3, seed=1)

    @staticmethod
    def describe(turn, state):
        return [f"Seat {turn.seat} guesses {turn.action}"]

    def may_show_messages(self, turn):
        return not (self.course.live and self.course.people)


class Window(GameWindow):
    entry = GameEntry("Guessing", "")
    aspect = 2

    def __init__(self, display, session):
        super().__init__(display, session)
        self.log = Log(session)

    def logo(self, side):
        return sprites.icon("question", side, colors.AMBER)

    def draw_board(self, ui, rect):
        self.cells = columns(rect, len(Guessing().seats))
        for seat, cell in enumerate(self.cells):
            ui.canvas.box(cell, colors.SELECTED if seat == self.session.course.state.to_act else colors.PANEL)

    def draw_players(self, ui, bar):
        ui.canvas.text(", ".join(map(self.session.player_name, range(3))), bar)

    def draw_tab(self, ui, room):
        self.log.draw(ui, room)

    def place_of(self, agent):
        return self.cells[int(agent[-1])].center if ".seat-" in agent else None

    def on_letter(self, letter):
        (self.session.act if letter.isdigit() else super().on_letter)(letter)


def test_a_person_joins_a_game_of_three_and_sees_its_messages_only_afterwards(display, data, words):
    with open_window(Window, Session(data), (800, 600)) as window:
        user, session = Driver(window), window.session
        user.click("New game", "Green: halving", "You", "Start")
        user.wait(lambda: session.course.awaited == 1)
        user.key("tab")
        assert {"Your turn: Green", "Kept secret"} <= set(words(user))
        user.key("escape")
        while session.course.live:
            user.write("3")
            user.wait(lambda: session.course.awaited is not None or not session.course.live)
        user.click("Seat 1 guesses 3")
        assert session.course.turn.action == "3"
        user.key("home", "right", "tab")
        assert "red.supervisor" in words(user)
