"""Text that is too long for its place on the main screen."""

from collections.abc import Sequence

from pygame import FRect

from ..paint.canvas import BODY, LEADING
from ..paint.fonts import LONGEST
from ..paint.scroller import Scroller
from ..paint.widgets import Widgets
from .dialog import Dialog

WIDTH = 680
ROW = BODY * LEADING + 3


class ReadingDialog(Dialog):
    def __init__(self, title: str, paragraphs: Sequence[str]) -> None:
        self.title = title
        self._pieces = [text[at : at + LONGEST] for text in paragraphs for at in range(0, len(text), LONGEST)]
        self._scroller = Scroller()

    def draw(self, ui: Widgets) -> None:
        self._lines = [line for text in self._pieces[:100] for line in ui.canvas.wrap(text, WIDTH - 60)]
        self.size = WIDTH, 80 + ROW * min(len(self._lines), 22)
        super().draw(ui)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        for index, row in self._scroller.rows(ui, room, len(self._lines), ROW):
            ui.canvas.text(self._lines[index], row)

    def step(self, rows: int) -> None:
        self._scroller.first += rows
