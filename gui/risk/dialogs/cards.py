"""A person's cards, and the choice of a set to trade."""

from functools import partial

from pygame import FRect

from agentchess.risk.actions import Trade
from agentchess.risk.cards import COUNTRY_BONUS, best_set, is_set
from agentchess.risk.percept import Percept, Phase

from ...toolkit.dialogs.dialog import BUTTON, Dialog
from ...toolkit.paint import colors
from ...toolkit.paint.rects import columns, cut_bottom, cut_top
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..session import Session
from ..views.art import draw_card


class CardsDialog(Dialog):
    def __init__(self, session: Session, view: Percept) -> None:
        self.session, self._view = session, view
        self.title = f"{words.colour(view.seat)}’s cards"
        self.size = max(580, 60 + 100 * len(view.cards)), 340
        self._may_trade = session.my_turn and view.to_act == view.seat and view.phase is Phase.PLACE
        self._chosen: list[int] = []
        """By their places in the hand, as the jokers are alike."""
        for card in (best_set(view.cards, view.mine()) or ()) if self._may_trade else ():
            self._chosen.append(
                next(n for n, each in enumerate(view.cards) if each == card and n not in self._chosen)
            )

    @property
    def _set(self) -> tuple[int, ...] | None:
        cards = tuple(self._view.cards[index] for index in self._chosen)
        return cards if is_set(cards) else None

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas, view, foot = ui.canvas, self._view, cut_bottom(room, BUTTON, 14)
        trade = [(f"Trade for {words.armies(view.set_value)}", self.confirm)] if self._set else []
        self.draw_buttons(ui, foot, [*trade, ("Close", self.cancel)])
        if not trade:
            why = "Choose a set." if best_set(view.cards, ()) else "There is no set here yet."
            canvas.text(why if self._may_trade else "Trade before you place your last army.", foot, size=14)
        rule = (
            "A set is three of a kind, or one of each. A joker stands for any. "
            f"A card of a country that you hold puts {COUNTRY_BONUS} more armies there."
        )
        canvas.paragraph(rule, cut_top(room, 44, 10), size=14)
        if not view.cards:
            canvas.text("No cards. A turn with a conquest earns one.", room, align="center")
        for index, (card, cell) in enumerate(
            zip(view.cards, columns(room, max(5, len(view.cards)), 10), strict=False)
        ):
            cell = cell.inflate(0, -12).move(0, -6 if index in self._chosen else 6)
            ui.area(f"Card {index + 1}", cell, partial(self._toggle, index) if self._may_trade else None)
            if index in self._chosen:
                canvas.box(cell.inflate(8, 8), colors.ACCENT_HOVERED, 9)
            draw_card(canvas, cell, card, view.map, owned=card in view.mine())

    def confirm(self) -> None:
        if cards := self._set:
            self.session.order(Trade(cards))
        self.closed = True

    def _toggle(self, index: int) -> None:
        others = [each for each in self._chosen if each != index]
        self._chosen = others if index in self._chosen else [*others[-2:], index]
