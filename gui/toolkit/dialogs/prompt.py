"""A question with a few answers."""

from functools import partial

from pygame import FRect

from ..paint.canvas import BODY, LEADING
from ..paint.rects import cut_bottom
from ..paint.widgets import Widgets
from ..session import Prompt
from .dialog import BUTTON, Dialog

WIDTH = 500


class PromptDialog(Dialog):
    def __init__(self, prompt: Prompt) -> None:
        self.title, self._text, self._answers, self._dismiss = prompt

    def draw(self, ui: Widgets) -> None:
        self.size = WIDTH, 132 + BODY * LEADING * min(12, len(ui.canvas.wrap(self._text, WIDTH - 44)))
        super().draw(ui)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        answers = [(label, partial(self._answer, index)) for index, (label, _) in enumerate(self._answers)]
        self.draw_buttons(ui, cut_bottom(room, BUTTON, 12), answers)
        ui.canvas.paragraph(self._text, room)

    def confirm(self) -> None:
        self._answer(0)

    def cancel(self) -> None:
        self.closed = True
        (self._dismiss or self._answers[-1][1])()

    def _answer(self, index: int) -> None:
        self.closed = True
        self._answers[index][1]()
