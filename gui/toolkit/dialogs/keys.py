"""The keys, and what the mouse does."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from ..paint import colors
from ..paint.blocks import draw_key
from ..paint.canvas import SMALL
from ..paint.rects import columns, cut_bottom, cut_left, cut_top
from ..paint.widgets import Widgets
from .dialog import Dialog

Sections = Mapping[str, Sequence[tuple[str, str]]]
"""Under each heading, keys with their meanings."""


class KeysDialog(Dialog):
    title = "Keys"

    def __init__(self, pages: Sequence[Sections], credit: str = "") -> None:
        """The pages stand side by side."""
        self._pages, self._credit = pages, credit
        self._rows = max(sum(len(keys) + 1.4 for keys in page.values()) for page in pages)
        self.size = 820, min(690, 90 + 28 * self._rows)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        canvas.text(self._credit, cut_bottom(room, 20), colors.FAINT, SMALL)
        step = min(28, room.height / self._rows)
        for sections, column in zip(self._pages, columns(room, len(self._pages), 20), strict=True):
            for heading, keys in sections.items():
                canvas.text(heading, cut_top(column, step), colors.ACCENT_TEXT, bold=True)
                for names, meaning in keys:
                    row = cut_top(column, step - 3, 3)
                    caps = cut_left(row, 122)
                    for name in names.split():
                        draw_key(canvas, caps, name)
                    canvas.text(meaning, row, colors.SOFT, 14)
                cut_top(column, 0.4 * step)
