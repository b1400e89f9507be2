"""Choosing a file to open, or to save in."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from ...chess.state.saving import Origin
from ...chess.state.sources import SUFFIXES, unpacked
from ..paint import colors
from ..paint.canvas import SMALL
from ..paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ..paint.scroller import Scroller
from ..paint.widgets import Widgets
from .dialog import BUTTON, Dialog

ROW = 28

# Unlike the methods of a Path, these take a name that is too long or forbidden for one that is not there.
is_folder, is_file = os.path.isdir, os.path.isfile


class FileDialog(Dialog):
    size = 700, 580
    verb = ""
    suffixes: tuple[str, ...] = SUFFIXES

    def __init__(self, folder: Path, name: str, take: Callable[[Path], None]) -> None:
        self._take = take
        self._name = name
        self._chosen = -1
        self._places = {"Home": Path.home()}
        self._enter(folder)

    @property
    def path(self) -> Path:
        return self._folder / os.path.expanduser(self._name.strip())  # noqa: PTH111 (it never raises)

    def remark(self) -> str:
        return ""

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas, head = ui.canvas, cut_top(room, 32, 8)
        up = partial(self._enter, self._folder.parent)
        ui.button("Folder above", cut_left(head, 36, 10), up, icon="up", labelled=False)
        for label, place in self._places.items():
            ui.button(label, cut_right(head, canvas.measure(label, 14) + 26, 6), partial(self._enter, place))
        where = str(self._folder)
        while canvas.measure(where, 14) > head.width:
            where = "…" + where[5:]
        canvas.text(where, head, colors.SOFT, 14)

        foot = cut_bottom(room, BUTTON, 10)
        self.draw_buttons(ui, foot, [(self.verb, self.confirm), ("Cancel", self.cancel)])
        canvas.paragraph(
            self._trouble or self.remark(), foot, colors.BAD_TEXT if self._trouble else colors.SOFT, SMALL
        )
        ui.entry(
            "Name", cut_bottom(room, 34, 8), self._name, self._write, example="A name or a path", focused=True
        )

        canvas.box(room, colors.SUNKEN, 6)
        if not self._entries:
            canvas.text(f"No {', '.join(self.suffixes)} files here", room, colors.FAINT, 14, align="center")
        follow = (max(0, self._chosen), self._folder)
        for index, row in self._scroller.rows(ui, room.inflate(-8, -8), len(self._entries), ROW, follow):
            folder, name = self._entries[index]
            if ui.area(name, row, partial(self._click, index)) or index == self._chosen:
                canvas.box(row, colors.SELECTED if index == self._chosen else colors.RAISED, 4)
            icon, ink = ("folder", colors.AMBER) if folder else ("file", colors.SOFT)
            canvas.icon(icon, cut_left(row, 34).center, ink)
            canvas.text(name, row, size=14)

    def step(self, rows: int) -> None:
        if self._entries:
            self._chosen = max(0, min(self._chosen + rows, len(self._entries) - 1))
            self._write(self._entries[self._chosen][1])

    def confirm(self) -> None:
        if is_folder(self.path):
            self._enter(self.path)
            self._name = ""
        elif trouble := self._refusal():
            self._trouble = trouble
        else:
            self.closed = True
            self._take(self.path)

    def _refusal(self) -> str:
        return ""

    def _suits(self, name: str) -> bool:
        return name.lower().endswith(self.suffixes)

    def _write(self, name: str) -> None:
        self._name, self._trouble = name, ""

    def _click(self, index: int) -> None:
        folder, name = self._entries[index]
        if folder:
            self._enter(self._folder / name)
        elif index == self._chosen and name == self._name:
            self.confirm()
        else:
            self._chosen = index
            self._write(name)

    def _enter(self, folder: Path) -> None:
        self._folder = Path(os.path.normpath(folder))
        self._scroller, self._chosen, self._trouble = Scroller(), -1, ""
        self._entries: list[tuple[bool, str]] = []
        try:
            found = [(is_folder(path), path.name) for path in self._folder.iterdir() if path.name[0] != "."]
        except OSError as error:
            self._trouble = f"This folder cannot be read: {error.strerror}"
            return
        wanted = (entry for entry in found if entry[0] or self._suits(entry[1]))
        self._entries = sorted(wanted, key=lambda entry: (not entry[0], entry[1].casefold()))


class OpenDialog(FileDialog):
    title, verb = "Open a game or a trace", "Open"

    def __init__(self, folder: Path, own_games: Path, take: Callable[[Path], None]) -> None:
        super().__init__(folder, "", take)
        if is_folder(own_games):
            self._places["My games"] = own_games

    def remark(self) -> str:
        return "You can also drop a file on the window."

    def _refusal(self) -> str:
        return "" if is_file(self.path) else "There is no such file."

    def _suits(self, name: str) -> bool:
        return super()._suits(unpacked(Path(name)).name)


class SaveDialog(FileDialog):
    title, verb = "Save the game as PGN", "Save"
    suffixes = (".pgn",)

    def __init__(self, path: Path, origin: Origin | None, take: Callable[[Path], None]) -> None:
        super().__init__(path.parent, path.name, take)
        self._origin = origin

    @property
    def path(self) -> Path:
        path = super().path
        return path if path.suffix or is_folder(path) or is_file(path) else Path(f"{path}.pgn")

    def remark(self) -> str:
        if not is_file(self.path):
            return "A new file is made."
        if self._origin and self._origin.path == self.path.resolve():
            return f"Game {self._origin.number} of this file is brought up to date. The others stay."
        return "The game is added to this file. Its other games stay as they are."
