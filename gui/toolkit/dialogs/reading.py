"""Text that is too long for its place on the main screen."""

from collections.abc import Sequence

from pygame import FRect

from ..paint.canvas import BODY
from ..paint.prose import Prose
from ..paint.widgets import Widgets
from .dialog import Dialog

WIDTH = 680


class ReadingDialog(Dialog):
    def __init__(self, title: str, paragraphs: Sequence[str]) -> None:
        self.title = title
        self._text, self._prose = "\n".join(filter(None, paragraphs)), Prose(BODY, 1.6)

    def draw(self, ui: Widgets) -> None:
        self.size = (
            WIDTH,
            80 + min(self._prose.height(ui.canvas, self._text, WIDTH - 44), 22 * self._prose.row),
        )
        super().draw(ui)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        self._prose.draw(ui, room, self._text)

    def step(self, rows: int) -> None:
        self._prose.scroller.first += rows
