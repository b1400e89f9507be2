"""The whole of a reviewed game at a glance: its graph, each side's figures, and its key moves."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import chess
from pygame import FRect

from agentchess.review import MoveReview
from agentchess.review.annotation import SIGNS
from agentchess.review.phases import PHASES

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import columns, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.game import side
from ..state.report import evaluation_text
from ..state.review_digest import Digest
from ..state.reviewing import Reviewing
from ..state.session import Session
from . import palette

ROW, TABLE = 23, 58
HEADINGS = "accuracy", "opening", "middle", "ending"
PLURALS = {"inaccuracy": "Inaccuracies", "mistake": "Mistakes", "blunder": "Blunders"}
ACCURACY = "100% if no move gave any winning chances away"


def ink_of(move: MoveReview) -> str:
    return palette.JUDGEMENTS[move.judgement] if move.judgement else colors.GOOD_TEXT


def draw_graph(ui: Widgets, rect: FRect, session: Session, reviewing: Reviewing, digest: Digest) -> None:
    canvas, review = ui.canvas, digest.review
    heights = tuple(0.03 + 0.94 * chance for chance in digest.chances)
    step = rect.width / max(1, len(heights) - 1)

    def mark(ply: int, width: float, color: str) -> None:
        stripe = FRect(rect.left + step * ply - width / 2, rect.top, width, rect.height)
        canvas.box(stripe.clip(rect), color)

    canvas.box(rect, "#3a3e48")
    canvas.picture(sprites.chart(heights, canvas.pixels(rect).size, "#d9dbe0"), rect.center)
    for ply in review.gaps:
        mark(ply, step, "#80859090")
    canvas.rule(rect.left, rect.right, rect.centery, colors.DARK[colors.FAINT])
    for earlier, later in pairwise(review.moves):
        if earlier.phase != later.phase:
            mark(earlier.ply, 1, colors.DARK[colors.FAINT])
    if shown := reviewing.verdicts.get(session.line.node):
        mark(shown.ply, 2, colors.ACCENT_HOVERED)
    for move in digest.key_moves:
        place = rect.left + step * move.ply, rect.bottom - rect.height * heights[move.ply]
        size = 11 if move.ply in digest.turns else 6 if move.judgement == "inaccuracy" else 8
        canvas.disc(place, size + 2, colors.INK)
        canvas.disc(place, size, colors.DARK[ink_of(move)])
    ply = max(0, min(round((ui.pointer[0] - rect.left) / step), len(heights) - 1))
    score = "no evaluation" if ply in review.gaps else evaluation_text(review.evaluations[ply])
    tip = f"{digest.labels[ply]}: {score}. The light area is White’s chances."
    ui.area("Graph", rect, partial(session.show, reviewing.nodes[ply]), tip)


def draw_table(ui: Widgets, rect: FRect, digest: Digest) -> None:
    def column(cell: FRect, heading: str, ink: str, tip: str, figures: list[str], bold: bool = False) -> None:
        ui.area(tip, cell, None, tip)
        ui.canvas.text(heading, cut_top(cell, 18), ink, 11, align="center")
        for figure in figures:
            shade = colors.TEXT if bold else colors.SOFT
            ui.canvas.text(figure, cut_top(cell, 20), shade, 14, bold=bold, align="center")

    names = cut_left(rect, 44)
    cut_top(names, 18)
    for color in chess.COLORS:
        ui.canvas.text(side(color), cut_top(names, 20), size=14)
    for judgement, cell in zip(SIGNS, columns(cut_right(rect, 60), 3, 0), strict=True):
        name = PLURALS[judgement]
        counts = [str(getattr(digest.summaries[color], name.lower())) for color in chess.COLORS]
        column(cell, SIGNS[judgement], palette.JUDGEMENTS[judgement], name, counts)
    tips = f"Accuracy: {ACCURACY}", *(f"Accuracy in the {phase}" for phase in PHASES)
    for index, cell in enumerate(columns(rect, len(HEADINGS), 0)):
        figures = (digest.accuracies[color][index] for color in chess.COLORS)
        texts = ["–" if figure is None else f"{figure:.0f}%" for figure in figures]
        column(cell, HEADINGS[index], colors.FAINT, tips[index], texts, bold=index == 0)


class KeyMoves:
    """The errors, and the moves that are praised."""

    def __init__(self) -> None:
        self._scroller = Scroller()

    def draw(
        self,
        ui: Widgets,
        room: FRect,
        digest: Digest,
        shown: MoveReview | None,
        go: Callable[[MoveReview], object],
    ) -> None:
        canvas, moves = ui.canvas, digest.key_moves
        if not moves:
            canvas.text("No move went wrong.", room, colors.SOFT, align="center")
        follow = next(((index, move.ply) for index, move in enumerate(moves) if move is shown), None)
        for index, row in self._scroller.rows(ui, room, len(moves), ROW, follow):
            move = moves[index]
            label, name = digest.labels[move.ply], move.judgement or move.praise or ""
            before, after = evaluation_text(move.before), evaluation_text(move.after)
            tip = f"{name.capitalize()}: from {before} to {after}, for White"
            ui.row(label, row, partial(go, move), move is shown, tip)
            row = row.inflate(-12, 0)
            canvas.text(after, cut_right(row, 48), colors.FAINT, SMALL, align="right")
            canvas.text(label, cut_left(row, 104), ink_of(move), 14, bold=True)
            if move.ply in digest.turns:
                canvas.text("turning point", row, colors.TEXT, SMALL, bold=True)
            else:
                better = next((line.sans[0] for line in digest.lines[move.ply] if line.name == "Better"), "")
                canvas.text(f"{better} was better" if better else name, row, colors.SOFT, SMALL)
