"""Text of any length, in paragraphs, which scrolls if it does not fit."""

import re
from functools import lru_cache

from pygame import FRect

from . import colors, fonts
from .canvas import BODY, LEADING, Canvas
from .scroller import BAR, Scroller
from .widgets import Widgets

_WORD = re.compile(r"\n|[^ \n]{1,200} ?| ")


def line_spans(canvas: Canvas, text: str, width: float, size: float) -> tuple[slice, ...]:
    """Where each line lies in the text. Only the line feeds are in none."""
    return _spans(text, canvas.px(size), canvas.px(width - BAR - 2))


@lru_cache(8)
def _spans(text: str, pixels: int, room: int) -> tuple[slice, ...]:
    def width(start: int, end: int) -> int:
        return fonts.width(text[start:end].replace("\0", " "), pixels, False)

    spans, start, used = [], 0, 0
    for word in _WORD.finditer(text):
        if word[0] == "\n":
            spans.append(slice(start, word.start()))
            start, used = word.end(), 0
            continue
        whole = width(*word.span())
        for first, end in [word.span()] if whole <= room else ((at, at + 1) for at in range(*word.span())):
            if used and used + width(first, end) > room:
                spans.append(slice(start, first))
                start, used = first, 0
            used += width(first, end)
    return (*spans, slice(start, len(text)))


class Prose:
    def __init__(self, size: float = BODY, leading: float = LEADING) -> None:
        self.size, self.row = size, size * leading
        self.scroller = Scroller()
        self._text = ""

    def height(self, canvas: Canvas, text: str, width: float) -> float:
        return len(line_spans(canvas, text, width, self.size)) * self.row

    def draw(self, ui: Widgets, rect: FRect, text: str, color: str = colors.TEXT) -> None:
        """Another text than the last is shown from its beginning."""
        if text != self._text:
            self._text, self.scroller.first = text, 0
        spans = line_spans(ui.canvas, text, rect.width, self.size)
        for index, row in self.scroller.rows(ui, rect, len(spans), self.row):
            row.width += BAR  # Its words were measured one by one.
            ui.canvas.text(text[spans[index]].rstrip(), row, color, self.size)
