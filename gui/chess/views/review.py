"""The Review tab: how the chances swung, how well each side played, and the moves to learn from."""

from functools import partial

import chess
from chess.pgn import GameNode
from pygame import FRect

from agentchess.review import MoveReview
from agentchess.review.mistakes import worth_retrying

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_progress, draw_words
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.game import side
from ..state.review_digest import Digest
from ..state.reviewing import Reviewing
from ..state.status import waiting_text
from .review_lesson import LessonView
from .review_overview import TABLE, KeyMoves, draw_graph, draw_table

ABOUT = (
    "The lookahead mind goes through every move. It gives each side’s accuracy and the turning points, "
    "and for each mistake the reason, the refutation and a better move."
)
BUTTON = 30
ROOM_FOR_BOTH = 470
"""In a lower tab, the overview and the lesson of a move take turns."""


class ReviewView:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._key_moves, self._lesson = KeyMoves(), LessonView(commands)
        self._shown: Reviewing | None = None
        self._overview_at: GameNode | None = None
        """While this move is on the board, a low tab shows the overview."""
        self._resting: Point | None = None
        """Where the pointer lay while the overview was shown."""

    def draw(self, ui: Widgets, room: FRect) -> None:
        if reviewing := self.session.reviewing:
            reviewing.follow_edits()
        if reviewing and reviewing.digest:
            self._draw_review(ui, room, reviewing, reviewing.digest)
        elif not reviewing or reviewing.finished:
            self._draw_offer(ui, room, (reviewing and reviewing.failure) or ABOUT)
        elif reviewing.searches:
            words, share = f"{reviewing.done} of {reviewing.total} moves", reviewing.done / reviewing.total
            if reviewing.status:
                words = waiting_text(reviewing.status, reviewing.began)
            draw_words(ui, room, "Reviewing…", words)
            draw_progress(ui, cut_top(room, 6, 16), None if reviewing.status else share)
            ui.button("Stop", cut_left(cut_top(room, 32), 100), self._stop)

    def _stop(self) -> None:
        """What the game had in it is shown again."""
        session = self.session
        session.drop_review()
        session.reviewing = Reviewing.kept_in(session.game.record, session.background)

    def _draw_offer(self, ui: Widgets, room: FRect, words: str) -> None:
        draw_words(ui, room, "Learn from the game", words)
        if self.session.can_review:
            rect = cut_top(room, 36)
            ui.button("Review the game", rect, self.commands.review, icon="graph", style="primary")
        else:
            reason = (
                "Finish this game first, or open one." if self.session.game.live else "Open a game first."
            )
            ui.canvas.paragraph(reason, room, colors.FAINT, 14)

    def _draw_review(self, ui: Widgets, room: FRect, reviewing: Reviewing, digest: Digest) -> None:
        node, height = self.session.line.node, room.height
        if self._shown is not reviewing:
            self._shown, self._overview_at = reviewing, node
        if self._overview_at is not node:
            self._overview_at = None
        move, both = self._lesson.subject(reviewing), height >= ROOM_FOR_BOTH
        has_lesson = bool(move and (move.why or move.judgement or move.praise))
        only_lesson = has_lesson and not both and self._overview_at is None

        self._draw_buttons(ui, cut_bottom(room, BUTTON, 6), reviewing, digest, move, only_lesson)
        draw_graph(ui, cut_top(room, max(40, min(height / 7.5, 96)), 6), self.session, reviewing, digest)
        if both or only_lesson:
            box = cut_bottom(room, min(224, 0.58 * room.height), 6) if both else room
            ui.canvas.box(box, colors.SUNKEN, 6)
            if move and has_lesson:
                self._lesson.draw(ui, box.inflate(-18, -12), reviewing, digest, move)
            else:
                words = (
                    f"The review finds no error in {move.san}."
                    if move and move.scored
                    else "Choose a move, to hear why."
                )
                ui.canvas.text(words, box, colors.FAINT, SMALL, align="center")
        if only_lesson and ui.pointer == self._resting:
            self.session.focus.reason = None  # The lesson has appeared under it by chance.
        else:
            self._resting = None if only_lesson else ui.pointer
        if not only_lesson:
            draw_table(ui, cut_top(room, TABLE, 6), digest)
            ui.canvas.rule(room.left, room.right, room.top - 3)
            self._key_moves.draw(ui, room, digest, move, partial(self._go, reviewing))

    def _draw_buttons(
        self,
        ui: Widgets,
        row: FRect,
        reviewing: Reviewing,
        digest: Digest,
        move: MoveReview | None,
        only_lesson: bool,
    ) -> None:
        ply = move.ply if move else self.session.line.ply
        earlier = [each for each in digest.key_moves if each.ply < ply][-1:]
        later = [each for each in digest.key_moves if each.ply > ply][:1]
        for name, icon, found in ("Previous key move", "up", earlier), ("Next key move", "down", later):
            go = partial(self._go, reviewing, found[0] if found else None)
            ui.button(name, cut_left(row, 32, 4), go, icon=icon, enabled=bool(found), labelled=False)
        if not digest.review.borrowed:
            save = partial(self.commands.import_export.save, annotate=True)
            ui.button("Save as annotated PGN", cut_right(row, 32, 4), save, icon="save", labelled=False)
        if only_lesson:
            show = partial(setattr, self, "_overview_at", self.session.line.node)
            ui.button("Overview", cut_left(row, 80, 4), show)
        if self.session.can_review and not reviewing.suffices(self.session.game.last):
            tip = (
                "Only the file’s evaluations are shown" if not digest.review.effort else "The game has grown"
            )
            label = "Review the game" if digest.review.effort else "Find the reasons"
            ui.button(label, row, self.commands.review, style="primary", tip=tip)
        else:
            self._draw_retry(ui, row, digest)

    def _draw_retry(self, ui: Widgets, rect: FRect, digest: Digest) -> None:
        """For the side at the bottom of the board, which is the player's own until the board is turned."""
        color = chess.BLACK if self.session.flipped else chess.WHITE
        errors = worth_retrying(digest.mistakes[color])
        label = f"Retry {len(errors)} mistake{'s' * (len(errors) != 1)}" if errors else "Nothing to retry"
        tip = f"Find better moves for {side(color)}. Turn the board for {side(not color)}."
        retry = partial(self.commands.retry, errors)
        ui.button(label, rect, retry, style="primary" if errors else "plain", enabled=bool(errors), tip=tip)

    def _go(self, reviewing: Reviewing, move: MoveReview | None) -> None:
        if move:
            self._overview_at = None
            self._lesson.leave_line()
            self.session.show(reviewing.nodes[move.ply])
