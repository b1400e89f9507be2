"""Finding an opening, to play it or to look into it."""

from functools import partial
from pathlib import Path

import chess
import chess.pgn
from pygame import FRect

from agentchess.core.traces.words import counted
from agentchess.library.openings import Catalogue, Opening, add_lists, catalogue

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.dialogs.files import OpenDialog
from ...toolkit.exporting import last_folder
from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_link, draw_words
from ...toolkit.paint.canvas import SMALL, Canvas
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..dialogs.new_game import NewGameDialog
from ..state.game import LoadedGame
from ..state.tabs import Tab
from ..views import palette
from ..views.grid import Grid
from ..views.pieces import draw_piece
from .parts import ROW, draw_row


class OpeningsDialog(Dialog):
    title = "Openings"
    size = 980, 660

    def __init__(self, commands: Commands) -> None:
        self._commands, self._session = commands, commands.session
        self._scroller = Scroller()
        self._catalogue: Catalogue | None = None
        self._query, self._chosen = "", 0
        self._found: list[Opening] = []
        folder = self._session.store.folder
        self._session.background.run(partial(catalogue, folder), self._take, self._session.complain)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        example = "A name, a code or moves, such as Najdorf, B90 or e4 c5"
        ui.entry("Search", cut_top(room, 34, 10), self._query, self._search, example=example, focused=True)
        foot = cut_bottom(room, BUTTON, 10)
        answers = [("Analyse", self.confirm), ("Play from here", self._play)] if self._found else []
        self.draw_buttons(ui, foot, answers or [("Close", self.cancel)])
        if not self._catalogue:
            return
        count = counted(len(self._catalogue), "opening")
        count = f"{len(self._found):,} of {count}" if self._query.strip() else count
        cut_left(foot, canvas.text(count, foot, colors.SOFT, 14), 8)
        label = "Add Lichess’s names…"
        draw_link(ui, cut_left(foot, canvas.measure(label, SMALL) + 12), label, self._browse)
        if not self._found:
            advice = "Try fewer words, the beginning of a name, a code such as C50, or the first moves."
            draw_words(ui, room.inflate(-8, -8), "No opening matches", advice)
            return

        self._draw_chosen(ui, cut_right(room, min(320, room.width * 0.38, room.height - 130), 14))
        for index, row in self._scroller.rows(ui, room, len(self._found), ROW, (self._chosen, self._query)):
            opening = self._found[index]
            draw_row(ui, opening.name, row, partial(self._click, index), index, index == self._chosen)
            canvas.text(opening.code, cut_left(row, 50), colors.SOFT, SMALL, align="center")
            canvas.text(opening.name, row, size=14)

    def step(self, rows: int) -> None:
        self._chosen = max(0, min(self._chosen + rows, len(self._found) - 1))

    def confirm(self) -> None:
        if self._found:
            opening, self.closed = self._found[self._chosen], True
            record = chess.pgn.Game.from_board(opening.board())
            record.headers.update(Event=opening.name, ECO=opening.code, Opening=opening.name, Result="*")
            self._commands.import_export.take(partial(LoadedGame, record), len(opening.sans), Tab.EXPLORER)

    def _draw_chosen(self, ui: Widgets, room: FRect) -> None:
        canvas, opening = ui.canvas, self._found[self._chosen]
        side = int(room.width * canvas.scale / 8) * 8 / canvas.scale
        _draw_board(canvas, Grid(cut_left(cut_top(room, side, 8), side), False), opening.board())
        cut_top(room, canvas.paragraph(opening.name, room, colors.TEXT, 14, bold=True), 4)
        canvas.paragraph(opening.line.replace(". ", ".\N{NO-BREAK SPACE}"), room, size=14)

    def _take(self, found: Catalogue) -> None:
        self._catalogue = found
        self._search(self._query)

    def _search(self, query: str) -> None:
        self._query, self._chosen = query, 0
        self._found = self._catalogue.search(query) if self._catalogue else []

    def _click(self, index: int) -> None:
        if index == self._chosen:
            self.confirm()
        self._chosen = index

    def _play(self) -> None:
        opening, self.closed = self._found[self._chosen], True
        sans = " ".join(opening.sans)
        self._commands.show(NewGameDialog(self._session, opening.board(), from_position=True, opening=sans))

    def _browse(self) -> None:
        title = "Choose a.tsv of lichess-org/chess-openings"
        dialog = OpenDialog(title, last_folder(self._session), (".tsv",), self._add)
        dialog.parent = self
        self._commands.show(dialog)

    def _add(self, path: Path) -> None:
        session, folder = self._session, self._session.store.folder

        def add() -> tuple[int, Catalogue]:
            # The list comes as five files, and one of them stands for all.
            parts = [path.with_name(f"{letter}.tsv") for letter in "abcde"]
            paths = [part for part in parts if part.is_file()] if path in parts else [path]
            return add_lists(folder, paths), catalogue(folder)

        def added(result: tuple[int, Catalogue]) -> None:
            session.tell(f"Added {counted(result[0], 'name')}.")
            self._take(result[1])

        session.background.run(add, added, session.complain, must_finish=True)


def _draw_board(canvas: Canvas, grid: Grid, board: chess.Board) -> None:
    last = board.peek()
    for square in chess.SQUARES:
        is_light = chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES
        canvas.box(grid.square(square), palette.LIGHT_SQUARE if is_light else palette.DARK_SQUARE)
        if square in (last.from_square, last.to_square):
            canvas.box(grid.square(square), palette.LAST_MOVE)
        if piece := board.piece_at(square):
            draw_piece(canvas, piece.symbol(), grid.center(square), grid.side)
