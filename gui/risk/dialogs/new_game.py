"""The choices for a new game: how many play, the map and the rules, beside who plays."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from agentchess.risk.map import Map, classic_map, read_map
from agentchess.risk.rules import CHOICES, COLOURS, MOST_ROUNDS, SIDE_COUNTS, Risk

from ...generic.new_game import NewGameDialog, Pick
from ...generic.state.setup import Setup
from ...toolkit.dialogs.dialog import Dialog
from ...toolkit.dialogs.files import OpenDialog
from ...toolkit.exporting import last_folder
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_heading, draw_number
from ...toolkit.paint.rects import columns, cut_top
from ...toolkit.paint.widgets import Widgets
from ..session import DEFAULT_PLAYERS, Session

SUFFIXES = ".txt", ".map"
MEANINGS = {
    "dealt": "at random",
    "picked": "in turn",
    "fixed": "a set is worth 5",
    "rising": "4, 6, 8, 10, 12, 15, 20…",
    "step": "each army moves one step",
    "chain": "through your own countries",
    "single": "one move to a neighbour",
}


class NewGame(NewGameDialog):
    about_person = "A person at this window. Several can take turns."

    def __init__(self, session: Session, show: Callable[[Dialog], object]) -> None:
        super().__init__(session, show)
        game = session.choices.game
        assert isinstance(game, Risk)
        self._rules: dict[str, Any] = {name: getattr(game, name) for name in (*CHOICES, "rounds")}
        self._map = game.map

    def side_names(self) -> Sequence[str]:
        return COLOURS

    def setup(self, players: tuple[str, ...]) -> Setup:
        text = "" if self._map is classic_map() else self._map.text
        return Setup(replace(Risk(len(players), map_text=text), **self._rules), players)

    def take_map(self, world: Map) -> None:
        self._map, self.trouble = world, ""

    def read_map(self, path: Path) -> None:
        self.session.settings.folder = str(path.absolute().parent)
        self.session.background.run(partial(read_map, path), self.take_map, partial(setattr, self, "trouble"))

    def draw_terms(self, ui: Widgets, room: FRect) -> None:
        draw_heading(ui, room, "Players")
        counts = {str(count): count for count in SIDE_COUNTS}
        draw_choice(ui, cut_top(room, CONTROL, 12), counts, len(self.picks), self._seat)
        draw_heading(ui, room, "Map", f"{len(self._map.countries):,} countries")
        is_classic, (classic, own) = self._map is classic_map(), columns(cut_top(room, CONTROL, 12), 2)
        ui.button(
            "The world",
            classic,
            partial(self.take_map, classic_map()),
            style="chosen" if is_classic else "plain",
        )
        ui.button(
            "From a file", own, self._browse_maps, icon="folder", style="plain" if is_classic else "chosen"
        )
        for rule, values in CHOICES.items():
            chosen, choose = self._rules[rule], partial(self._rules.__setitem__, rule)
            draw_heading(ui, room, rule.capitalize(), MEANINGS[chosen])
            draw_choice(
                ui, cut_top(room, CONTROL, 12), {each.capitalize(): each for each in values}, chosen, choose
            )
        rounds, choose = self._rules["rounds"], partial(self._rules.__setitem__, "rounds")
        draw_number(
            ui, cut_top(room, CONTROL), "Rounds until a stalemate", rounds, range(1, MOST_ROUNDS + 1), choose
        )

    def _seat(self, count: int) -> None:
        self.picks = [*self.picks, *map(Pick.of, DEFAULT_PLAYERS[len(self.picks) :])][:count]

    def _browse_maps(self) -> None:
        self.show_over(OpenDialog("Choose a map", last_folder(self.session), SUFFIXES, self.read_map))
