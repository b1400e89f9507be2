"""The choices for a new game: the level and the rules, beside the players."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import FRect

from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.belief.levels import LEVELS

from ..generic.new_game import NewGameDialog, Pick
from ..generic.state.setup import Setup
from ..toolkit.dialogs.dialog import Dialog
from ..toolkit.paint.canvas import SMALL
from ..toolkit.paint.forms import CONTROL, draw_choice, draw_heading
from ..toolkit.paint.rects import cut_top
from ..toolkit.paint.widgets import Widgets
from .players import at_level, level_of
from .session import Session


class NewGame(NewGameDialog):
    about_person = "A person at this window. Two people take turns to look."
    terms_width = 260
    size = 900, 560

    def __init__(self, session: Session, show: Callable[[Dialog], object]) -> None:
        super().__init__(session, show)
        assert isinstance(session.choices.game, Stratego)
        self._game = session.choices.game
        if len(session.choices.people) == 1:
            self._side = 1 - min(session.choices.people)

    def setup(self, players: tuple[str, ...]) -> Setup:
        return Setup(self._game, players)

    def draw_terms(self, ui: Widgets, room: FRect) -> None:
        game = self._game
        ui.button("Swap sides", cut_top(room, 34, 14), self._swap, icon="flip", tip="Red moves first")
        draw_heading(ui, room, "Two-square rule")
        choose = partial(self._set, "two_square")
        draw_choice(ui, cut_top(room, CONTROL, 4), {"On": True, "Off": False}, game.two_square, choose)
        words = "A piece may go between two squares only three times in a row."
        cut_top(room, ui.canvas.paragraph(words, room, size=SMALL), 12)
        draw_heading(ui, room, "A draw at turn")
        limits = {f"{turns:,}" if turns else "Never": turns for turns in (300, game.max_turns, 1000, 0)}
        draw_choice(ui, cut_top(room, CONTROL, 14), limits, game.max_turns, partial(self._set, "max_turns"))
        for side, pick in enumerate(self.picks):
            if level := level_of(pick.player):
                draw_heading(ui, room, f"{self.side_names()[side].capitalize()}’s level", "1 is for a child")
                levels = {str(each): each for each in LEVELS}
                draw_choice(ui, cut_top(room, CONTROL, 12), levels, level, partial(self._set_level, side))

    def _set(self, rule: str, value: Any) -> None:
        self._game = replace(self._game, **{rule: value})

    def _set_level(self, side: int, level: int) -> None:
        self.picks[side] = Pick.of(at_level(self.picks[side].player, level))

    def _swap(self) -> None:
        self.picks.reverse()
        self._side = 1 - self._side
