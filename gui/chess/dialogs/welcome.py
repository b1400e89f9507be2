"""The question of the first start."""

from functools import partial

from pygame import FRect

from ...toolkit.dialogs.dialog import Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.rects import columns, cut_top
from ...toolkit.paint.widgets import Action, Widgets
from ..views.pieces import draw_piece

WAYS = (
    (
        "Play chess",
        "K",
        "An opponent of your strength, who errs as people do. Hints, a coach and a review say why.",
    ),
    (
        "See how the agents work",
        "N",
        "Every piece is an agent with an opinion. A short tour shows how they decide.",
    ),
)


class WelcomeDialog(Dialog):
    title = "What would you like to do?"
    size = 600, 300

    def __init__(self, play: Action, tour: Action) -> None:
        self._actions, self._chosen = (play, tour), 0

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        for index, ((label, piece, words), card) in enumerate(zip(WAYS, columns(room, 2, 14), strict=True)):
            canvas.box(card, colors.STRIPE, 8)
            inside = card.inflate(-28, -28)
            picture = cut_top(inside, 60, 10)
            canvas.disc(picture.center, 60, colors.SLATE)
            draw_piece(canvas, piece, picture.center, 50)
            style = "primary" if index == self._chosen else "plain"
            ui.button(label, cut_top(inside, 36, 10), partial(self._choose, index), style=style)
            canvas.paragraph(words, inside, size=14)

    def step(self, rows: int) -> None:
        self._chosen = int(rows > 0)

    def confirm(self) -> None:
        self._choose(self._chosen)

    def _choose(self, index: int) -> None:
        self.closed = True
        self._actions[index]()
