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
NARROWEST_MOVES, NARROWEST_TABS = 214, 350
SQUAT = 174
"""The height of the game's panel above the tabs, in the smallest window."""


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
    def beside_board(self) -> FRect:
        """The tabs' place, or all the room beside the board where that is one column."""
        return self.tabs if self.tabs and self.tabs.top == self.game.top else self.game.union(self.status)

    @property
    def top_bar(self) -> FRect:
        return FRect(self.board.left, self.board.top - BAR, self.board.width, BAR)

    @property
    def bottom_bar(self) -> FRect:
        return FRect(self.board.left, self.board.bottom, self.board.width, BAR)


def lay_out(canvas: Canvas, *, tabs: bool, strip: bool = False, notes: bool = False) -> Layout:
    """Above the tabs, the game's panel is one line high with `strip`, and taller with `notes`."""
    room = canvas.rect.copy()
    toolbar = cut_top(room, TOOLBAR)
    edge = EVALUATION_BAR + 10
    room.update(edge, room.top + 2, room.width - edge - MARGIN, room.height - 4)
    # The panels go side by side as soon as that costs the board little. It grows before they do.
    spare, narrowest = (
        room.width - MARGIN - (room.height - 2 * BAR),
        NARROWEST_MOVES + MARGIN + NARROWEST_TABS,
    )
    beside = tabs and (spare >= narrowest - 70 or room.width >= 1130)
    widest = MOVES + MARGIN + TABS
    panels: float = max(narrowest, min(spare, widest)) if beside else NARROWEST_TABS if tabs else 290

    # Squares of whole pixels keep the board and the pieces sharp.
    side = int(min(room.height - 2 * BAR, room.width - MARGIN - panels) * canvas.scale / 8) * 8 / canvas.scale
    panels = min(room.width - MARGIN - side, panels * (1.3 if beside else 1.5))
    left = canvas.px(room.centerx - (side + MARGIN + panels) / 2) / canvas.scale
    board = FRect(left, canvas.px(room.centery - side / 2) / canvas.scale, side, side)

    # The panels line up with the players' names, unless a small board would make them too short.
    height = side + 2 * BAR - 12 if side > 580 and beside else min(room.height - 16, 900)
    rest = FRect(board.right + MARGIN, 0, panels, height)
    rest.centery = room.centery
    status = cut_bottom(rest, STATUS, 5)
    if not tabs:
        return Layout(toolbar, board, status, rest, None)
    if beside:
        game = cut_left(rest, min(MOVES * panels / widest, panels - MARGIN - NARROWEST_TABS), MARGIN)
    else:
        squat = max(SQUAT + 75 * notes, min(SQUAT + 75 * notes + (rest.height - 573) * 0.6, 390))
        game = cut_top(rest, STRIP if strip else squat, 6)
    return Layout(toolbar, board, status, game, rest)
