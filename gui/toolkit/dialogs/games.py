"""Choosing among the games of a file."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from agentchess.core.traces.words import counted

from ..paint import colors
from ..paint.canvas import SMALL
from ..paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ..paint.scroller import Scroller
from ..paint.widgets import Widgets
from .dialog import BUTTON, Dialog

ROW = 28


class GamesDialog(Dialog):
    size = 900, 620

    def __init__(
        self,
        title: str,
        listings: Sequence[tuple[str, str, str]],
        take: Callable[[int], object],
        *,
        chosen: int = 0,
        word: str = "Game",
    ) -> None:
        """Each is its players, its occasion and its result. `take` is given the chosen one's index."""
        self.title, self._word = title, word
        self._listings, self._take = listings, take
        self._scroller = Scroller()
        self._query, self._chosen = "", chosen
        self._found = list(range(len(listings)))

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        example = f"Search by {'player, event, year, result' if self._word == 'Game' else 'title'} or number"
        ui.entry("Search", cut_top(room, 34, 10), self._query, self._search, example=example, focused=True)
        foot = cut_bottom(room, BUTTON, 10)
        self.draw_buttons(ui, foot, [("Open", self.confirm), ("Cancel", self.cancel)])
        count = counted(len(self._listings), self._word.lower())
        canvas.text(f"{len(self._found):,} of {count}" if self._query else count, foot, colors.SOFT, 14)

        for index, row in self._scroller.rows(ui, room, len(self._found), ROW, (self._chosen, self._query)):
            number = self._found[index]
            players, occasion, result = self._listings[number]
            chosen = index == self._chosen
            pointed = ui.area(f"{self._word} {number + 1}", row, partial(self._open, index))
            if chosen or pointed or index % 2:
                canvas.box(
                    row, colors.SELECTED if chosen else colors.HOVERED if pointed else colors.STRIPE, 4
                )
            canvas.text(str(number + 1), cut_left(row, 46, 12), colors.FAINT, SMALL, align="right")
            canvas.text(result.replace("1/2", "½"), cut_right(row, 52, 8), size=14, align="center")
            if occasion:
                canvas.text(occasion, cut_right(row, row.width * 0.45, 10), colors.SOFT, SMALL)
            canvas.text(players, row, size=14)

    def step(self, rows: int) -> None:
        self._chosen = max(0, min(self._chosen + rows, len(self._found) - 1))

    def confirm(self) -> None:
        if self._found:
            self._open(self._chosen)

    def _open(self, index: int) -> None:
        self.closed = True
        self._take(self._found[index])

    def _search(self, query: str) -> None:
        words = query.casefold().split()
        self._query, self._chosen = query, 0
        texts = (" ".join(listing).casefold() for listing in self._listings)
        self._found = [
            index
            for index, text in enumerate(texts)
            if all(word in text for word in words) or words == [str(index + 1)]
        ]
        if query.strip().isdecimal():
            self._found.sort(key=lambda index: words != [str(index + 1)])
