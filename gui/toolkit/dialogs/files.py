"""Choosing a file to open, or to save in."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from ..paint import colors
from ..paint.canvas import SMALL
from ..paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ..paint.scroller import Scroller
from ..paint.widgets import Widgets
from ..paths import is_file, is_folder, unpacked
from .dialog import BUTTON, Dialog

ROW = 28


class FileDialog(Dialog):
    size = 700, 580
    verb = ""

    def __init__(
        self, title: str, folder: Path, suffixes: tuple[str, ...], take: Callable[[Path], None]
    ) -> None:
        self.title, self.suffixes = title, suffixes
        self._take = take
        self._name = ""
        self._chosen = -1
        self.places = {"Home": Path.home()}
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
        for label, place in self.places.items():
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
            ui.row(name, row, partial(self._click, index), index == self._chosen)
            icon, ink = ("folder", colors.AMBER_TEXT) if folder else ("file", colors.SOFT)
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
    verb = "Open"

    def remark(self) -> str:
        return "You can also drop a file on the window."

    def _refusal(self) -> str:
        return "" if is_file(self.path) else "There is no such file."

    def _suits(self, name: str) -> bool:
        return super()._suits(unpacked(Path(name)).name)


class SaveDialog(FileDialog):
    verb = "Save"

    def __init__(
        self,
        title: str,
        path: Path,
        suffixes: tuple[str, ...],
        take: Callable[[Path], None],
        outcome: Callable[[Path], str],
    ) -> None:
        """`outcome` says what saving would do to a file that is there."""
        super().__init__(title, path.parent, suffixes, take)
        self._name, self._outcome = path.name, outcome

    @property
    def path(self) -> Path:
        path = super().path
        return path if path.suffix or is_folder(path) or is_file(path) else Path(f"{path}{self.suffixes[0]}")

    def remark(self) -> str:
        if is_file(self.path):
            return self._outcome(self.path)
        endings = f" Its ending chooses the format: {', '.join(self.suffixes)}" * (len(self.suffixes) > 1)
        return f"A new file is made.{endings}"
