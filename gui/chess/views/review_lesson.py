"""One reviewed move: its reasons, and its lines, which can be played on the board."""

from dataclasses import dataclass
from functools import partial

import chess
from chess.pgn import GameNode
from pygame import FRect

from agentchess.chess.formats.pgn.tree import subtree
from agentchess.review import MoveReview
from agentchess.review.reasons.reason import Reason
from agentchess.review.reasons.summary import VERDICTS

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.explaining import Demonstration
from ..state.review_digest import Digest, ShownLine
from ..state.reviewing import Reviewing
from .reasons import LINE, ReasonList
from .review_overview import ink_of

ROW = 22
NO_REASONS = "The file gives only the evaluation. A review finds the reason."


@dataclass(frozen=True)
class Preview(Demonstration):
    """The end of a line, which stands still."""

    @property
    def plies(self) -> int:
        return len(self.reason.line)


class LessonView:
    def __init__(self, commands: Commands) -> None:
        self.session = commands.session
        self._reasons = ReasonList(commands)
        self._move: MoveReview | None = None
        self._path: list[GameNode] = []
        """The line that was entered, from the position that it starts from."""

    def subject(self, reviewing: Reviewing) -> MoveReview | None:
        """The move shown. It stays the subject while one of its lines is played, or tried further."""
        node, main = self.session.line.node, reviewing.nodes
        if self._path and (self._path[0] not in main or (node not in self._path and node in main)):
            self.leave_line()
        if not self._path:
            self._move = reviewing.verdicts.get(node)
        return self._move

    def leave_line(self) -> None:
        self._path = []

    def draw(self, ui: Widgets, room: FRect, reviewing: Reviewing, digest: Digest, move: MoveReview) -> None:
        canvas = ui.canvas
        for line in reversed(digest.lines.get(move.ply, [])):
            self._draw_line(ui, cut_bottom(room, ROW), reviewing, line)
        if note := digest.note(move):
            ink = colors.GOOD_TEXT if move.praise else colors.SOFT
            cut_top(room, canvas.paragraph(note, room, ink, SMALL, bold=bool(move.praise)), 1)
        if move.why:
            self._reasons.draw(ui, room, move.why)
        elif move.judgement:
            heading = f"{move.san} is {VERDICTS[move.judgement]}"
            canvas.text(heading, cut_top(room, LINE, 2), ink_of(move), SMALL, bold=True)
            canvas.paragraph(NO_REASONS, room, colors.FAINT, SMALL)

    def _draw_line(self, ui: Widgets, row: FRect, reviewing: Reviewing, line: ShownLine) -> None:
        canvas = ui.canvas
        ink = colors.BAD_TEXT if line.name == "Refutation" else colors.GOOD_TEXT
        canvas.text(line.name, cut_left(row, canvas.measure("Refutation", 12, True) + 4), ink, 12, bold=True)
        is_entered = [node.move for node in self._path[1:]] == list(line.moves)
        for plies, san in enumerate(line.sans, 1):
            if (width := canvas.measure(san, SMALL) + 8) > row.width:
                break
            cell, enter = cut_left(row, width), partial(self._enter, reviewing, line, plies)
            is_shown = is_entered and self.session.line.node is self._path[plies]
            ui.row(f"{line.name} {plies}", cell, enter, is_shown)
            canvas.text(san, cell, colors.TEXT, SMALL, align="center")
            if ui.hovers(cell) and not is_shown:
                moves = line.moves[:plies]
                reason = Reason(moves[0].from_square, "line", (), moves, "", "", ply=-1)
                self.session.focus.reason = Preview(line.board, reason)

    def _enter(self, reviewing: Reviewing, line: ShownLine, plies: int) -> None:
        """It becomes a variation, which the keys step through and in which other moves can be tried."""
        self._path = [reviewing.nodes[line.ply]]
        start, name = self._path[0], f"the line {' '.join(line.sans[:2])}…"
        with self.session.game.edits.making(name, start, *subtree(start.parent or start)):
            for move in line.moves:
                self._path.append(self._beside_game(self._path[-1], move))
        self.session.show(self._path[-1])
        self.session.show(self._path[plies])

    def _beside_game(self, node: GameNode, move: chess.Move) -> GameNode:
        if node is self.session.game.last and node.parent and node.move:
            # After the last move, the line would become part of the game.
            twins = (each for each in node.parent.variations[1:] if each.move == node.move)
            node = next(twins, None) or node.parent.add_variation(node.move)
        return node.variation(move) if node.has_variation(move) else node.add_variation(move)
