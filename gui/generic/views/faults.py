"""The tab that lists the players' faults, each with the line of the user's file that it names."""

from functools import partial

from pygame import FRect

from agentchess.core.record import Fault

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import LEADING, SMALL
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.faults import Excerpt, brief
from ..state.session import GameSession

ROW, CODE = 40, 19


class FaultsTab:
    def __init__(self, session: GameSession) -> None:
        self.session = session
        self._scroller = Scroller()

    def draw(self, ui: Widgets, room: FRect) -> None:
        session, faults = self.session, self.session.course.history.faults
        if not faults:
            words = (
                "If an agent crashes, hangs or answers nonsense, it is listed here with the line of its file."
            )
            draw_words(ui, room, "No faults", words)
            return
        if not session.may_show_faults():
            draw_words(ui, room, "Kept secret", "The causes of these faults are shown when the game is over.")
            return
        shown = session.fault_shown
        self._draw_fault(ui, room, faults[shown][1])
        for index, row in self._scroller.rows(ui, room, len(faults), ROW, (shown, None)):
            position, fault = faults[index]
            ui.row(f"Fault {index + 1}", row, partial(session.course.go, position), index == shown)
            row.inflate_ip(-14, -4)
            head = cut_top(row, 18)
            cut_right(
                head, ui.canvas.text(session.place_text(position), head, colors.SOFT, 12, align="right"), 6
            )
            ui.canvas.text(self._heading(fault), head, size=SMALL, bold=True)
            ui.canvas.text(brief(fault.detail, from_file=True), row, colors.SOFT, 12)

    def _heading(self, fault: Fault) -> str:
        seat = self.session.course.setup.game.seats.index(fault.side) if fault.seat is None else fault.seat
        return f"{self.session.seat_name(seat)}: {fault.kind}"

    def _draw_fault(self, ui: Widgets, room: FRect, fault: Fault) -> None:
        canvas, head = ui.canvas, cut_top(room, 24, 2)
        canvas.icon("warning", cut_left(head, 20, 6).center, colors.BAD_TEXT)
        canvas.text(self._heading(fault), head, size=17, bold=True)
        words = FRect(room.topleft, (room.width, 14 * LEADING * 5))
        words.height = canvas.paragraph(brief(fault.detail), words, colors.TEXT, 14)
        ui.area("Cause", cut_top(room, words.height, 8), None, fault.detail)
        if excerpt := self.session.excerpts.of(fault, self.session.course.setup.files()):
            self._draw_excerpt(ui, cut_top(room, CODE * len(excerpt.lines) + 10, 8), excerpt)
        canvas.rule(room.left, room.right, cut_top(room, 6).top)

    def _draw_excerpt(self, ui: Widgets, rect: FRect, excerpt: Excerpt) -> None:
        canvas, room = ui.canvas, rect.inflate(-8, -10)
        canvas.box(rect, colors.SUNKEN, 6)
        for number, line in excerpt.lines.items():
            row, guilty = cut_top(room, CODE), number == excerpt.number
            if guilty:
                canvas.box(row, colors.SELECTED, 3)
                canvas.icon("forward", (row.left + 7, row.centery), colors.TEXT, 14)
            canvas.text(str(number), cut_left(row, 40, 10), colors.FAINT, 12, align="right")
            cut_left(row, min(5 * (len(line) - len(line.lstrip())), row.width / 3))
            canvas.text(line.strip(), row, colors.TEXT if guilty else colors.SOFT, SMALL, bold=guilty)
