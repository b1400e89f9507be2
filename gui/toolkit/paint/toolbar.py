"""The bar along the top of a window."""

from collections.abc import Callable, Sequence

import pygame
from pygame import FRect

from . import colors
from .command import Command, draw_command
from .rects import cut_left, cut_right
from .widgets import Widgets

HEIGHT, SQUARE, GAP = 46, 34, 2


def draw_toolbar(
    ui: Widgets,
    rect: FRect,
    title: str,
    logo: Callable[[int], pygame.Surface],
    choose_game: Callable[[], object],
    left: Sequence[Command],
    right: Sequence[Command],
    places: Sequence[Command] = (),
) -> None:
    """The game's logo and title open the list of games. Of `right`, only the first may get a label.

    `places` are words without icons. In a narrow window, only the first of `left` keeps its label.
    """
    canvas, row = ui.canvas, rect.inflate(-16, -14)
    canvas.box(rect, colors.PANEL)
    widths = [canvas.measure(command.label, 14) + 42 for command in left]
    names = [canvas.measure(command.label, 14, True) + 12 for command in places]
    spare = row.width - sum(widths + names) - SQUARE * len(right) - 66 - 10 * bool(places)
    spare -= GAP * (len(left) + len(places) + len(right))
    for labelled in 1, 0:
        if spare < 0:
            spare += sum(width - SQUARE for width in widths[labelled:])
            widths[labelled:] = [SQUARE] * len(widths[labelled:])
    words = canvas.measure(title, 17, True) + 6
    words *= words <= spare
    button = cut_left(row, 58 + words, 8)
    if ui.area("Other games", button, choose_game, "Choose another game  (F3)"):
        canvas.box(button, colors.RAISED, 6)
    canvas.picture(logo(canvas.px(30)), cut_left(button, 38).center)
    canvas.icon("down", cut_right(button, 22).center, colors.SOFT, 16)
    if words:
        canvas.text(title, button.inflate(4, 0).move(2, 0), size=17, bold=True)

    for command, width in zip(left, widths, strict=True):
        draw_command(ui, cut_left(row, width, GAP), command, style="quiet", labelled=width > SQUARE)
    if places:
        canvas.box(cut_left(row, 10).inflate(-9, -10), colors.LINE)
    for command, width in zip(places, names, strict=True):
        draw_command(ui, cut_left(row, width, GAP), command, style="quiet")
    first, *others = right
    for command in reversed(others):
        draw_command(ui, cut_right(row, SQUARE, GAP), command, style="quiet", labelled=False)
    roomy = row.width > 150
    draw_command(ui, cut_right(row, 134 if roomy else SQUARE), first, style="quiet", labelled=roomy)
