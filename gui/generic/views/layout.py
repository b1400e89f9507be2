"""Where the parts of the screen go in a window of any size."""

from typing import NamedTuple

from pygame import FRect

from ...toolkit.paint import toolbar
from ...toolkit.paint.canvas import Canvas
from ...toolkit.paint.rects import cut_bottom, cut_right, cut_top

BAR, TRANSPORT, MARGIN, STATUS, CARD = 46, 62, 12, 22, 70
NARROWEST_PANEL, WIDEST_PANEL = 350, 470


class Layout(NamedTuple):
    toolbar: FRect
    bar: FRect
    """Above the board, for the players."""
    board: FRect
    transport: FRect
    card: FRect
    """How the game stands."""
    tabs: FRect
    status: FRect

    @property
    def view(self) -> FRect:
        return self.bar.unionall([self.transport, self.card, self.status]).inflate(MARGIN, 0)


def lay_out(canvas: Canvas, aspect: float) -> Layout:
    """`aspect` is the board's width to its height."""
    room = canvas.rect.copy()
    top = cut_top(room, toolbar.HEIGHT, 2)
    room.inflate_ip(-2 * MARGIN, 0)
    cut_bottom(room, 4)
    width = min((room.height - BAR - TRANSPORT) * aspect, room.width - MARGIN - NARROWEST_PANEL)
    beside = min(room.width - MARGIN - width, WIDEST_PANEL)
    room.inflate_ip(
        width + MARGIN + beside - room.width, min(0, max(width / aspect + BAR + TRANSPORT, 760) - room.height)
    )

    panel = cut_right(room, beside, MARGIN)
    cut_top(panel, 6)
    status, card = cut_bottom(panel, STATUS, 5), cut_top(panel, CARD, 6)
    room.inflate_ip(0, width / aspect + BAR + TRANSPORT - room.height)
    bar, transport = cut_top(room, BAR), cut_bottom(room, TRANSPORT)
    return Layout(top, bar, room, transport, card, panel, status)
