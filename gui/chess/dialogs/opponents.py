"""The part of the new-game dialog in which an engine is chosen."""

import re
from functools import partial

from pygame import FRect

from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.minds.lookahead.levels import FULL_STRENGTH, LEVELS
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST, describe
from agentchess.core.plugins.specs import with_options

from ...toolkit.minds import descriptions
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import LEADING, SMALL
from ...toolkit.paint.forms import draw_choice, draw_heading, draw_option, draw_slider
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.profile import STEP
from ..state.session import Session
from ..state.setup_form import Pairing, SetupForm

ROW = 40
FIRST_DETAILS = {"lookahead": "level=3", "uci": "stockfish"}
ABOUT_UCI = "Any other chess program that speaks UCI, such as Stockfish."
RATINGS = range(LOWEST, HIGHEST + 1, STEP)
ABOUT_GAMES = {
    False: "Hints, takebacks and the coach are yours. Your rating stays as it is.",
    True: "It changes your rating. There are no hints, takebacks or analysis.",
}


class OpponentChoice:
    def __init__(self, session: Session, form: SetupForm) -> None:
        self._form, self._profile = form, session.profile
        self._scroller = Scroller()
        own = {engine.name: "A mind of your own." for engine in form.engines.values()}
        self._engines = dict.fromkeys(MINDS.names(), "") | {"uci": ABOUT_UCI}
        self._engines |= {name: words for name, words in own.items() if name not in self._engines}
        session.background.run(partial(descriptions, MINDS), self._engines.update)

    def draw(self, ui: Widgets, room: FRect) -> None:
        self._draw_person(ui, room)
        draw_heading(ui, room, "Ways of deciding", "how the agents choose a move")
        if not self._form.engine.rating:
            self._draw_details(ui, cut_bottom(room, 58, 4))
        self._draw_engines(ui, room)

    def step(self, rows: int) -> None:
        names, engine = list(self._engines), self._form.engine
        index = (-1 if engine.rating else names.index(engine.name)) + rows
        if index < 0:
            self._set_rating(engine.rating or self._profile.suggestion)
        else:
            self._pick(names[min(index, len(names) - 1)])

    def _draw_person(self, ui: Widgets, room: FRect) -> None:
        form, profile = self._form, self._profile
        chosen, own = form.engine.rating, form.pairing == Pairing.ENGINE
        rating = chosen or profile.suggestion
        if own:
            known = f"your rating is {profile.rating}, so try {profile.suggestion}"
            draw_heading(ui, room, "Opponent", known if profile.games else "a rated game gives you a rating")
        choose = partial(self._set_rating, rating)
        draw_option(ui, cut_top(room, ROW + 2), "Like a person", describe(rating), bool(chosen), choose)
        draw_slider(ui, cut_top(room, 30, 4), "Rating", rating, RATINGS, self._set_rating, lit=bool(chosen))
        if chosen and own:
            row = cut_top(room, 32, 8)
            kinds = {"Casual": False, "Rated": True}
            draw_choice(ui, cut_left(row, 160, 10), kinds, form.rated, partial(setattr, form, "rated"))
            words = ABOUT_GAMES[form.rated]
            lines = len(ui.canvas.wrap(words, row.width, SMALL))
            ui.canvas.paragraph(words, row.inflate(0, lines * SMALL * LEADING - row.height), size=SMALL)

    def _draw_engines(self, ui: Widgets, room: FRect) -> None:
        names, engine = list(self._engines), self._form.engine
        chosen = None if engine.rating else engine.name
        height = max(ROW, min(54, room.height / len(names)))
        place = names.index(chosen) if chosen else 0, None
        for index, row in self._scroller.rows(ui, room, len(names), height, place):
            name = names[index]
            label = "UCI engine" if name == "uci" else name
            draw_option(ui, row, label, self._engines[name], name == chosen, partial(self._pick, name))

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

    def _pick(self, name: str) -> None:
        engine = self._form.engine
        if name != engine.name or engine.rating:
            engine.name, engine.details = name, FIRST_DETAILS.get(name, "")

    def _set_rating(self, rating: int) -> None:
        engine = self._form.engine
        engine.name, engine.details = "lookahead", f"rating={rating}"

    def _set_level(self, level: int) -> None:
        engine = self._form.engine
        engine.details = (
            with_options(engine.player, level=level).partition(":")[2].removesuffix("level=0").strip(",")
        )
