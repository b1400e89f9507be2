"""The move list: the main line in two columns, and between its rows the variations, each indented."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

import chess
from chess.pgn import GameNode
from pygame import FRect

from agentchess.chess.formats.pgn.tree import Ply
from agentchess.review.annotation import sign

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Canvas, Point
from ...toolkit.paint.rects import columns, cut_left
from ...toolkit.paint.scroller import BAR, Scroller
from ...toolkit.paint.widgets import Widgets
from ..state.notes import MOVE_MARKS, comment_on, signs_of
from ..state.outline import Block, outline_of
from ..state.session import Session
from . import palette

ROW, INDENT, PADDING, NOTE = 24, 10, 3, 13
ASIDE = 14
"""The size of a variation's letters."""
DEEPEST = 6
"""Deeper variations are indented no further."""


class _Word(NamedTuple):
    node: GameNode
    san: str
    text: str
    left: float
    width: float


class _Run(NamedTuple):
    """One row of a variation."""

    depth: int
    opens: bool
    words: list[_Word]


class MoveList:
    def __init__(self, session: Session, offer_edits: Callable[[GameNode], object]) -> None:
        self.session, self._offer_edits = session, offer_edits
        self._scroller = Scroller()
        self._rows: list[Block | _Run] = []
        self._row_of: dict[GameNode, int] = {}
        self._arranged: Hashable = None
        self._runs: dict[Hashable, list[_Run]] = {}
        self._cells: list[tuple[FRect, GameNode]] = []

    def draw(self, ui: Widgets, rect: FRect) -> None:
        line, self._cells = self.session.line, []
        self._arrange(ui.canvas, rect.width - BAR)
        if not self._rows:
            ui.canvas.text("No moves yet", rect, colors.FAINT, SMALL, align="center")
            return
        # The rows below the move are brought into sight with it, as they have its alternatives.
        current, span = (
            (self._row_of.get(line.node, 0), line.node),
            min(3, max(1, int(rect.height / ROW) - 2)),
        )
        for index, area in self._scroller.rows(ui, rect, len(self._rows), ROW, current, span):
            if isinstance(row := self._rows[index], Block):
                self._draw_pair(ui, area, row.plies)
            else:
                self._draw_run(ui, area, row)

    def right_click(self, point: Point) -> bool:
        node = next((node for cell, node in self._cells if cell.collidepoint(point)), None)
        if node and node.game() is self.session.game.record:
            self._offer_edits(node)
        return node is not None

    def hide(self) -> None:
        self._cells = []

    def _arrange(self, canvas: Canvas, width: float) -> None:
        """Only after a change, and then only the variations that it touched are measured again."""
        game = self.session.game
        state = game.last, game.ending, game.edits.count, width, canvas.scale
        if state == self._arranged:
            return
        known, self._arranged, self._runs, self._rows, self._row_of = self._runs, state, {}, [], {}
        for block in outline_of(game.record):
            if not block.depth:
                self._row_of.update((ply.node, len(self._rows)) for ply in block.plies)
                self._rows.append(block)
                continue
            looks = tuple(
                (node, *node.nags, *node.starting_nags, _has_note(node)) for node, *_ in block.plies
            )
            key = block.depth, block.opens, width, canvas.scale, looks
            self._runs[key] = known.get(key) or list(_runs(canvas, block, width))
            for run in self._runs[key]:
                self._row_of.update((word.node, len(self._rows)) for word in run.words)
                self._rows.append(run)

    def _draw_pair(self, ui: Widgets, row: FRect, plies: list[Ply]) -> None:
        canvas, by_turn = ui.canvas, {ply.turn: ply for ply in plies}
        canvas.text(str(plies[0].number), cut_left(row, 26, 5), colors.FAINT, SMALL, align="right")
        row.width = min(row.width, 260)
        for turn, cell in zip(chess.COLORS, columns(row, 2, 2), strict=True):
            if ply := by_turn.get(turn):
                self._draw_move(ui, cell, ply)
            elif turn == chess.WHITE or plies[0].node.variations:
                canvas.text("…", cell.inflate(-12, 0), colors.FAINT)

    def _draw_move(self, ui: Widgets, cell: FRect, ply: Ply) -> None:
        reviewing, node = self.session.reviewing, ply.node
        signs, ink = signs_of(node.nags), colors.TEXT
        if reviewing and (verdict := reviewing.verdicts.get(node)) and (judged := sign(verdict)):
            signs = judged + signs_of(node.nags - MOVE_MARKS.keys())
            ink = palette.JUDGEMENTS[verdict.judgement] if verdict.judgement else colors.GOOD_TEXT
        shown, room = self._draw_ground(ui, cell, node, ply.san), cell.inflate(-8, 0).move(2, 0)
        size = 15 if ui.canvas.measure(ply.san + signs, bold=shown) <= room.width else 12
        cut_left(room, ui.canvas.text(ply.san + signs, room, ink, size, bold=shown), 2)
        if room.width >= NOTE - 3 and _has_note(node):
            ui.canvas.icon("speech", (room.left + 6, room.centery), colors.FAINT, 11)

    def _draw_run(self, ui: Widgets, row: FRect, run: _Run) -> None:
        canvas, depth = ui.canvas, min(run.depth, DEEPEST)
        canvas.box(row, colors.SUNKEN)
        for level in range(depth):
            canvas.box(FRect(row.left + 4 + level * INDENT, row.top, 1.5, ROW), colors.DISABLED)
        if run.opens:
            canvas.box(FRect(row.left + 4 + (depth - 1) * INDENT, row.centery, 7, 1.5), colors.DISABLED)
        for word in run.words:
            cell = FRect(row.left + word.left, row.top + 1, word.width, ROW - 2)
            shown = self._draw_ground(ui, cell, word.node, word.san)
            ink = colors.TEXT if shown else colors.ACCENT_TEXT if run.depth == 1 else colors.SOFT
            canvas.text(word.text, cell.move(PADDING, 0), ink, ASIDE)
            if _has_note(word.node):
                canvas.icon("speech", (cell.right - NOTE / 2 - 1, cell.centery), colors.FAINT, 11)

    def _draw_ground(self, ui: Widgets, cell: FRect, node: GameNode, san: str) -> bool:
        """Tells whether it is the move shown."""
        shown = node is self.session.line.node
        ui.row(san, cell, partial(self.session.show, node), shown)
        self._cells.append((cell.copy(), node))
        return shown


def _has_note(node: GameNode) -> bool:
    return bool((node.comments or node.starts_variation()) and comment_on(node))


def _runs(canvas: Canvas, block: Block, width: float) -> Iterator[_Run]:
    margin = left = 2.0 + INDENT * min(block.depth, DEEPEST)
    run = _Run(block.depth, block.opens, [])
    for index, (node, number, turn, san) in enumerate(block.plies):
        lead = f"{number}." if turn == chess.WHITE else "" if index else f"{number}…"
        text = f"{signs_of(node.starting_nags)} {lead}{san}{signs_of(node.nags)}".strip()
        needed = min(canvas.measure(text, ASIDE) + 2 * PADDING + NOTE * _has_note(node), width - margin)
        if run.words and left + needed > width:
            yield run
            run, left = _Run(block.depth, False, []), margin
        run.words.append(_Word(node, san, text, left, needed))
        left += needed
    yield run
