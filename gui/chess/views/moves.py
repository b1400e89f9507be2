"""The move list."""

import re
from functools import partial

import chess
from chess.pgn import ChildNode, GameNode
from pygame import FRect

from agentchess.review.annotation import SIGNS

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import columns, cut_left
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.session import Session
from . import palette

ROW = 25
MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}


def comment_on(node: GameNode) -> str:
    """What a comment says in words, without commands such as [%clk 0:01:00]."""
    text = " ".join([*(node.starting_comments if isinstance(node, ChildNode) else ()), *node.comments])
    return " ".join(re.sub(r"\[%[^\[\]]*\]", "", text).split())


class MoveList:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._scroller = Scroller()

    def draw(self, ui: Widgets, rect: FRect) -> None:
        line, canvas = self.session.line, ui.canvas
        if not line.end:
            canvas.text("No moves yet", rect, colors.FAINT, SMALL, align="center")
            return
        # If Black moves first, the first cell stays empty.
        blank = int(line.boards[0].turn == chess.BLACK)
        count, fork = (line.end + blank + 1) // 2, line.fork
        current = max(0, (line.ply + blank - 1) // 2), line.node
        for index, row in self._scroller.rows(ui, rect, count, ROW, current):
            if index % 2:
                canvas.box(row, colors.STRIPE, 4)
            number = str(line.boards[0].fullmove_number + index)
            canvas.text(number, cut_left(row, 30, 8), colors.FAINT, SMALL, align="right")
            for ply, cell in enumerate(columns(row, 2, 2), 2 * index + 1 - blank):
                if 0 < ply <= line.end:
                    self._draw_move(ui, cell, ply, aside=fork is not None and ply > fork)

    def _draw_move(self, ui: Widgets, cell: FRect, ply: int, *, aside: bool) -> None:
        session, canvas = self.session, ui.canvas
        node, shown = session.line.nodes[ply], ply == session.line.ply
        mark = next((MARKS[nag] for nag in sorted(node.nags) if nag in MARKS), "")
        ink = colors.ACCENT_TEXT if aside else colors.TEXT
        if session.reviewing and (verdict := session.reviewing.verdicts.get(node)) and verdict.judgement:
            mark, ink = SIGNS[verdict.judgement], palette.JUDGEMENTS[verdict.judgement]
        san = session.line.sans[ply]
        ui.row(san, cell, partial(session.go, ply), shown)
        text = f"({san}{mark})" if aside else san + mark
        width = canvas.text(text, cell.inflate(-14, 0), ink, bold=shown)
        if node.parent and len(node.parent.variations) > 1 and width < cell.width - 22:
            canvas.disc((cell.right - 8, cell.centery), 5, colors.FAINT)
