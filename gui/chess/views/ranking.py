"""The ranked moves of a decision, with a column for each part of their scores."""

from functools import partial

import chess
from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Canvas
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import BAR, Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.line import line_text
from ..state.report import MoveReport
from ..state.scene import subject
from ..state.session import Session
from ..state.tabs import Focus

ROW = 25
GAP = 9
MOVE = 100
"""The least room for a rank and a move."""


class RankingTable:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._scroller = Scroller()
        self._node: object = None
        self._measured: object = None
        self._widths: dict[str, float] = {}
        self._score_width = 0.0

    def draw(self, ui: Widgets, room: FRect, report: MoveReport) -> None:
        session, canvas, ranking = self.session, ui.canvas, report.decision.ranking
        header = cut_top(room, 22)
        if len(ranking) * ROW > room.height:
            cut_right(header, BAR)
        self._measure(canvas, report, header.width)
        self._draw_cells(canvas, header, ["", "move", *self._widths, _heading(report)], colors.FAINT, SMALL)
        canvas.rule(room.left, room.right, room.top - 1)

        if self._node is not session.line.node:
            self._node, self._scroller = session.line.node, Scroller()
        chosen = subject(session, report)
        follow = (ranking.index(chosen), chosen.move) if chosen else None
        for index, row in self._scroller.rows(ui, room.move(0, 1), len(ranking), ROW, follow):
            move = ranking[index].move
            if pointed := ui.area(f"Candidate {report.sans[move]}", row, partial(self._pin, move)):
                session.focus.pointed = move
            if move == session.focus.pinned:
                canvas.box(row, colors.SELECTED, 4)
            elif pointed or index % 2:
                canvas.box(row, colors.HOVERED if pointed else colors.STRIPE, 4)
            self._draw_candidate(canvas, row, report, index)

    def _measure(self, canvas: Canvas, report: MoveReport, room: float) -> None:
        """Gives each column the width that it needs, and leaves out those that would not fit."""
        if self._measured == (report, room):
            return
        self._measured, ranking = (report, room), report.decision.ranking
        parts = [report.explain(candidate).parts for candidate in ranking]
        scores = (canvas.measure(report.score_text(candidate), 14, True) for candidate in ranking)
        self._score_width = min(max([canvas.measure(_heading(report), SMALL), *scores]), 90) + GAP
        self._widths, room = {}, room - MOVE - self._score_width
        for name in dict.fromkeys(name for each in parts for name in each):
            width = GAP + max(
                canvas.measure(text, SMALL) for text in {name, *(each.get(name, "") for each in parts)}
            )
            # A searching mind's bid is its score.
            if width <= room and not (report.searched and name == "bid"):
                self._widths[name], room = width, room - width
        # What is left over goes first to the word beside a move, and then between the columns.
        extra = max(0, min(12, (room - 30) / max(1, len(self._widths))))
        self._score_width += extra
        self._widths = {
            name: width + extra * bool(at) for at, (name, width) in enumerate(self._widths.items())
        }

    def _draw_candidate(self, canvas: Canvas, row: FRect, report: MoveReport, index: int) -> None:
        candidate = report.decision.ranking[index]
        played = not report.unfinished and candidate.move == self.session.line.node.move
        figures = [report.explain(candidate).parts.get(name, "") for name in self._widths]
        rank = str(index + 1) if candidate.exact else ""
        cells = [rank, report.sans[candidate.move], *figures, report.score_text(candidate)]
        ink = colors.TEXT if candidate.legal and candidate.exact else colors.FAINT
        if played:
            ink = colors.GOOD_TEXT
        spare = self._draw_cells(canvas, row, cells, ink, 14, bold=played)
        if not candidate.exact:
            canvas.text("not looked at", row.inflate(-8, 0), colors.FAINT, 12, align="right")
        if not candidate.legal:
            canvas.rule(row.left + 30, spare.left - 5, row.centery, colors.BAD_TEXT)
        if played or not candidate.legal:
            word, ink = ("played", colors.GOOD_TEXT) if played else ("in check", colors.BAD_TEXT)
            first = next(iter(self._widths.values()), 0) - canvas.measure("".join(figures[:1]), SMALL)
            if canvas.measure(word, 11) + GAP < spare.width + first:
                canvas.text(word, FRect(spare.topleft, (60, spare.height)), ink, 11)
            else:
                canvas.icon("tick" if played else "warning", (spare.left + 6, spare.centery), ink, 14)
        elif candidate.line[1:] and candidate.exact:
            ahead = line_text(report.decision.board, candidate.line, 4).partition(" ")[2]
            canvas.text(ahead, spare, colors.FAINT, 12)

    def _draw_cells(
        self, canvas: Canvas, row: FRect, cells: list[str], ink: str, size: int, *, bold: bool = False
    ) -> FRect:
        """Returns the room after the move's name."""
        rank, move, *figures, score = cells
        row = row.inflate(-8, 0)
        canvas.text(rank, cut_left(row, 18, GAP), colors.FAINT, 12, align="right")
        canvas.text(score, cut_right(row, self._score_width), ink, size, bold=bold, align="right")
        for figure, width in reversed(list(zip(figures, self._widths.values(), strict=True))):
            soft = colors.SOFT if ink != colors.FAINT else ink
            canvas.text(figure, cut_right(row, width), soft, SMALL, align="right")
        cut_left(row, canvas.text(move, row, ink, size, bold=bold), 6)
        return row

    def _pin(self, move: chess.Move) -> None:
        self.session.focus = Focus(pinned=None if move == self.session.focus.pinned else move)


def _heading(report: MoveReport) -> str:
    return "for White" if report.searched else "points"
