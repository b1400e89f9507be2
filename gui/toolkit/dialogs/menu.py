"""A short list of things to do, which opens under the pointer."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from ..paint import colors
from ..paint.canvas import SMALL, Point
from ..paint.rects import cut_top
from ..paint.widgets import Action, Widgets
from .dialog import Dialog

ROW = 32
Item = tuple[str, str, Action]
"""Its label, its key, and what it does."""


class Menu(Dialog):
    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        self._chosen = 0
        self._place: Point | None = None

    def draw(self, ui: Widgets) -> None:
        canvas = ui.canvas
        # A key may have opened it, with the pointer outside the window.
        x, y = self._place = self._place or (ui.pointer if ui.pointer[0] >= 0 else (canvas.rect.centerx, 30))
        width = max(canvas.measure(f"{label}   {key}") for label, key, _ in self._items) + 56
        card = FRect(x - 50, y + 18, width, ROW * len(self._items) + 12).clamp(canvas.rect.inflate(-12, -12))
        ui.area("Close", canvas.rect, self.cancel)
        canvas.box(card.inflate(2, 2), colors.DISABLED, 9)
        canvas.box(card, colors.PANEL, 8)
        room = card.inflate(-12, -12)
        for index, (label, key, _) in enumerate(self._items):
            row = cut_top(room, ROW)
            if ui.area(label, row, partial(self._choose, index)):
                self._chosen = index
            if index == self._chosen:
                canvas.box(row, colors.SELECTED, 5)
            canvas.text(label, row.inflate(-20, 0))
            canvas.text(key, row.inflate(-20, 0), colors.SOFT, SMALL, align="right")

    def step(self, rows: int) -> None:
        self._chosen = (self._chosen + rows) % len(self._items)

    def confirm(self) -> None:
        self._choose(self._chosen)

    def _choose(self, index: int) -> None:
        self.closed = True
        self._items[index][2]()
