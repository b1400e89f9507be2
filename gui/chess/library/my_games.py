"""The player's games, by opponent, result, opening, date and accuracy."""

from functools import partial
from pathlib import Path

from pygame import FRect

from agentchess.core.traces.words import counted
from agentchess.library.games import OwnGame, matching, ordered, own_games
from agentchess.library.index import Index

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_top
from ...toolkit.paint.scroller import BAR, Scroller
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.game import stamp
from .exploring import opened
from .indexed import Indexed
from .parts import ROW, draw_row, draw_side, ready

WIDTHS = {"Result": 84, "Moves": 62, "Date": 128, "Accuracy": 80}
INKS = {"Won": colors.GOOD_TEXT, "Lost": colors.BAD_TEXT, "Unfinished": colors.AMBER_TEXT}


class MyGamesDialog(Dialog):
    title = "My games"
    size = 1040, 680

    def __init__(self, commands: Commands, query: str = "") -> None:
        self._commands, session = commands, commands.session
        folder = session.store.folder
        read = partial(_searchable_games, folder)
        self._indexed = Indexed(session.background, Index(folder), read)
        self._scroller = Scroller()
        self._games: list[OwnGame] | None = None
        self._found: list[OwnGame] = []
        self._query, self._chosen = query, 0
        self._column, self._descending = "Date", True

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        example = "Search by opponent, opening, date, result or colour, such as: lost black sicilian"
        ui.entry("Search", cut_top(room, 34, 8), self._query, self._search, example=example, focused=True)
        foot = cut_bottom(room, BUTTON, 10)
        self.draw_buttons(ui, foot, [("Open", self.confirm)] * bool(self._found) + [("Close", self.cancel)])
        if (games := ready(ui, room, self._indexed)) is None:
            return
        if games is not self._games:
            self._games = games
            self._list()
        count = counted(len(games), "game")
        count = f"{len(self._found):,} of {count}" if self._query else count
        cut_left(foot, canvas.text(count, foot, colors.SOFT, 14), 16)
        canvas.paragraph(self._indexed.left_out, foot, colors.AMBER_TEXT, SMALL)
        if not games:
            kept = "Every game that you play here is kept, from its first move."
            others = f"To list others too, put their PGN file in {self._commands.session.store.games}"
            draw_words(ui, room.inflate(-8, -16), "No games yet", kept, others)
            return

        head = cut_top(room, 26, 2)
        self._draw_head(ui, head)
        follow = self._chosen, (self._query, self._column, self._descending)
        for index, row in self._scroller.rows(ui, room, len(self._found), ROW, follow):
            draw_row(ui, f"Game {index + 1}", row, partial(self._open, index), index, index == self._chosen)
            self._draw_game(ui, _cells(FRect(row.topleft, (head.width, ROW))), self._found[index])

    def step(self, rows: int) -> None:
        self._chosen = max(0, min(self._chosen + rows, len(self._found) - 1))

    def confirm(self) -> None:
        if self._found:
            self._open(self._chosen)

    def _draw_head(self, ui: Widgets, head: FRect) -> None:
        ui.canvas.rule(head.left, head.right, head.bottom)
        for column, cell in _cells(head).items():
            pointed = ui.area(column, cell, partial(self._sort, column))
            ink = colors.TEXT if pointed or column == self._column else colors.FAINT
            width = ui.canvas.text(column, cell, ink, SMALL)
            if column == self._column:
                ui.canvas.icon(
                    "below" if self._descending else "up", (cell.left + width + 9, cell.centery), ink, 13
                )

    def _draw_game(self, ui: Widgets, cells: dict[str, FRect], game: OwnGame) -> None:
        canvas = ui.canvas
        if game.side is not None:
            draw_side(canvas, (cells["Opponent"].left - 16, cells["Opponent"].centery), game.side)
        canvas.text(game.opponent, cells["Opponent"], size=14)
        canvas.text(game.outcome, cells["Result"], INKS.get(game.outcome, colors.SOFT), 14)
        canvas.text(str(game.opening or ""), cells["Opening"], colors.SOFT, SMALL)
        canvas.text(str((game.plies + 1) // 2), cells["Moves"], colors.SOFT, SMALL)
        canvas.text(game.date, cells["Date"], colors.SOFT, SMALL)
        canvas.text("" if game.accuracy is None else f"{game.accuracy:.0f}%", cells["Accuracy"], size=14)

    def _search(self, query: str) -> None:
        self._query, self._chosen = query, 0
        self._list()

    def _sort(self, column: str) -> None:
        is_words = column in ("Opponent", "Opening")
        self._descending = not self._descending if column == self._column else not is_words
        self._column, self._chosen = column, 0
        self._list()

    def _list(self) -> None:
        self._found = ordered(matching(self._games or [], self._query), self._column, self._descending)
        self.step(0)

    def _open(self, index: int) -> None:
        self.closed, self.parent = True, None
        open_own(self._commands, self._found[index])


def open_own(commands: Commands, game: OwnGame) -> None:
    session, path = commands.session, Path(game.path)
    if path.stem in (stamp(session.game.began), session.game.analysis):
        session.tell("That game is on the board.")
    else:
        commands.import_export.take(partial(opened, Index(session.store.folder), path, game.number))


def _searchable_games(folder: Path) -> list[OwnGame]:
    games = own_games(folder)
    matching(games, "any")  # Their words are then worked out here, and not at the first key.
    return games


def _cells(row: FRect) -> dict[str, FRect]:
    row = FRect(row.left + 32, row.top, row.width - 32 - BAR, row.height)
    rest = row.width - sum(WIDTHS.values())
    widths = WIDTHS | {"Opponent": rest * 0.4, "Opening": rest * 0.6}
    columns = "Opponent", "Result", "Opening", "Moves", "Date", "Accuracy"
    return {column: cut_left(row, widths[column] - 8, 8) for column in columns}
