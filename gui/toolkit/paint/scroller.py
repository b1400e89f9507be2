"""A list that draws only the rows in sight, so that it can hold every game of a large file."""

from collections.abc import Hashable, Iterator

import pygame
from pygame import FRect

from . import colors
from .widgets import Widgets

BAR = 10


class Scroller:
    def __init__(self) -> None:
        self.first = 0
        self._followed: Hashable = None
        self._dragging = False

    def rows(
        self,
        ui: Widgets,
        rect: FRect,
        count: int,
        height: float,
        follow: tuple[int, Hashable] | None = None,
        span: int = 1,
    ) -> Iterator[tuple[int, FRect]]:
        """The rows in sight. `follow` is a row to bring into sight, once, and again if its token changes.

        It is the first of `span` rows that belong together.
        """
        room = max(1, int(rect.height / height + 0.01))
        if follow is not None and (follow, room) != self._followed:
            self._followed = follow, room
            self.first = min(max(self.first, follow[0] - room + span), follow[0])
        track = FRect(rect.right - BAR, rect.top, BAR, room * height)
        self._dragging &= pygame.mouse.get_pressed()[0] and ui.pointer[0] >= 0
        if self._dragging:
            self._drag(ui, track, count, room)
        self.first = max(0, min(self.first, count - room))

        if count > room:
            ui.wheel(rect, lambda turns: setattr(self, "first", self.first + turns * min(3, room)))
            pointed = ui.area("Scroll", track, lambda: self._drag(ui, track, count, room))
            length = max(18, track.height * room / count)
            top = track.top + (track.height - length) * self.first / (count - room)
            color = colors.FAINT if pointed or self._dragging else colors.DISABLED
            ui.canvas.box(FRect(track.left + 4, top, 5, length), color, 2.5)
        width = rect.width - BAR * (count > room)
        for index in range(self.first, min(count, self.first + room)):
            yield index, FRect(rect.left, rect.top + (index - self.first) * height, width, height)

    def _drag(self, ui: Widgets, track: FRect, count: int, room: int) -> None:
        self._dragging = True
        self.first = round((ui.pointer[1] - track.top) / track.height * count - room / 2)
