"""A list of what has happened. A click on a line goes to that position."""

from bisect import bisect_right
from functools import partial
from operator import itemgetter

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import cut_right
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.session import GameSession

ROW = 23


class Log:
    def __init__(self, session: GameSession) -> None:
        self.session = session
        self._scroller = Scroller()

    def draw(self, ui: Widgets, room: FRect) -> None:
        canvas, course, notes = ui.canvas, self.session.course, self.session.course.history.notes
        latest = bisect_right(notes, course.position, key=itemgetter(0)) - 1
        for index, row in self._scroller.rows(ui, room, len(notes), ROW, (max(0, latest), course)):
            position, words = notes[index]
            ui.row(words, row, partial(course.go, position), index == latest)
            row.inflate_ip(-12, 0)
            cut_right(
                row, canvas.text(self.session.place_text(position), row, colors.SOFT, 12, align="right"), 6
            )
            canvas.text(words, row, colors.TEXT if index <= latest else colors.FAINT, SMALL)
