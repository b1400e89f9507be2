"""The Notes tab: all that is said about the move shown, and the means to say more."""

from functools import partial

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.prose import Prose
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Action, Widgets
from ..commands import Commands
from ..state import notes
from ..state.line import numbered

TOOL = 28
PENS = dict(zip(notes.COLORS, ("", "  (Shift)", "  (Alt)", "  (Shift+Alt)"), strict=True))
UNSAID = "Click here to write a comment. Drag on the board with the right button to draw an arrow."


class NotesView:
    def __init__(self, commands: Commands) -> None:
        self.session, self.study = commands.session, commands.study
        self._prose = Prose()

    def draw(self, ui: Widgets, room: FRect) -> None:
        possible = self.study.annotating.possible
        self._draw_heading(ui, cut_top(room, 26, 4))
        if possible:
            self._draw_tools(ui, cut_bottom(room, TOOL, 4))
        if possible and self.session.line.ply:
            self._draw_marks(ui, cut_bottom(room, TOOL, 6))
        self._draw_choices(ui, room)
        ui.area("Comment", room, self.study.write)
        if comment := notes.comment_on(self.session.line.node):
            self._prose.draw(ui, room, comment)
        elif possible:
            ui.canvas.paragraph(UNSAID, room, colors.FAINT, SMALL)

    def _draw_heading(self, ui: Widgets, row: FRect) -> None:
        canvas, line, chapter = ui.canvas, self.session.line, self.session.game.chapter
        node = line.node
        write = Command(
            "Write a comment", "pencil", self.study.write, "Ctrl+T", self.study.annotating.possible
        )
        draw_command(ui, cut_right(row, TOOL, 4), write, labelled=False, style="quiet")
        if node.move is None:
            canvas.text(chapter.title if chapter else "The first position", row, bold=True)
            return
        move = numbered(line.boards[line.ply - 1], node.move) + notes.signs_of(node.nags)
        cut_left(row, canvas.text(move, row, size=17, bold=True), 10)
        meanings = " · ".join(mark.meaning for mark in notes.marks_of(node.nags).values())
        ui.area("Meaning", row, None, meanings)
        canvas.text(meanings, row, colors.SOFT, SMALL)

    def _draw_choices(self, ui: Widgets, room: FRect) -> None:
        """Where the moves branch, or a variation ends, it says how to go on."""
        canvas, line = ui.canvas, self.session.line
        ways: list[tuple[str, Action]] = [
            (numbered(line.board, each.move) + notes.signs_of(each.nags), partial(self.session.show, each))
            for each in line.node.variations[:8] * (len(line.node.variations) > 1)
        ]
        if not ways and not line.node.is_mainline():
            ways = [("Back to the main line", self.study.to_main_line)]
        strip = cut_bottom(room, 24, 6) if ways else FRect()
        for label, go in ways:
            if (width := canvas.measure(label, SMALL) + 16) <= strip.width:
                cell = cut_left(strip, width, 4)
                canvas.box(cell, colors.HOVERED if ui.area(label, cell, go) else colors.SELECTED, 5)
                canvas.text(label, cell, size=SMALL, align="center")

    def _draw_marks(self, ui: Widgets, row: FRect) -> None:
        node, mark = self.session.line.node, self.study.annotating.mark
        has = notes.marks_of(node.nags)
        for label, width, marks, tip in (
            ("More", 50, notes.OTHER_MARKS, "Only move, novelty, zugzwang and others"),
            ("Position", 70, notes.POSITION_MARKS, "Who stands better"),
        ):
            choose, style = (
                partial(self.study.choose_among, marks),
                "chosen" if has.keys() & marks else "plain",
            )
            ui.button(label, cut_right(row, width, 3), choose, style=style, tip=tip)
        cells = columns(row, len(notes.MOVE_MARKS), 3)
        for (nag, (sign, meaning)), cell in zip(notes.MOVE_MARKS.items(), cells, strict=True):
            style = "chosen" if nag in has else "plain"
            ui.button(sign, cell, partial(mark, nag), style=style, tip=meaning)

    def _draw_tools(self, ui: Widgets, row: FRect) -> None:
        canvas, board_input = ui.canvas, self.session.board_input
        for color, key in PENS.items():
            cell, tip = cut_left(row, 25), f"Right-drag draws in {color}{key}"
            pointed = ui.area(color.capitalize(), cell, partial(setattr, board_input, "pen", color), tip)
            if pointed or color == board_input.pen:
                canvas.disc(cell.center, 23, colors.TEXT if color == board_input.pen else colors.DISABLED)
                canvas.disc(cell.center, 20, colors.PANEL)
            canvas.disc(cell.center, 16, colors.ARROWS[color][:7])
        drawn = bool(board_input.marks or self.session.line.node.arrows())
        rub_out = Command("Rub out the arrows", "close", self.study.annotating.rub_out, enabled=drawn)
        draw_command(ui, cut_left(row, 26, 6), rub_out, labelled=False, style="quiet")
        commands = self.study.tree_commands()
        for command, cell in zip(commands, columns(row, len(commands), 3), strict=True):
            draw_command(ui, cell, command, labelled=False)
