"""The review of a game: how its chances swung, and the moves that went wrong."""

from functools import partial

import chess
from pygame import FRect

from agentchess.review import MoveReview, Review, win_chance
from agentchess.review.annotation import SIGNS

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.blocks import draw_progress, draw_words
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import BAR, Scroller
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.game import side
from ..state.report import evaluation_text
from ..state.reviewing import Reviewing
from ..state.scene import reviewed_why
from ..state.status import waiting_text
from . import palette
from .reasons import ReasonList

ROW = 25
ABOUT = (
    "The lookahead mind goes through every move, draws how the chances swung, and finds the inaccuracies, "
    "mistakes and blunders, each with the reason and a better move."
)
PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}


class ReviewView:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._scroller = Scroller()
        self._reasons = ReasonList(commands)

    def draw(self, ui: Widgets, room: FRect) -> None:
        reviewing = self.session.reviewing
        if reviewing and reviewing.review:
            self._draw_review(ui, room, reviewing, reviewing.review)
        elif reviewing and not reviewing.failure:
            words, share = f"{reviewing.done} of {reviewing.total} moves", reviewing.done / reviewing.total
            if reviewing.status:
                words = waiting_text(reviewing.status, reviewing.began)
            draw_words(ui, room, "Reviewing…", words)
            draw_progress(ui, cut_top(room, 6, 16), None if reviewing.status else share)
            ui.button("Stop", cut_left(cut_top(room, 32), 100), self.session.drop_review)
        else:
            draw_words(ui, room, "Learn from the game", reviewing.failure or "" if reviewing else ABOUT)
            if self.session.can_review:
                ui.button(
                    "Review the game", cut_top(room, 36), self.commands.review, icon="graph", style="primary"
                )
            else:
                reason = (
                    "Finish this game first, or open one." if self.session.game.live else "Open a game first."
                )
                ui.canvas.paragraph(reason, room, colors.FAINT, 14)

    def _draw_review(self, ui: Widgets, room: FRect, reviewing: Reviewing, review: Review) -> None:
        tall = room.height > 420
        why = reviewed_why(self.session)
        self._draw_graph(ui, cut_top(room, 96 if tall else 48, 8), reviewing, review)
        if tall or not why:
            self._draw_counts(ui, cut_top(room, 60, 6), review)
        ui.canvas.rule(room.left, room.right, room.top - 3)
        save = partial(self.commands.import_export.save, annotate=True)
        ui.button("Save as annotated PGN", cut_bottom(room, 32, 6), save, icon="save")
        if tall or why:
            box = cut_bottom(room, 170 if tall else 112, 6)
            ui.canvas.box(box, colors.SUNKEN, 6)
            if why:
                self._reasons.draw(ui, box.inflate(-18, -14), why)
            else:
                ui.canvas.text("Choose a move, to hear why.", box, colors.FAINT, SMALL, align="center")

        errors = [move for move in review.moves if move.judgement]
        if not errors:
            ui.canvas.text("No move went wrong.", room, colors.SOFT, align="center")
            return
        head = cut_top(room, 20).inflate(-12, 0)
        if len(errors) * ROW > room.height:
            cut_right(head, BAR)
        ui.canvas.text("after", cut_right(head, 50), colors.FAINT, 12, align="right")
        ui.canvas.text("White: before", head, colors.FAINT, 12, align="right")
        ui.canvas.text("move", cut_left(head, 104), colors.FAINT, 12)
        ui.canvas.text("better", head, colors.FAINT, 12)
        shown = self.session.line.node
        follow = next(
            ((i, shown) for i, move in enumerate(errors) if reviewing.nodes[move.ply] is shown), None
        )
        for index, row in self._scroller.rows(ui, room, len(errors), ROW, follow):
            self._draw_error(ui, row, reviewing, errors[index])

    def _draw_graph(self, ui: Widgets, rect: FRect, reviewing: Reviewing, review: Review) -> None:
        canvas, chances = ui.canvas, tuple(0.03 + 0.94 * win_chance(score) for score in review.evaluations)
        step = rect.width / max(1, len(chances) - 1)
        canvas.box(rect, "#3a3e48")
        canvas.picture(sprites.chart(chances, canvas.pixels(rect).size, "#d9dbe0"), rect.center)
        canvas.rule(rect.left, rect.right, rect.centery, colors.DARK[colors.FAINT])
        if self.session.line.node in reviewing.nodes:
            x = rect.left + step * reviewing.nodes.index(self.session.line.node)
            canvas.box(FRect(x - 1, rect.top, 2, rect.height), colors.ACCENT_HOVERED)
        for move in review.moves:
            if move.judgement:
                place = rect.left + step * move.ply, rect.bottom - rect.height * chances[move.ply]
                canvas.disc(place, 9, colors.INK)
                canvas.disc(place, 7, colors.DARK[palette.JUDGEMENTS[move.judgement]])
        ply = max(0, min(round((ui.pointer[0] - rect.left) / step), len(chances) - 1))
        name = reviewing.labels[ply]
        tip = f"{name}: {evaluation_text(review.evaluations[ply])}. The light area is White’s chances."
        ui.area("Graph", rect, partial(self.session.show, reviewing.nodes[ply]), tip)

    def _draw_counts(self, ui: Widgets, rect: FRect, review: Review) -> None:
        canvas = ui.canvas
        names = cut_left(rect, 50)
        cut_top(names, 20)
        for color in chess.COLORS:
            canvas.text(side(color), cut_top(names, 20), size=14)
        for (judgement, sign), cell in zip(SIGNS.items(), columns(rect, 3, 0), strict=True):
            heading = f"{PLURALS[judgement]} {sign}"
            canvas.text(heading, cut_top(cell, 20), palette.JUDGEMENTS[judgement], 12, align="center")
            for color in chess.COLORS:
                count = sum(move.color == color and move.judgement == judgement for move in review.moves)
                canvas.text(str(count), cut_top(cell, 20), size=14, bold=True, align="center")

    def _draw_error(self, ui: Widgets, row: FRect, reviewing: Reviewing, move: MoveReview) -> None:
        assert move.judgement is not None
        canvas, node = ui.canvas, reviewing.nodes[move.ply]
        label = reviewing.labels[move.ply] + SIGNS[move.judgement]
        before, after = evaluation_text(move.before), evaluation_text(move.after)
        tip = f"{move.judgement.capitalize()}: from {before} to {after}, for White"
        ui.row(label, row, partial(self.session.show, node), node is self.session.line.node, tip)
        row = row.inflate(-12, 0)
        canvas.text(after, cut_right(row, 50), colors.SOFT, SMALL, align="right")
        canvas.text(before, cut_right(row, 50), colors.FAINT, SMALL, align="right")
        canvas.text(label, cut_left(row, 104), palette.JUDGEMENTS[move.judgement], 14, bold=True)
        canvas.text(reviewing.better.get(move.ply, ""), row, colors.SOFT, SMALL)
