"""Drawing a map."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from pygame import FRect

from agentchess.ctf.maps.files import write_map
from agentchess.ctf.maps.making import random_map
from agentchess.ctf.maps.map import MAX_SIZE, MIN_SIZE, Map

from ...generic.state.setup import new_seed
from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.exporting import write_dialog
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.forms import CONTROL, draw_choice, draw_number
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..draft import NAME
from ..session import Session
from ..views.terrain import Grid, draw_map

SUFFIXES = (".txt",)
HELP = "Click or drag to draw obstacles. Begin on an obstacle to rub them out. The bases’ columns stay free."


@lru_cache(1)
def objection(board: Map) -> str:
    """The rules allow such a map, but it is seldom meant."""
    shut_in = " and ".join(side.capitalize() for side in board.shut_in(2))
    return f"{shut_in} cannot reach the other flag." if shut_in else ""


class MapEditor(Dialog):
    title = "Draw a map"
    size = 900, 680
    interruptible = True
    grid: Grid

    def __init__(
        self, session: Session, show: Callable[[Dialog], object], board: Map, use: Callable[[Map], object]
    ) -> None:
        self._session, self._show, self._use = session, show, use
        self.draft = session.draw_from(board)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        board = self.draft.board
        self._draw_tools(ui, cut_right(room, 250, 18))
        self.grid = grid = Grid(ui.canvas, room, board.size)
        draw_map(ui.canvas, grid, board)
        if ui.draggable("Map", grid.rect, self._press, self._drag):
            cell = grid.nearest(ui.pointer)
            ui.canvas.frame(
                grid.square(cell), colors.ACCENT if 0 < cell[0] < board.size - 1 else colors.GREY, 2
            )

    def take_map(self, board: Map) -> None:
        self.draft.begin_with(board)

    def confirm(self) -> None:
        self.closed = True
        self._use(self.draft.board)

    def _draw_tools(self, ui: Widgets, room: FRect) -> None:
        canvas, draft, size = ui.canvas, self.draft, self.draft.board.size
        self.draw_buttons(
            ui, cut_bottom(room, BUTTON, 10), [("Play on it", self.confirm), ("Save", self._save)]
        )
        cut_top(room, canvas.paragraph(HELP, room, size=14), 16)
        draw_number(ui, cut_top(room, CONTROL, 8), "Width", size, range(MIN_SIZE, MAX_SIZE + 1), draft.resize)
        row = cut_top(room, CONTROL, 16)
        draw_choice(
            ui,
            cut_right(row, 102),
            {"No": False, "Yes": True},
            draft.mirror,
            partial(setattr, draft, "mirror"),
        )
        canvas.text("Mirror each stroke", row, size=14)
        clear, scatter, undo = columns(cut_top(room, CONTROL, 16), 3)
        ui.button("Clear", clear, lambda: draft.replace(Map.of(NAME, size, ())))
        ui.button(
            "Random", scatter, lambda: draft.replace(random_map(size, new_seed(), mirrored=draft.mirror))
        )
        ui.button("Undo", undo, draft.undo, enabled=draft.can_undo)

        words = objection(draft.board)
        icon, ink = ("warning", colors.BAD_TEXT) if words else ("tick", colors.GOOD_TEXT)
        canvas.icon(icon, (cut_left(room, 20, 6).centerx, room.top + 9), ink)
        canvas.paragraph(words or "Each team can reach the other’s flag.", room, ink, SMALL)

    def _press(self, point: Point) -> None:
        self.draft.press(self.grid.nearest(point))

    def _drag(self, point: Point) -> None:
        self.draft.drag(self.grid.nearest(point))

    def _save(self) -> None:
        board = self.draft.board

        def done(path: Path) -> None:
            self.draft.saved_as(path.stem, board)
            self._session.tell(f"Saved as {path.name}.")

        dialog = write_dialog(
            self._session, "Save the map", "map", SUFFIXES, lambda path: write_map(path, board), done
        )
        dialog.parent = self
        self._show(dialog)
