"""What all dialogs share: a card over the dimmed screen, which Enter confirms and Escape closes."""

from collections.abc import Sequence

import pygame
from pygame import FRect

from ..paint import colors
from ..paint.rects import cut_right, cut_top
from ..paint.widgets import Action, Widgets

BUTTON = 36


class Dialog:
    title = ""
    size: tuple[float, float] = 480, 200
    closed = False
    parent: "Dialog | None" = None
    """The one that is shown again when this one closes."""
    interruptible = False
    """Whether a prompt may come over it, and need not wait."""

    def draw(self, ui: Widgets) -> None:
        canvas = ui.canvas
        canvas.dim()
        card = FRect(
            0, 0, min(self.size[0], canvas.rect.width - 24), min(self.size[1], canvas.rect.height - 24)
        )
        card.center = canvas.rect.center
        canvas.box(card.inflate(2, 2), colors.LINE, 13)
        canvas.box(card, colors.PANEL, 12)
        room = card.inflate(-44, -36)
        head = cut_top(room, 30, 12)
        cross = cut_right(head, 30, 8)
        ink = colors.TEXT if ui.area("Close", cross, self.cancel, "Close  (Esc)") else colors.FAINT
        canvas.icon("close", cross.center, ink)
        canvas.text(self.title, head, size=20, bold=True)
        self.draw_body(ui, room)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        raise NotImplementedError

    def draw_buttons(self, ui: Widgets, row: FRect, answers: Sequence[tuple[str, Action]]) -> None:
        """The first is the one that Enter presses. Leaves `row` as the room to their left."""
        for index, (label, action) in enumerate(answers):
            rect = cut_right(row, max(100, ui.canvas.measure(label, 14, True) + 36), 8)
            ui.button(label, rect, action, style="plain" if index else "primary")

    def take(self, event: pygame.Event) -> bool:
        """Sees each event first, and tells whether it has used it up."""
        return False

    def leave(self) -> None:
        """The window closes, or opens something else, while this is shown."""

    def step(self, rows: int) -> None:
        """The arrow and page keys."""

    def confirm(self) -> None:
        self.closed = True

    def cancel(self) -> None:
        self.closed = True
