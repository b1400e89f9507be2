"""The choices for a new game."""

import re
from collections.abc import Mapping
from functools import partial
from typing import TypeVar

import chess
from pygame import FRect

from agentchess.chess.minds.book import BUILTIN
from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.minds.lookahead.levels import FULL_STRENGTH, LEVELS
from agentchess.core.plugins.specs import with_options
from agentchess.core.support.errors import AgentChessError

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.minds import descriptions
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_heading, draw_option
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.game import side
from ..state.session import Session
from ..state.setup_form import Color, Pairing, SetupForm, Start

T = TypeVar("T")

ROW = 42
CLOCKS = {"None": "", "1+0": "1+0", "3+2": "3+2", "10+5": "10+5", "30+0": "30+0"}
FIRST_DETAILS = {"lookahead": "level=3", "uci": "stockfish"}
ABOUT_UCI = "Any other chess program that speaks UCI, such as Stockfish."


class NewGameDialog(Dialog):
    title = "New game"
    size = 940, 640

    def __init__(self, session: Session, position: chess.Board, *, from_position: bool) -> None:
        self._session = session
        self._form = form = SetupForm(session.settings.setup, position)
        if from_position:
            form.start, form.color = Start.POSITION, Color(side(position.turn))
        self._trouble = ""
        self._scroller = Scroller()
        own = {engine.name: "A mind of your own." for engine in form.engines.values()}
        self._engines = dict.fromkeys(MINDS.names(), "") | {"uci": ABOUT_UCI}
        self._engines |= {name: words for name, words in own.items() if name not in self._engines}
        session.background.run(partial(descriptions, MINDS), self._engines.update)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        form = self._form
        self._choice(ui, cut_top(room, 34, 10), "pairing", {each.value: each for each in Pairing})
        foot = cut_bottom(room, BUTTON, 10)
        self.draw_buttons(ui, foot, [("Start", self.confirm), ("Cancel", self.cancel)])
        ui.canvas.paragraph(self._trouble, foot, colors.BAD_TEXT, SMALL)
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
        else:
            draw_heading(ui, room, "Opponent")
        self._draw_details(ui, cut_bottom(room, 80 if room.height > 400 else 58, 6))
        self._draw_engines(ui, room)

    def step(self, rows: int) -> None:
        names = list(self._engines)
        self._pick(names[max(0, min(names.index(self._form.engine.name) + rows, len(names) - 1))])

    def confirm(self) -> None:
        try:
            self._session.start(self._form.setup())
            self.closed = True
        except AgentChessError as error:
            self._trouble = str(error)

    def _draw_engines(self, ui: Widgets, room: FRect) -> None:
        names, engine = list(self._engines), self._form.engine
        height = max(ROW, min(54, room.height / len(names)))
        for index, row in self._scroller.rows(ui, room, len(names), height, (names.index(engine.name), None)):
            name = names[index]
            label = "UCI engine" if name == "uci" else name
            draw_option(ui, row, label, self._engines[name], name == engine.name, partial(self._pick, name))

    def _draw_details(self, ui: Widgets, room: FRect) -> None:
        canvas, engine, row = ui.canvas, self._form.engine, cut_top(room, 32, 6)
        if engine.name == "lookahead":
            found = re.search(r"\blevel\s*=\s*(\d{1,2})\b", engine.details)
            chosen = int(found[1]) if found else 0
            canvas.text("Level", cut_left(row, 52), bold=True)
            for number, cell in zip((*LEVELS, 0), columns(row, len(LEVELS) + 1), strict=True):
                style = "chosen" if number == chosen else "plain"
                ui.button(str(number or "Full"), cell, partial(self._set_level, number), style=style)
            level = LEVELS.get(chosen, FULL_STRENGTH)
            rating = f" Rated about {level.rating} among engines." if level.rating else ""
            canvas.paragraph(level.description + rating, room, size=SMALL)
            return
        if engine.name == "uci":
            label, example = "Command", "stockfish"
            help = "Its name or path. Options follow an @, as in stockfish@option.Skill Level=3"
        else:
            label, example = "Options", "key=value,key=value"
            help = "Leave it empty for the defaults. “agentchess minds” lists them."
        canvas.text(label, cut_left(row, 92), bold=True)
        ui.entry(label, row, engine.details, partial(setattr, engine, "details"), example=example)
        canvas.paragraph(help, room, colors.FAINT, SMALL)

    def _draw_terms(self, ui: Widgets, room: FRect) -> None:
        form = self._form
        if form.pairing == Pairing.ENGINE:
            draw_heading(ui, room, "Your colour")
            self._choice(ui, cut_top(room, CONTROL, 10), "color", {each.value: each for each in Color})

        draw_heading(ui, room, "Clock", "minutes + seconds a move")
        self._choice(ui, cut_top(room, CONTROL, 5), "clock", CLOCKS)
        write = partial(setattr, form, "clock")
        ui.entry("Clock", cut_top(room, 32, 10), form.clock, write, example="or another, such as 15+10")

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

    def _pick(self, name: str) -> None:
        engine = self._form.engine
        if name != engine.name:
            engine.name, engine.details, self._trouble = name, FIRST_DETAILS.get(name, ""), ""

    def _set_level(self, level: int) -> None:
        engine = self._form.engine
        engine.details = (
            with_options(engine.player, level=level).partition(":")[2].removesuffix("level=0").strip(",")
        )

    def _write_fen(self, fen: str) -> None:
        self._form.fen, self._form.start = fen, Start.POSITION
