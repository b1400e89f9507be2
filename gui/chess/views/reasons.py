"""Why a move is good or bad: each reason beside the piece that gives it. Pointing at one plays its line."""

from collections.abc import Callable
from typing import NamedTuple

import chess
from pygame import FRect

from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.reason import Reason, Why
from agentchess.review.reasons.summary import VERDICTS
from agentchess.review.reasons.words import title

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import LEADING, SMALL
from ...toolkit.paint.rects import cut_left, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.explaining import STEP, Demonstration
from . import palette
from .pieces import draw_piece

LINE = SMALL * LEADING
ICON = 22


class Row(NamedTuple):
    board: chess.Board
    reason: Reason
    text: str


def rows_of(why: Why) -> list[Row]:
    """For an error: what punishes it, and what was better. The less weighty reasons come last."""
    own = [Row(why.board, each, each.sentence) for each in why.reasons]
    if not why.refutation:
        return own
    answered, instead = after(why.board, why.move), why.board.san(why.best)
    against = [Row(answered, each, _with_move(answered, each)) for each in why.refutation]
    missed = [Row(why.board, each, f"Better is {instead}: {each.sentence}") for each in why.missed[:1]]
    conceded = [row for row in own if row.reason.motif == "concession"]
    return conceded + against[:1] + missed + against[1:]


def paragraphs(why: Why) -> list[str]:
    return [why.summary, *(f"{title(row.board, row.reason.piece)}: {row.text}" for row in rows_of(why))]


class ReasonList:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._shown: Demonstration | None = None
        self._rows: tuple[Why | None, list[Row]] = None, []

    def draw(
        self,
        ui: Widgets,
        room: FRect,
        why: Why,
        read: Callable[[], object] | None = None,
        *,
        headed: bool = True,
    ) -> None:
        """Leaves `room` as what is left below."""
        canvas = ui.canvas
        if self._rows[0] is not why:
            self._rows = why, rows_of(why)
        rows = self._rows[1]
        read = read or (lambda: self.commands.read("The reasons", *paragraphs(why)))
        heading = why.board.san(why.move) + ("" if why.verdict == "good" else f" is {VERDICTS[why.verdict]}")
        ink = palette.JUDGEMENTS.get(why.verdict, colors.TEXT)
        if headed:
            canvas.text(heading, cut_top(room, LINE, 2), ink, SMALL, bold=True)
        if not rows and why.summary:
            cut_top(room, canvas.paragraph(why.summary, room, colors.TEXT, SMALL), 4)

        shown, self._shown = self._shown, None
        for number, (board, reason, text) in enumerate(rows, 1):
            lines = len(canvas.wrap(text, room.width - ICON - 6, SMALL))
            if room.height < LINE * min(lines, 2):
                break
            row = cut_top(room, min(room.height, max(lines * LINE, ICON) + 4), 1)
            if ui.area(f"Reason {number}", row, read):
                canvas.box(row.inflate(8, 0), colors.RAISED, 4)
                pointed = Demonstration(board, reason)
                self.session.focus.reason = self._shown = shown if shown == pointed else pointed
                ui.wake_in(STEP / 8)
            icon = cut_top(cut_left(row, ICON, 6), ICON + 2)
            canvas.disc(icon.center, ICON, palette.LIGHT_SQUARE)
            draw_piece(canvas, str(board.piece_at(reason.piece)), icon.center, ICON - 2)
            canvas.paragraph(text, row.inflate(0, -4), colors.TEXT, SMALL)
        cut_top(room, min(room.height, 3))


def _with_move(board: chess.Board, reason: Reason) -> str:
    """A reply has to be named, unless the sentence does that."""
    if not reason.line or board.san(reason.line[0]) in reason.sentence:
        return reason.sentence
    return f"{board.san(reason.line[0])}: {reason.sentence}"
