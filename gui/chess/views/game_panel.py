"""The panel beside the board: how the game stands, its moves, and what can be done in it."""

from functools import partial

import pygame
from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.prose import Prose
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..commands import Commands
from ..state.chapters import Chapter
from ..state.game import side
from ..state.notes import comment_on
from ..state.status import status_of
from ..state.tabs import Tab
from .buttons import game_buttons, step_buttons
from .moves import MoveList

BUTTON = 32


class GamePanel:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._moves = MoveList(self.session, commands.study.offer_edits)
        self._prose = Prose(14)

    def draw(self, ui: Widgets, rect: FRect) -> None:
        ui.canvas.box(rect, colors.PANEL, 8)
        self._moves.hide()
        if rect.height > 400:
            self._draw_tall(ui, rect.inflate(-20, -20))
        elif rect.height < 100:
            self._draw_strip(ui, rect.inflate(-16, -12))
        else:
            self._draw_squat(ui, rect.inflate(-16, -14))

    def press(self, button: int, point: Point) -> bool:
        """Tells whether it was a right click on a move."""
        return button == pygame.BUTTON_RIGHT and not self.session.activity and self._moves.right_click(point)

    def _draw_tall(self, ui: Widgets, room: FRect) -> None:
        canvas, status = ui.canvas, status_of(self.session)
        if chapter := self.session.game.chapter:
            self._draw_chapter(ui, cut_top(room, 54, 2), chapter)
            head = cut_top(room, 22, 8).inflate(-4, 0)
            game, line = self.session.game, self.session.line
            # How a chapter ends may be what the reader is to find.
            tells = game.ending and (line.node is game.last or not chapter.among.is_study)
            words = status.brief if tells else f"{side(line.board.turn)} to move"
            canvas.text(words, head, colors.SOFT, SMALL, align="center")
        else:
            head = cut_top(room, 62, 6).inflate(-4, 0)
            canvas.text(status.headline, cut_top(head, 24), size=17, bold=True)
            canvas.paragraph(status.detail, head, size=SMALL)
        canvas.rule(room.left, room.right, room.top - 4)

        actions = game_buttons(self.commands)
        roomy = all(canvas.measure(each.label, 14, each.primary) + 33 <= room.width / 2 for each in actions)
        for first in reversed(range(0, len(actions), 2)):
            pair = actions[first : first + 2]
            for command, cell in zip(pair, columns(cut_bottom(room, BUTTON, 5), len(pair), 5), strict=True):
                draw_command(ui, cell, command if roomy else command._replace(icon=""))
        self._draw_typed(ui, cut_bottom(room, BUTTON, 5))
        self._draw_steps(ui, cut_bottom(room, BUTTON, 6), gap=4)
        self._draw_way_back(ui, room)
        self._draw_comment(ui, room)
        self._moves.draw(ui, room)

    def _draw_strip(self, ui: Widgets, row: FRect) -> None:
        self._draw_steps(ui, cut_right(row, 170, 6), gap=2)
        ui.canvas.text(status_of(self.session).headline, row.move(3, 0), bold=True)

    def _draw_squat(self, ui: Widgets, room: FRect) -> None:
        status = status_of(self.session)
        chapter = self.session.game.chapter
        head = cut_top(room, 34 if chapter and not self._comment else 26, 4)
        if self.session.typed:
            self._draw_typed(ui, head)
        elif not self.session.game.live and self._comment:
            if self.session.game.ending:
                cut_left(head, ui.canvas.text(status.headline, head.move(3, 0), bold=True), 12)
            ui.canvas.box(head, colors.SUNKEN, 6)
            ui.canvas.text(self._comment, head.inflate(-16, 0), colors.SOFT, SMALL)
            ui.area("Comment", head, partial(self.session.open_tab, Tab.NOTES), "Click to read it all")
        elif chapter:
            self._draw_chapter(ui, head, chapter)
        else:
            ui.area("Status", head, None, status.detail)
            cut_left(head, ui.canvas.text(status.headline, head.move(3, 0), bold=True), 12)
            ui.canvas.text(status.brief, head, colors.SOFT, SMALL, align="right")
        actions, side = game_buttons(self.commands), cut_right(room, 116, 8)
        for command in actions:
            draw_command(ui, cut_top(side, 29, 4), command)
        self._draw_steps(ui, cut_bottom(room, 30, 3), gap=2)
        self._draw_way_back(ui, room)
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

    def _draw_chapter(self, ui: Widgets, row: FRect, chapter: Chapter) -> None:
        canvas, files, word = ui.canvas, self.commands.import_export, chapter.among.word.lower()
        for label, icon, key, step, cell in (
            (f"Previous {word}", "back", "[", -1, cut_left(row, 26, 3)),
            (f"Next {word}", "forward", "]", 1, cut_right(row, 26, 3)),
        ):
            there = 0 <= chapter.place + step < len(chapter.among)
            draw_command(
                ui, cell, Command(label, icon, partial(files.turn_chapter, step), key, there), labelled=False
            )
        choose = self.commands.study.offer_chapter if chapter.among.is_study else files.list_chapters
        if ui.area(f"{chapter.among.word}s", row, choose, f"{chapter.title}. Ctrl+L lists all {word}s."):
            canvas.box(row, colors.RAISED, 6)
        unsaved = len(chapter.among.unsaved)
        number = (
            f"{chapter.place + 1:,} of {len(chapter.among):,} · {unsaved} unsaved"
            if unsaved
            else chapter.number
        )
        ink = colors.AMBER_TEXT if unsaved else colors.SOFT
        canvas.text(number, cut_top(row, 16), ink, 12, align="center")
        if len(canvas.wrap(chapter.title, row.width, 14, True)) > 1 and row.height > 30:
            canvas.paragraph(chapter.title, row, colors.TEXT, SMALL, bold=True, align="center")
        else:
            canvas.text(chapter.title, row, size=14, bold=True, align="center")

    def _draw_way_back(self, ui: Widgets, room: FRect) -> None:
        """Out of a variation. The Notes tab has its own."""
        if not self.session.shows(Tab.NOTES) and not self.session.line.node.is_mainline():
            label, cell = "Back to the game", cut_bottom(room, 21, 3)
            pointed = ui.area(label, cell, self.commands.study.to_main_line)
            ui.canvas.box(cell, colors.HOVERED if pointed else colors.RAISED, 5)
            ui.canvas.text(label, cell, colors.ACCENT_TEXT, SMALL, align="center")

    @property
    def _comment(self) -> str:
        """Unless the Notes tab has it."""
        return "" if self.session.shows(Tab.NOTES) else comment_on(self.session.line.node)

    def _draw_comment(self, ui: Widgets, room: FRect) -> None:
        """Takes up to half of the room."""
        if comment := self._comment:
            needed = self._prose.height(ui.canvas, comment, room.width - 12)
            box = cut_bottom(room, min(needed, room.height / 2 // self._prose.row * self._prose.row) + 8, 4)
            ui.canvas.box(box, colors.SUNKEN, 6)
            ui.area("Comment", box, partial(self.commands.read, "Comment", comment))
            self._prose.draw(ui, box.inflate(-12, -8).move(2, 0), comment, colors.SOFT)
