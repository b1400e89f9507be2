"""The bar below the map. It says what is going on, and has all the buttons that a turn needs."""

from collections.abc import Callable
from functools import lru_cache, partial

from pygame import FRect

from agentchess.risk.cards import sets_in
from agentchess.risk.odds import conflict
from agentchess.risk.percept import Percept, Phase
from agentchess.risk.tables import SIZE, win_chance

from ...generic.files import Files
from ...generic.state.status import status_of
from ...toolkit.paint import colors
from ...toolkit.paint.canvas import Point
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.forms import draw_choice
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..orders import ALL
from ..session import Session
from .art import draw_badge

HEIGHT = 76
Words = tuple[str, str]
"""A headline, and more."""


class Strip:
    def __init__(
        self, session: Session, files: Files, cards: Callable[[], object], places: Callable[[], object]
    ) -> None:
        self.session, self._files, self._cards, self._places = session, files, cards, places
        self._track = FRect()

    def draw(self, ui: Widgets, rect: FRect) -> None:
        session, canvas, room = self.session, ui.canvas, rect.inflate(-20, -12)
        canvas.box(rect, colors.PANEL, 8)
        head, turn = cut_top(room, 28, 4), session.course.turn
        self._ui, self._row = ui, room
        headline, detail = self._my_turn(session.view) if session.my_turn else self._watching()
        if turn or session.my_turn:
            seat = turn.seat if turn and not session.my_turn else session.view.seat
            draw_badge(canvas, cut_left(head, 24, 6).center, seat, 24)
        cut_left(head, canvas.text(headline, head, size=16, bold=True), 12)
        if canvas.measure(detail, 14) > head.width:
            ui.area("More", head, None, detail)
        canvas.text(detail, head, colors.SOFT, 14)

    def _button(self, label: str, run: Callable[[], object], key: str, tip: str, *, look: str = "") -> None:
        """From the left, unless it looks `aside`."""
        cut = cut_right if look == "aside" else cut_left
        cell = cut(self._row, self._ui.canvas.measure(label, 14, True) + 22, 6)
        draw_command(self._ui, cell, Command(label, "", run, key, True, tip, look == "primary"))

    def _watching(self) -> Words:
        session, course = self.session, self.session.course
        view, status = session.view, status_of(session)
        said = [str(note) for note in words.notes(course.turn, session.board)] if course.turn else []
        if course.at_end and course.history.outcome:
            self._button("Places", self._places, "", "Who finished where", look="primary")
            self._button("Play again", self._files.restart, "Ctrl+G", "The same players and rules")
            return status
        if not course.at_end:
            self._button("Last position", partial(course.go, len(course.history)), "End", "", look="primary")
        if not (course.at_end and course.live):
            tip = "The players go on from here, in place of what followed"
            self._button("Play on from here", self._files.play_on, "Ctrl+L", tip)
        else:
            playing = any(view.playing[seat] for seat in course.people)
            self._button("Skip to my turn" if playing else "Skip to the end", session.skip, "S", "")
        if not said:
            return status
        self._ui.canvas.text(status.headline, self._row, colors.SOFT, 14, align="right")
        return said[0], ". ".join(said[1:])

    def _my_turn(self, view: Percept) -> Words:
        orders = self.session.orders
        if view.phase is Phase.PICK:
            return "Pick a country", "Click one that is still grey."
        if view.phase in (Phase.SETUP, Phase.PLACE):
            return self._placing(view)
        if view.conquest:
            self._draw_amount("Move in")
            return f"{view.map.names[view.conquest.target]} is yours", "How many armies move in?"
        self._button("End turn", orders.end_turn, "E", "You get a card" * view.conquered, look="aside")
        return self._attacking(view) if orders.phase is Phase.ATTACK else self._fortifying(view)

    def _placing(self, view: Percept) -> Words:
        orders, canvas, row = self.session.orders, self._ui.canvas, self._row
        if view.must_trade:
            self._button("Trade cards", self._cards, "C", "", look="primary")
            return "Trade a set first", f"You hold {len(view.cards)} cards."
        cut_left(row, canvas.text("A click places", row, size=14), 8)
        batches = {"1": 1, "5": 5, "All": ALL}
        draw_choice(
            self._ui, cut_left(row, 140, 12), batches, orders.batch, partial(setattr, orders, "batch")
        )
        if sets_in(view.cards):
            self._button(f"Trade cards for {view.set_value}", self._cards, "C", "", look="primary")
        elif view.cards:
            self._button("Cards", self._cards, "C", "You have no set yet")
        lost = [view.map.names[each] for each in words.losses(self.session.board, view.seat)]
        detail = f"Since your last turn you have lost {', '.join(lost)}." if lost else "Click your countries."
        return f"Place {words.armies(view.to_place)}", detail

    def _attacking(self, view: Percept) -> Words:
        orders, names = self.session.orders, view.map.names
        self._button("Fortify", orders.switch, "F", "Stop attacking, and move armies", look="aside")
        if orders.source is None:
            some = bool(orders.candidates())
            return (
                "Attack",
                "Click a country of yours, or an enemy’s." if some else "No country of yours can.",
            )
        if orders.target is None:
            return (
                f"Attack from {names[orders.source]}",
                "Click an enemy. Each shows your chance of taking it.",
            )
        chance, detail = _odds(view.armies[orders.source] - 1, view.armies[orders.target])
        tip = "Throw until the country falls, or you have one army left"
        roomy = self._row.width > 360
        self._button(
            "Attack until done" if roomy else "Until done", orders.confirm, "Enter", tip, look="primary"
        )
        self._button("Throw once" if roomy else "Once", orders.throw, "T", "Throw the dice once")
        dice = min(orders.dice, orders.most_dice)
        fewer = partial(setattr, orders, "dice", dice - 1 or 3)
        self._button("1 die" if dice == 1 else f"{dice} dice", fewer, "", "How many a single throw takes")
        return f"{chance} to take {names[orders.target]}", detail

    def _fortifying(self, view: Percept) -> Words:
        orders, names = self.session.orders, view.map.names
        if orders.source is not None and orders.target is not None:
            self._draw_amount("Move")
            return f"Move to {names[orders.target]}", f"How many armies leave {names[orders.source]}?"
        if view.phase is Phase.ATTACK:
            self._button("Back to attacking", orders.switch, "F", "", look="aside")
        if orders.source is not None:
            return f"Move from {names[orders.source]}", "Click where to."
        return (
            "Fortify",
            "Click a country to move armies from." if orders.candidates() else "No army can move.",
        )

    def _draw_amount(self, verb: str) -> None:
        ui, row, orders = self._ui, self._row, self.session.orders
        amounts, amount = orders.amounts, orders.amount
        ui.button(verb, cut_left(row, 84, 10), orders.confirm, style="primary", tip=f"{verb}  (Enter)")
        less, number, more = cut_left(row, 32), cut_left(row, 48), cut_left(row, 32, 16)
        for label, icon, cell, to in ("Fewer", "minus", less, amount - 1), ("More", "plus", more, amount + 1):
            choose = partial(orders.choose_amount, to)
            ui.button(label, cell, choose, icon=icon, enabled=to in amounts, labelled=False)
        ui.canvas.text(str(amount), number, size=17, bold=True, align="center")
        if len(amounts) > 1:
            slider = cut_left(row, min(row.width - 8, 280))
            self._track = track = slider.inflate(-16, 5 - slider.height)
            ui.draggable("Armies", slider, self._slide, self._slide)
            ui.canvas.box(track, colors.HOVERED, 2.5)
            done = FRect(track.topleft, (track.width * amounts.index(amount) / (len(amounts) - 1), 5))
            ui.canvas.box(done, colors.ACCENT_HOVERED, 2.5)
            ui.canvas.disc(done.midright, 16, colors.TEXT)

    def _slide(self, point: Point) -> None:
        orders, share = self.session.orders, (point[0] - self._track.left) / self._track.width
        orders.choose_amount(orders.amounts.start + round(share * (len(orders.amounts) - 1)))


@lru_cache(16)
def _odds(attackers: int, defenders: int) -> Words:
    against = f"{attackers} against {defenders}."
    if max(attackers, defenders) > SIZE:
        return f"About {words.percent(win_chance(attackers, defenders))}", against
    odds = conflict(attackers, defenders)
    left = sum(count * chance for count, chance in odds.attackers_left.items()) / odds.win
    return words.percent(odds.win), f"{against} If you win, about {left:.0f} will be left."
