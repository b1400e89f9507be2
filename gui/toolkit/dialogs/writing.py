"""Writing a few paragraphs. However it is left, the text is kept, unless the user discards it."""

import bisect
import contextlib
from collections.abc import Callable

import pygame
from pygame import FRect

from ..layouts import is_chord
from ..paint import colors
from ..paint.canvas import BODY, LEADING, SMALL, Canvas, Point
from ..paint.prose import line_spans
from ..paint.rects import cut_bottom, cut_top
from ..paint.scroller import Scroller
from ..paint.widgets import Widgets
from ..text_edit import TextEdit
from .dialog import BUTTON, Dialog

ROW = BODY * LEADING
LONGEST = 20_000
ENTER = pygame.K_RETURN, pygame.K_KP_ENTER
LINES = {pygame.K_UP: -1, pygame.K_DOWN: 1, pygame.K_PAGEUP: -10, pygame.K_PAGEDOWN: 10}


class WritingDialog(Dialog):
    def __init__(
        self,
        title: str,
        text: str,
        keep: Callable[[str], object],
        place: Callable[[], FRect],
        *,
        one_line: bool = False,
    ) -> None:
        """It stands at `place`, and leaves the rest of the screen as it is, to be written about."""
        self.title, self.edit = title, TextEdit(text, 200 if one_line else LONGEST)
        self._text, self._keep, self._place, self._one_line = text, keep, place, one_line
        self._scroller, self._refused = Scroller(), False
        if one_line:
            self.edit.select_all()

    def draw(self, ui: Widgets) -> None:
        canvas, card = ui.canvas, self._place().copy()
        card.height = 190 if self._one_line else card.height
        ui.area("Close", canvas.rect, self.confirm)
        ui.area("", card, lambda: None)
        canvas.box(card.inflate(4, 4), colors.ACCENT, 10)
        canvas.box(card, colors.PANEL, 8)
        room = card.inflate(-24, -20)
        canvas.text(self.title, cut_top(room, 26, 6), size=17, bold=True)
        self.draw_buttons(
            ui, cut_bottom(room, BUTTON, 4), [("Done", self.confirm), ("Discard", self._discard)]
        )
        note = "Enter keeps it." if self._one_line else "Enter keeps it. Shift+Enter begins a paragraph."
        note = f"There is room for {self.edit.longest:,} characters." if self._refused else note
        canvas.text(note, cut_bottom(room, 22, 4), colors.BAD_TEXT if self._refused else colors.FAINT, SMALL)
        canvas.box(room, colors.SUNKEN, 6)
        self._draw_text(ui, room.inflate(-16, -12))

    def take(self, event: pygame.Event) -> bool:
        if event.type == pygame.TEXTINPUT:
            self._insert(event.text)
            return True
        return event.type == pygame.KEYDOWN and self._press(event.key, event.mod)

    def confirm(self) -> None:
        if not self.closed and self.edit.text != self._text:
            self._keep(self.edit.text)
        self.closed = True

    cancel = leave = confirm

    def _discard(self) -> None:
        self.closed = True

    def _insert(self, text: str) -> None:
        self._refused = not self.edit.insert(" ".join(text.splitlines()) if self._one_line else text)

    def _press(self, key: int, modifiers: int) -> bool:
        edit, chord, select = self.edit, is_chord(modifiers), bool(modifiers & pygame.KMOD_SHIFT)
        line = self._line_of(edit.caret)
        if key in ENTER and select:
            self._insert("\n\n")
        elif key in (pygame.K_LEFT, pygame.K_RIGHT):
            edit.move(1 if key == pygame.K_RIGHT else -1, word=chord, select=select)
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            edit.erase(1 if key == pygame.K_DELETE else -1, word=chord)
        elif key in LINES:
            edit.go(self._place_at(line + LINES[key], self._across(line, edit.caret)), select=select)
        elif key == pygame.K_HOME:
            edit.go(0 if chord else self._spans[line].start, select=select)
        elif key == pygame.K_END:
            edit.go(len(edit.text) if chord else self._end_of(line), select=select)
        elif chord:
            self._chord(key)
        else:
            return key == pygame.K_TAB
        return True

    def _chord(self, key: int) -> None:
        edit = self.edit
        with contextlib.suppress(pygame.error, UnicodeError):  # The clipboard has no text, or takes none.
            if key == pygame.K_a:
                edit.select_all()
            elif key == pygame.K_z:
                edit.undo()
            elif key == pygame.K_v:
                self._insert(pygame.scrap.get_text())
            elif key in (pygame.K_c, pygame.K_x) and edit.caret != edit.anchor:
                pygame.scrap.put_text(edit.text[edit.selection])
                if key == pygame.K_x:
                    edit.insert("")
            elif key in (*ENTER, pygame.K_s):
                self.confirm()

    def _draw_text(self, ui: Widgets, rect: FRect) -> None:
        canvas, edit = ui.canvas, self.edit
        self._canvas: Canvas = canvas
        self._spans = line_spans(canvas, edit.text, rect.width, BODY)

        def place(point: Point) -> int:
            return self._place_at(
                self._scroller.first + int((point[1] - rect.top) // ROW), point[0] - rect.left
            )

        ui.draggable("Text", rect, lambda at: edit.go(place(at)), lambda at: edit.go(place(at), select=True))
        line, chosen = self._line_of(edit.caret), edit.selection
        for index, row in self._scroller.rows(ui, rect, len(self._spans), ROW, (line, edit.caret)):
            span = self._spans[index]
            if (first := max(span.start, chosen.start)) < (end := min(span.stop, chosen.stop)):
                left, right = self._across(index, first), self._across(index, end)
                canvas.box(FRect(row.left + left, row.top, right - left, ROW), colors.SELECTED)
            canvas.text(edit.text[span], FRect(row.topleft, (rect.width + 8, ROW)))
            if index == line:
                canvas.box(
                    FRect(row.left + self._across(line, edit.caret), row.top + 1, 1.5, ROW - 2), colors.TEXT
                )

    def _line_of(self, place: int) -> int:
        return bisect.bisect(self._spans, place, key=lambda span: span.start) - 1

    def _end_of(self, line: int) -> int:
        """The very end of a line that was wrapped is the beginning of the next."""
        end = int(self._spans[line].stop)
        return end - (self._line_of(end) != line)

    def _across(self, line: int, place: int) -> float:
        return self._canvas.measure(self.edit.text[self._spans[line].start : place])

    def _place_at(self, line: int, across: float) -> int:
        if not 0 <= line < len(self._spans):
            return 0 if line < 0 else len(self.edit.text)
        places = range(self._spans[line].start, self._end_of(line) + 1)
        return min(places, key=lambda place: abs(self._across(line, place) - across))
