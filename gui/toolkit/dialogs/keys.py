"""The keys, and what the mouse does."""

from collections.abc import Mapping, Sequence

from pygame import FRect

from ..paint import colors
from ..paint.canvas import SMALL
from ..paint.rects import columns, cut_bottom, cut_left, cut_top
from ..paint.widgets import Widgets
from .dialog import Dialog

Sections = Mapping[str, Sequence[tuple[str, str]]]
"""Under each heading, keys with their meanings."""


class KeysDialog(Dialog):
    title = "Keys"
    size = 820, 598

    def __init__(self, pages: Sequence[Sections], credit: str = "") -> None:
        """The pages stand side by side."""
        self._pages, self._credit = pages, credit

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        canvas.text(self._credit, cut_bottom(room, 20), colors.FAINT, SMALL)
        for sections, column in zip(self._pages, columns(room, len(self._pages), 20), strict=True):
            for heading, keys in sections.items():
                canvas.text(heading, cut_top(column, 26, 2), colors.ACCENT_TEXT, bold=True)
                for names, meaning in keys:
                    row = cut_top(column, 24, 4)
                    caps = cut_left(row, 112)
                    for name in names.split():
                        cap = cut_left(caps, canvas.measure(name, SMALL) + 16, 4)
                        canvas.box(cap, colors.RAISED, 5)
                        canvas.text(name, cap, size=SMALL, align="center")
                    canvas.text(meaning, row, colors.SOFT, 14)
                cut_top(column, 10)
