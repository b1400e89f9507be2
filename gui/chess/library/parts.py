"""What these screens share: the wait for an index, a bar of results, a side, and a striped row."""

from collections.abc import Sequence
from typing import TypeVar

import chess
from pygame import FRect

from agentchess.core.traces.words import counted

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_progress, draw_words
from ...toolkit.paint.canvas import SMALL, Canvas, Point
from ...toolkit.paint.rects import cut_left, cut_top
from ...toolkit.paint.widgets import Action, Widgets
from .indexed import SECONDS_BETWEEN_LOOKS, Indexed

T = TypeVar("T")

ROW = 28
BLACK = "#0b0c0f"
BY_COLOR = (colors.PALE, colors.INK), ("#7b818e", colors.WHITE), (BLACK, colors.WHITE)
BY_OUTCOME = (colors.GOOD, colors.WHITE), (colors.GREY, colors.WHITE), (colors.BAD, colors.WHITE)


def ready(ui: Widgets, room: FRect, indexed: Indexed[T]) -> T | None:
    """What has been read. Until there is any, this draws why not."""
    indexed.follow()
    ui.wake_in(SECONDS_BETWEEN_LOOKS)
    room = room.inflate(-8, -8)
    if advance := indexed.advance:
        ui.wake_in(0.2)
        draw_words(ui, room, "Indexing…", "This is done once, and again if the games change.")
        draw_progress(ui, cut_top(room, 8, 8), advance.share)
        ui.canvas.text(counted(advance.games, "game"), cut_top(room, 20, 8), colors.SOFT, SMALL)
        ui.button("Stop", cut_left(cut_top(room, 32), 110), indexed.cancel)
        return None
    if indexed.failure:
        draw_words(ui, room, "No games to show", f"{indexed.failure.rstrip('.')}.")
        ui.button("Try again", cut_left(cut_top(room, 32), 110), indexed.try_again)
    elif indexed.value is None:
        ui.canvas.text("Reading…", cut_top(room, 24), colors.SOFT)
    return indexed.value


def draw_shares(
    canvas: Canvas, rect: FRect, shares: Sequence[float], paints: Sequence[tuple[str, str]]
) -> None:
    """Each part has its percentage on it, if there is room."""
    canvas.box(rect.inflate(2, 2), colors.LINE)
    room = rect.copy()
    for share, (fill, ink) in zip(shares, paints, strict=True):
        part = cut_left(room, share * rect.width)
        canvas.box(part, fill)
        if part.width > canvas.measure(f"{share:.0%}", 12) + 2:
            canvas.text(f"{share:.0%}", part, ink, 12, align="center")


def draw_side(canvas: Canvas, center: Point, color: chess.Color) -> None:
    canvas.disc(center, 16, colors.FAINT)
    canvas.disc(center, 12, colors.WHITE if color else BLACK)


def draw_row(
    ui: Widgets, name: str, row: FRect, action: Action, index: int, chosen: bool, tip: str = ""
) -> None:
    pointed = ui.area(name, row, action, tip)
    if chosen or pointed or index % 2:
        ui.canvas.box(row, colors.SELECTED if chosen else colors.HOVERED if pointed else colors.STRIPE, 4)
