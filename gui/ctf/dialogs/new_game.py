"""The choices for a new game: the map and the rules, beside the teams."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from pygame import FRect

from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.choice import RANDOM
from agentchess.ctf.maps.files import read_map
from agentchess.ctf.maps.making import BUILT_IN, random_map
from agentchess.ctf.maps.map import MAX_SIZE, MIN_SIZE, Map

from ...generic.new_game import NewGameDialog
from ...generic.state.setup import Setup, new_seed
from ...toolkit.dialogs.dialog import Dialog
from ...toolkit.dialogs.files import OpenDialog
from ...toolkit.exporting import last_folder
from ...toolkit.paint import colors
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_heading, draw_number
from ...toolkit.paint.rects import columns, cut_bottom, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..session import Session
from ..views.terrain import Grid, draw_map
from .editor import SUFFIXES, MapEditor, objection

OWN = "your own"
MOST_CAPTURES = 99


class NewGame(NewGameDialog):
    session: Session
    about_person = "You steer each agent of the team by keyboard."
    terms_width = 320

    def __init__(self, session: Session, show: Callable[[Dialog], object], board: Map | None = None) -> None:
        super().__init__(session, show)
        assert isinstance(session.choices.game, CaptureTheFlag)
        self._game = session.choices.game
        last = Map(*session.choices.opening)
        self._maps = BUILT_IN | {kind: self._random(kind, last.size) for kind in RANDOM}
        self.take_map(board or last)

    @property
    def board(self) -> Map:
        return self._maps[self._chosen]

    def take_map(self, board: Map) -> None:
        kind = board.name.partition(":")[0]
        is_known = BUILT_IN.get(kind) == board or (kind in RANDOM and ":" in board.name)
        self._chosen, self.trouble = kind if is_known else OWN, objection(board)
        self._maps[self._chosen] = board

    def setup(self, players: tuple[str, ...]) -> Setup:
        return Setup(self._game, players, self.board)

    def draw_terms(self, ui: Widgets, room: FRect) -> None:
        game, size = self._game, self.board.size
        draw_heading(
            ui, room, "Map", f"{size} × {size}" + " · click it for another" * (self._chosen in RANDOM)
        )
        tall = min(98, (room.height - 226) / 2)
        cells = [cell for _ in range(2) for cell in columns(cut_top(room, tall, 4), 4)]
        for name, cell in zip(self._maps, cells, strict=False):
            self._draw_map(ui, cell, name)
        browse, draw = columns(cut_top(room, CONTROL, 6), 2)
        ui.button("From a file", browse, self._browse_maps, icon="folder")
        ui.button("Draw one", draw, self._draw_one, icon="pencil")
        width = self._maps[self._chosen if self._chosen in RANDOM else RANDOM[0]].size
        row = cut_top(room, CONTROL, 10)
        draw_number(ui, row, "Width of a random map", width, range(MIN_SIZE, MAX_SIZE + 1), self._resize)

        draw_heading(ui, room, "Rules")
        sizes = range(1, max(size, game.team_size) + 1)
        draw_number(
            ui,
            cut_top(room, CONTROL, 6),
            "Agents a team",
            game.team_size,
            sizes,
            partial(self._set, "team_size"),
        )
        scores = range(1, max(MOST_CAPTURES, game.score) + 1)
        draw_number(
            ui, cut_top(room, CONTROL, 6), "Captures to win", game.score, scores, partial(self._set, "score")
        )
        row = cut_top(room, CONTROL)
        draw_choice(
            ui, cut_right(row, 102), {"No": False, "Yes": True}, game.talk, partial(self._set, "talk")
        )
        ui.canvas.text("Teammates may talk", row, size=14)

    def _draw_map(self, ui: Widgets, cell: FRect, name: str) -> None:
        chosen, board = name == self._chosen, self._maps[name]
        ui.row(f"Map {name}", cell, partial(self._choose, name), chosen)
        if chosen:
            ui.canvas.frame(cell, colors.ACCENT_TEXT, 2, 4)
        cell.inflate_ip(-10, -8)
        label = board.name if name == OWN else name
        ui.canvas.text(label, cut_bottom(cell, 16, 2).inflate(8, 0), size=12, bold=chosen, align="center")
        draw_map(ui.canvas, Grid(ui.canvas, cell, board.size), board)

    def _set(self, rule: str, value: Any) -> None:
        self._game, self.trouble = replace(self._game, **{rule: value}), ""

    def _choose(self, name: str) -> None:
        if name in RANDOM and name == self._chosen:
            self._maps[name] = self._random(name, self.board.size)
        self._chosen, self.trouble = name, ""

    def _resize(self, size: int) -> None:
        self._maps |= {kind: self._random(kind, size) for kind in RANDOM}
        self._chosen, self.trouble = self._chosen if self._chosen in RANDOM else RANDOM[0], ""

    def _random(self, kind: str, size: int) -> Map:
        return random_map(size, new_seed(), mirrored=kind == "mirrored")

    def _browse_maps(self) -> None:
        def take(path: Path) -> None:
            self.session.settings.folder = str(path.absolute().parent)
            self.session.background.run(
                partial(read_map, path), self.take_map, partial(setattr, self, "trouble")
            )

        self.show_over(OpenDialog("Choose a map", last_folder(self.session), SUFFIXES, take))

    def _draw_one(self) -> None:
        self.show_over(MapEditor(self.session, self.show, self.board, self.take_map))
