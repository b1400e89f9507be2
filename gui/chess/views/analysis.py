"""The best lines in the position shown."""

from functools import partial

from pygame import FRect

from agentchess.chess.endings import ending
from agentchess.review.judgement import seen_by

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import LEADING, SMALL, Canvas
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.analyzers import LINES
from ..state.game import ending_text, side
from ..state.line import line_text
from ..state.report import evaluation_text
from .agents import effort_text
from .placeholders import draw_start
from .reasons import ReasonList

REASONS = 96
"""The least room in which they are worth showing."""
ADVICE = "Scores are in pawns, for White. Click to play the first move."


class AnalysisView:
    def __init__(self, commands: Commands) -> None:
        self.session = commands.session
        self._reasons = ReasonList(commands)

    def draw(self, ui: Widgets, room: FRect) -> None:
        session, canvas = self.session, ui.canvas
        best_lines, board = session.analyzers.best_lines, session.line.board
        if best_lines.about is None and (end := ending(board)):
            draw_words(ui, room, ending_text(end), "Step back to look at an earlier position.")
            return
        if (report := best_lines.so_far) is None:
            draw_start(ui, room, best_lines.thread, "Searching…")
            return

        canvas.text(f"Best lines for {side(board.turn)}", cut_top(room, 24), size=17, bold=True)
        progress = effort_text(report).partition(" · ")[2] + (" · searching…" if report.unfinished else "")
        canvas.text(progress, cut_top(room, 22, 6), colors.SOFT, SMALL)
        line = 14 * LEADING
        if room.height >= LINES * (line + 20) + REASONS:
            box = cut_bottom(room, min(130, max(REASONS, room.height - 230)) - 6, 6)
            canvas.box(box, colors.SUNKEN, 6)
            if why := session.explaining.of_best_line(report):
                self._reasons.draw(ui, box.inflate(-18, -14), why)
            else:
                canvas.paragraph(
                    "The reasons follow in a moment.", box.inflate(-18, -14), colors.FAINT, SMALL
                )

        height = max(1, min(4, (room.height / LINES - 20) // line)) * line + 14
        for candidate in [each for each in report.decision.ranking[:LINES] if each.exact]:
            card = cut_top(room, height, 6)
            pointed = ui.area(
                f"Line {report.sans[candidate.move]}",
                card,
                partial(session.moving.move, candidate.move),
                ADVICE,
            )
            canvas.box(card, colors.RAISED if pointed else colors.SUNKEN, 6)
            card = card.inflate(-16, -14)
            score = seen_by(board.turn, candidate.evaluation)
            chip = cut_top(cut_left(card, 58, 10), 22)
            white = (score.score(mate_score=1000) or 0) >= 0
            canvas.box(chip.inflate(2, 2), colors.SLATE, 6)
            canvas.box(chip, colors.PALE if white else colors.SLATE, 5)
            ink = colors.INK if white else colors.WHITE
            canvas.text(evaluation_text(score), chip, ink, 14, bold=True, align="center")
            _draw_moves(canvas, card, line_text(board, candidate.line or (candidate.move,), 16))


def _draw_moves(canvas: Canvas, room: FRect, text: str) -> None:
    """As many as fit. They are set one by one, since the font's own spaces vanish at small sizes."""
    line = 14 * LEADING
    row = cut_top(room, line)
    for word in text.split(" "):
        number, _, move = word.rpartition("\N{NO-BREAK SPACE}")
        before, width = canvas.measure(number, 14) + 3 if number else 0, canvas.measure(move, 14) + 2
        if before + width > row.width:
            if room.height < line - 1:
                return
            row = cut_top(room, line)
        canvas.text(number, cut_left(row, before), colors.FAINT, 14)
        canvas.text(move, cut_left(row, width, 5), colors.TEXT, 14)
