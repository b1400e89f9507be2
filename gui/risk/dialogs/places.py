"""Who finished where."""

from collections.abc import Callable

from pygame import FRect

from ...generic.state.status import status_of
from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.rects import cut_bottom, cut_left, cut_top
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..session import Session
from ..views.art import draw_badge

ROW = 36


class PlacesDialog(Dialog):
    def __init__(self, session: Session, new_game: Callable[[], object]) -> None:
        session.course.go(len(session.course.history))
        self.session, self._new_game, self._view = session, new_game, session.view
        self._places = session.board.places()
        self.title, self._reason = status_of(session)
        if [seat for seat, place in enumerate(self._places) if place == 1] == list(session.course.people):
            self.title = "You win"
        self.size = 500, 166 + ROW * len(self._places)

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas, view = ui.canvas, self._view
        answers = ("Look at the map", self.confirm), ("New game", self._new_game)
        self.draw_buttons(ui, cut_bottom(room, BUTTON, 10), answers)
        canvas.text(self._reason, cut_top(room, 22, 8), colors.SOFT)
        for seat in sorted(range(len(self._places)), key=self._places.__getitem__):
            row, is_person = cut_top(room, ROW - 3, 3), seat in self.session.course.people
            canvas.box(row, colors.SELECTED if is_person else colors.STRIPE, 6)
            row.inflate_ip(-20, 0)
            canvas.text(words.ordinal(self._places[seat]), cut_left(row, 40), bold=True)
            draw_badge(canvas, cut_left(row, 26, 8).center, seat, 26)
            held = f"holds {view.owners.count(seat)} of {len(view.owners)}" if view.playing[seat] else ""
            row.width -= canvas.text(held, row, colors.SOFT, 14, align="right") + 8
            canvas.text(f"{words.colour(seat)}: {self.session.player_name(seat)}", row)
