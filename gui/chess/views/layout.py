"""Where the parts of the main screen go in a window of any size."""

from typing import NamedTuple

from pygame import FRect

from ...toolkit.paint.canvas import Canvas
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_top
from ...toolkit.paint.toolbar import HEIGHT as TOOLBAR

BAR, MARGIN, EVALUATION_BAR = 46, 12, 10
STATUS, STRIP = 22, 44
MOVES, TABS = 236, 366
"""The widths of the two panels, side by side."""


class Layout(NamedTuple):
    toolbar: FRect
    board: FRect
    status: FRect
    game: FRect
    tabs: FRect | None

    @property
    def evaluation_bar(self) -> FRect:
        return FRect(self.board.left - EVALUATION_BAR - 4, self.board.top, EVALUATION_BAR, self.board.height)

    @property
    def top_bar(self) -> FRect:
        return FRect(self.board.left, self.board.top - BAR, self.board.width, BAR)

    @property
    def bottom_bar(self) -> FRect:
        return FRect(self.board.left, self.board.bottom, self.board.width, BAR)


def lay_out(canvas: Canvas, *, tabs: bool, strip: bool = False) -> Layout:
    """With `strip`, a game's panel that has to stand above the tabs is only one line high."""
    room = canvas.rect.copy()
    toolbar = cut_top(room, TOOLBAR)
    edge = EVALUATION_BAR + 10
    room.update(edge, room.top + 2, room.width - edge - MARGIN, room.height - 4)
    beside = tabs and room.width >= 1130
    panels: float = MOVES + MARGIN + TABS if beside else TABS - 16 if tabs else 290

    # Squares of whole pixels keep the board and the pieces sharp.
    side = int(min(room.height - 2 * BAR, room.width - MARGIN - panels) * canvas.scale / 8) * 8 / canvas.scale
    panels = min(room.width - MARGIN - side, panels * (1.2 if beside else 1.4))
    left = canvas.px(room.centerx - (side + MARGIN + panels) / 2) / canvas.scale
    board = FRect(left, canvas.px(room.centery - side / 2) / canvas.scale, side, side)

    # The panels line up with the players' names, unless a small board would make them too short.
    height = side + 2 * BAR - 12 if side > 580 else min(room.height - 16, 760)
    rest = FRect(board.right + MARGIN, 0, panels, height)
    rest.centery = room.centery
    status = cut_bottom(rest, STATUS, 5)
    if not tabs:
        return Layout(toolbar, board, status, rest, None)
    if beside:
        game = cut_left(rest, MOVES * panels / (MOVES + MARGIN + TABS), MARGIN)
    else:
        game = cut_top(rest, STRIP if strip else 172, 6)
    return Layout(toolbar, board, status, game, rest)
