"""The panel beside the board: how the game stands, its moves, and what can be done in it."""

from functools import partial

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import LEADING, SMALL
from ...toolkit.paint.command import draw_command
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.status import status_of
from .buttons import game_buttons, step_buttons
from .moves import MoveList, comment_on

BUTTON = 32


class GamePanel:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._moves = MoveList(self.session)

    def draw(self, ui: Widgets, rect: FRect) -> None:
        ui.canvas.box(rect, colors.PANEL, 8)
        if rect.height > 400:
            self._draw_tall(ui, rect.inflate(-20, -20))
        elif rect.height < 100:
            self._draw_strip(ui, rect.inflate(-16, -12))
        else:
            self._draw_squat(ui, rect.inflate(-16, -14))

    def _draw_tall(self, ui: Widgets, room: FRect) -> None:
        canvas, status = ui.canvas, status_of(self.session)
        head = cut_top(room, 62, 6).inflate(-4, 0)
        canvas.text(status.headline, cut_top(head, 24), size=17, bold=True)
        canvas.paragraph(status.detail, head, size=SMALL)
        canvas.rule(room.left, room.right, room.top - 4)

        actions = game_buttons(self.commands)
        for first in reversed(range(0, len(actions), 2)):
            pair = actions[first : first + 2]
            for command, cell in zip(pair, columns(cut_bottom(room, BUTTON, 5), len(pair), 5), strict=True):
                draw_command(ui, cell, command)
        self._draw_typed(ui, cut_bottom(room, BUTTON, 5))
        self._draw_steps(ui, cut_bottom(room, BUTTON, 6), gap=4)
        self._draw_variations(ui, room)
        self._draw_comment(ui, room, lines=8)
        self._moves.draw(ui, room)

    def _draw_strip(self, ui: Widgets, row: FRect) -> None:
        self._draw_steps(ui, cut_right(row, 170, 6), gap=2)
        ui.canvas.text(status_of(self.session).headline, row.move(3, 0), bold=True)

    def _draw_squat(self, ui: Widgets, room: FRect) -> None:
        status = status_of(self.session)
        head = cut_top(room, 26, 4)
        if self.session.typed:
            self._draw_typed(ui, head)
        elif not self.session.game.live and comment_on(self.session.line.node):
            if self.session.game.ending:
                cut_left(head, ui.canvas.text(status.headline, head.move(3, 0), bold=True), 12)
            self._draw_comment(ui, head, lines=1)
        else:
            ui.area("Status", head, None, status.detail)
            cut_left(head, ui.canvas.text(status.headline, head.move(3, 0), bold=True), 12)
            ui.canvas.text(status.brief, head, colors.SOFT, SMALL, align="right")
        actions, side = game_buttons(self.commands), cut_right(room, 116, 8)
        for command in actions:
            draw_command(ui, cut_top(side, 29, 4), command)
        self._draw_steps(ui, cut_bottom(room, 30, 3), gap=2)
        self._draw_variations(ui, room)
        self._moves.draw(ui, room)

    def _draw_steps(self, ui: Widgets, row: FRect, gap: float) -> None:
        steps = step_buttons(self.commands)
        for command, cell in zip(steps, columns(row, len(steps), gap), strict=True):
            draw_command(ui, cell, command, labelled=False, style="quiet")

    def _draw_typed(self, ui: Widgets, rect: FRect) -> None:
        canvas, typed = ui.canvas, self.session.typed
        canvas.box(rect, colors.SUNKEN, 6)
        ui.area("Type a move", rect, None, "Just type, such as Nf3, exd5 or e2e4, and press Enter")
        inside = rect.inflate(-20, 0)
        if typed:
            canvas.frame(rect, colors.ACCENT_TEXT, 1, 6)
            canvas.text("Enter plays", cut_right(inside, 74), colors.FAINT, SMALL, align="right")
            width = canvas.text(typed, inside, bold=True)
            canvas.box(FRect(inside.left + width + 1, rect.centery - 8, 1.5, 16), colors.TEXT)
        else:
            canvas.text("Type a move, such as Nf3", inside, colors.FAINT, SMALL)

    def _draw_variations(self, ui: Widgets, room: FRect) -> None:
        """Takes room from the move list for the moves that were tried in this one's place."""
        session, canvas, node = self.session, ui.canvas, self.session.line.node
        line = session.line
        ways = []
        if (fork := line.fork) is not None:
            ways.append(("Back to the game", line.nodes[fork].next() or line.nodes[fork]))
        if node.parent:
            before = line.boards[line.ply - 1]
            rivals = [each for each in node.parent.variations[1:] if each is not node]
            ways += [(f"or {before.san(each.move)}", each) for each in rivals]
        if ways:
            strip = cut_bottom(room, 24, 4)
            for label, target in ways:
                if (width := canvas.measure(label, SMALL) + 16) <= strip.width:
                    cell = cut_left(strip, width, 4)
                    pointed = ui.area(label, cell, partial(session.show, target))
                    canvas.box(cell, colors.HOVERED if pointed else colors.RAISED, 5)
                    canvas.text(label, cell, colors.ACCENT_TEXT, SMALL, align="center")

    def _draw_comment(self, ui: Widgets, room: FRect, lines: int) -> None:
        canvas = ui.canvas
        if comment := comment_on(self.session.line.node):
            count = min(lines, len(canvas.wrap(comment, room.width - 16, SMALL)))
            box = cut_bottom(room, count * SMALL * LEADING + 8, 4)
            canvas.box(box, colors.SUNKEN, 6)
            canvas.paragraph(comment, box.inflate(-16, -8), size=SMALL)
            ui.area("Comment", box, partial(self.commands.read, "Comment", comment), "Click to read it all")
