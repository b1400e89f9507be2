"""The board editor's panel: a palette, the rest of what a position is, and what to do with it."""

import contextlib
from collections.abc import Callable
from functools import partial

import chess
import pygame
from pygame import FRect

from ...toolkit.layouts import is_chord
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.forms import CONTROL, draw_choice
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.editor import Editor, Tool
from ..state.game import ending_text, side
from . import palette
from .activity import ActivityView
from .grid import Grid
from .pieces import draw_piece

ICONS = {Tool.MOVE: "pointer", Tool.ERASE: "bin"}
HELP = "Drag a piece off the board, or right-click it, to remove it."
LABEL = 78


class EditorView(ActivityView[Editor]):
    def draw_panel(self, ui: Widgets, rect: FRect) -> None:
        canvas, editor, room = ui.canvas, self.activity, rect.inflate(-24, -20)
        canvas.box(rect, colors.PANEL, 8)
        head = cut_top(room, 28, 8)
        for command in (
            Command("Leave the editor", "close", self._leave, "Esc"),
            Command("Undo", "undo", editor.undo, "Ctrl+Z", editor.can_undo),
        ):
            draw_command(ui, cut_right(head, 30, 2), command, labelled=False, style="quiet")
        canvas.text("Board editor", head, size=17, bold=True)

        height = min(54, room.width / 7)
        for color, tool in zip(chess.COLORS, Tool, strict=True):
            self._draw_palette(ui, cut_top(room, height, 3), color, tool)
        cut_top(room, 6)
        self._draw_row(
            ui,
            cut_top(room, CONTROL, 14),
            Command("Clear", "", partial(editor.set_up, chess.Board(None)), tip="Empty the board"),
            Command("Reset", "", partial(editor.set_up, chess.Board()), tip="The start position"),
            Command("Flip", "", self.commands.flip, "Ctrl+F", tip="Flip the board"),
        )
        self._draw_rights(ui, room)
        self._draw_ways_out(ui, room)

    def draw_bars(self, ui: Widgets, top: FRect, bottom: FRect) -> bool:
        editor, row = self.activity, top.inflate(0, -14)
        for command in (
            Command("Paste a FEN", "save", self._paste, "Ctrl+V"),
            Command("Copy the FEN", "copy", self.commands.import_export.copy_fen, "Ctrl+C"),
        ):
            draw_command(ui, cut_right(row, 32, 4), command, labelled=False)
        text = editor.position.board.fen() if editor.typed is None else editor.typed
        ui.entry("FEN", row, text, partial(editor.read, typed=True), example="Type or paste a FEN")
        ui.canvas.text(HELP, bottom, colors.FAINT, SMALL, align="center")
        return True

    def draw_above_widgets(self, ui: Widgets, grid: Grid) -> None:
        canvas, editor = ui.canvas, self.activity
        if editor.selected is not None:
            canvas.box(grid.square(editor.selected), palette.PICKED_UP)
        if editor.held:
            draw_piece(canvas, editor.held.symbol(), ui.pointer, grid.side)
        elif isinstance(editor.tool, chess.Piece) and grid.at(ui.pointer) is not None:
            corner = ui.pointer[0] + grid.side * 0.3, ui.pointer[1] + grid.side * 0.3
            draw_piece(canvas, editor.tool.symbol(), corner, grid.side * 0.55)

    @property
    def dragging(self) -> bool:
        return self.activity.held is not None

    def press(self, button: int, point: Point, grid: Grid) -> bool:
        if (square := grid.at(point)) is None:
            self.activity.selected = None
        elif button == pygame.BUTTON_RIGHT:
            self.activity.put(square, None)
        else:
            self.activity.press(square)
        return True

    def release(self, button: int, point: Point, grid: Grid) -> bool:
        if button == pygame.BUTTON_LEFT:
            self.activity.release(grid.at(point))
        return True

    def key(self, key: int, modifiers: int) -> bool:
        editor = self.activity
        actions: dict[int, Callable[[], object]] = {pygame.K_RETURN: self._analyse}
        if is_chord(modifiers):
            undo = editor.redo if modifiers & pygame.KMOD_SHIFT else editor.undo
            actions = {
                pygame.K_z: undo,
                pygame.K_y: editor.redo,
                pygame.K_v: self._paste,
                pygame.K_n: self._play,
            }
        elif editor.selected is not None:
            actions |= dict.fromkeys(
                (pygame.K_DELETE, pygame.K_BACKSPACE), partial(editor.put, editor.selected, None)
            )
        if action := actions.get(key):
            action()
        return action is not None

    def letter(self, letter: str) -> bool:
        """A piece's letter in FEN chooses it."""
        if letter.isascii() and letter.lower() in "kqrbnp":
            self.activity.tool = chess.Piece.from_symbol(letter)
        return letter not in "?mM"

    def _draw_palette(self, ui: Widgets, row: FRect, color: chess.Color, other: Tool) -> None:
        canvas, editor = ui.canvas, self.activity
        tools: list[Tool | chess.Piece] = [
            other,
            *(chess.Piece(kind, color) for kind in chess.PIECE_TYPES[::-1]),
        ]
        for tool, cell in zip(tools, columns(row, len(tools), 3), strict=True):
            name = tool if isinstance(tool, Tool) else f"{side(color)} {chess.piece_name(tool.piece_type)}"
            pointed = ui.area(name, cell, partial(editor.pick, tool), "" if editor.held else name)
            if isinstance(tool, Tool):
                rest = colors.HOVERED if pointed else colors.RAISED
                canvas.box(cell, colors.ACCENT if tool == editor.tool else rest, 6)
                canvas.icon(
                    ICONS[tool], cell.center, colors.WHITE if tool == editor.tool else colors.TEXT, 22
                )
            else:
                rest = "#a3a9b5" if pointed else "#868c99"
                canvas.box(cell, colors.ACCENT_HOVERED if tool == editor.tool else rest, 6)
                draw_piece(canvas, tool.symbol(), cell.center, cell.height * 0.92)

    def _draw_rights(self, ui: Widgets, room: FRect) -> None:
        editor, position = self.activity, self.activity.position

        def labelled(label: str, gap: float) -> FRect:
            row = cut_top(room, CONTROL, gap)
            ui.canvas.text(label, cut_left(row, LABEL), colors.SOFT, 14)
            return row

        turns = {side(color): color for color in chess.COLORS}
        draw_choice(ui, labelled("To move", 10), turns, position.draft.turn, editor.set_turn)
        for label, kingside, name in ("Castling", True, "O-O"), ("", False, "O-O-O"):
            for color, cell in zip(chess.COLORS, columns(labelled(label, 4), 2), strict=True):
                wing = color, kingside
                possible = bool(position.castling_rook(wing))
                ui.button(
                    f"{side(color)} {name}",
                    cell,
                    partial(editor.toggle_castling, wing),
                    style="chosen" if position.castles(wing) else "plain",
                    enabled=possible,
                    tip="" if possible else "The king or the rook is not on its square",
                )
        style, tip = "chosen" if position.draft.chess960 else "plain", "King and rook may start on any file"
        ui.button("As in Chess960", labelled("", 10), editor.toggle_chess960, style=style, tip=tip)
        row = labelled("En passant", 10)
        if squares := position.en_passant_squares():
            choices = {"No": None} | {chess.square_name(square): square for square in squares}
            draw_choice(ui, row, choices, position.board.ep_square, editor.set_en_passant)
        else:
            ui.canvas.text("No pawn could take so", row.move(4, 0), colors.FAINT, SMALL)

    def _draw_ways_out(self, ui: Widgets, room: FRect) -> None:
        editor, ending = self.activity, self.session.game.ending
        fault = editor.position.fault()
        label = "Add as a chapter" if editor.study else "Begin a study"
        self._draw_row(ui, cut_bottom(room, 32, 5), Command(label, "", self._add_chapter, enabled=not fault))
        self._draw_row(
            ui,
            cut_bottom(room, 34, 6),
            Command("Play", "play", self._play, "Ctrl+N", not (fault or ending), "Start a game from here"),
            Command(
                "Analyse", "graph", self._analyse, "Enter", not fault, "Try moves, and write notes", True
            ),
        )
        doubt = editor.remark or (f"{ending_text(ending)}." if ending else editor.position.oddity())
        if trouble := editor.refusal or fault:
            ui.canvas.paragraph(trouble, room, colors.BAD_TEXT, 14)
        else:
            ink = colors.AMBER_TEXT if doubt else colors.GOOD_TEXT
            ui.canvas.paragraph(doubt or "The position is legal.", room, ink, 14)

    def _draw_row(self, ui: Widgets, row: FRect, *commands: Command) -> None:
        for command, cell in zip(commands, columns(row, len(commands)), strict=True):
            draw_command(ui, cell, command._replace(primary=command.primary and command.enabled))

    def _paste(self) -> None:
        with contextlib.suppress(pygame.error, UnicodeError):
            self.activity.read(pygame.scrap.get_text())

    def _play(self) -> None:
        if not self.activity.position.fault() and not self.session.game.ending:
            self.commands.new_game(here=True)

    def _analyse(self) -> None:
        if not self.activity.position.fault():
            self.commands.import_export.analyse(self.activity.game())

    def _add_chapter(self) -> None:
        self.commands.import_export.add_chapter(self.activity.study, self.activity.game())
        self.commands.study.rename()

    def _leave(self) -> None:
        self.activity.pick(Tool.MOVE)
        self.activity.escape()
