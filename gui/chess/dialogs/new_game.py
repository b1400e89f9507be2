"""The choices for a new game."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

import chess
from pygame import FRect

from agentchess.chess.minds.book import BUILTIN
from agentchess.core.support.errors import AgentChessError

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_heading
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.game import side
from ..state.session import Session
from ..state.setup_form import Color, Pairing, SetupForm, Start
from .opponents import OpponentChoice

T = TypeVar("T")

CLOCKS = {"None": "", "1+0": "1+0", "3+2": "3+2", "10+5": "10+5", "30+0": "30+0"}
ABOUT_RATED = (
    "A rated game starts from the standard position, and counts from your first move. "
    "Your rating has a question mark for about your first ten games."
)


class NewGameDialog(Dialog):
    title = "New game"
    size = 940, 690

    def __init__(
        self, session: Session, position: chess.Board, *, from_position: bool, opening: str = ""
    ) -> None:
        self._session = session
        self._form = form = SetupForm(session.settings.setup, position, opening)
        if from_position:
            form.start, form.color, form.rated = Start.POSITION, Color(side(position.turn)), False
        self._trouble = self._refused = ""
        """What is wrong, and with which choices."""
        self._opponents = OpponentChoice(session, form)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        form = self._form
        self._choice(ui, cut_top(room, 34, 10), "pairing", {each.value: each for each in Pairing})
        foot = cut_bottom(room, BUTTON, 10)
        self.draw_buttons(ui, foot, [("Start", self.confirm), ("Cancel", self.cancel)])
        if self._trouble and self._refused == repr(vars(form)):
            ui.canvas.paragraph(self._trouble, foot, colors.BAD_TEXT, SMALL)
        elif form.pairing == Pairing.ENGINE:
            self._draw_names(ui, foot.inflate(0, -4))
        self._draw_terms(ui, cut_right(room, 270, 22))
        if form.pairing == Pairing.PEOPLE:
            words = (
                "Take turns at this board. The agents still say what they would have played in your place; "
                "V hides them."
            )
            ui.canvas.paragraph(words, room.move(0, 4))
            return
        if form.pairing == Pairing.ENGINES:
            engines = {f"{side(color)}: {form.engines[color].name}": color for color in chess.COLORS}
            self._choice(ui, cut_top(room, CONTROL, 6), "editing", engines)
        self._opponents.draw(ui, room)

    def step(self, rows: int) -> None:
        self._opponents.step(rows)

    def confirm(self) -> None:
        try:
            self._session.start(self._form.setup())
            self.closed = True
        except AgentChessError as error:
            self._trouble, self._refused = str(error), repr(vars(self._form))

    def _draw_names(self, ui: Widgets, row: FRect) -> None:
        settings = self._session.settings
        ui.canvas.text("Your name", cut_left(row, 94), bold=True)
        write = partial(setattr, settings, "name")
        ui.entry("Your name", cut_left(row, 170, 8), settings.name, write, example="for your games")
        write, example = partial(setattr, settings, "other_names"), "others, such as on Lichess"
        ui.entry("Other names", cut_left(row, 210), settings.other_names, write, example=example)

    def _draw_terms(self, ui: Widgets, room: FRect) -> None:
        form = self._form
        if form.pairing == Pairing.ENGINE:
            draw_heading(ui, room, "Your colour")
            self._choice(ui, cut_top(room, CONTROL, 10), "color", {each.value: each for each in Color})

        draw_heading(ui, room, "Clock", "minutes + seconds a move")
        self._choice(ui, cut_top(room, CONTROL, 5), "clock", CLOCKS)
        write = partial(setattr, form, "clock")
        ui.entry("Clock", cut_top(room, 32, 10), form.clock, write, example="or another, such as 15+10")

        if form.is_rated:
            ui.canvas.paragraph(ABOUT_RATED, room.move(0, 6), size=SMALL)
            return
        if form.pairing != Pairing.PEOPLE:
            draw_heading(ui, room, "Opening book", "for the engine")
            self._choice(ui, cut_top(room, CONTROL, 5), "book", {"No book": "", "Built in": BUILTIN})
            write = partial(setattr, form, "book")
            ui.entry(
                "Book", cut_top(room, 32, 10), form.book_file, write, example="or a Polyglot file’s path"
            )

        draw_heading(ui, room, "Start from")
        self._choice(ui, cut_top(room, CONTROL, 5), "start", {each.value: each for each in Start})
        fen = form.fen if form.start == Start.POSITION else ""
        ui.entry("FEN", cut_top(room, 32), fen, self._write_fen, example="or paste a FEN")

    def _choice(self, ui: Widgets, row: FRect, field: str, choices: Mapping[str, T]) -> None:
        draw_choice(ui, row, choices, getattr(self._form, field), partial(setattr, self._form, field))

    def _write_fen(self, fen: str) -> None:
        self._form.fen, self._form.start = fen, Start.POSITION
