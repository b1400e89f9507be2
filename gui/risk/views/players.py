"""How the players stand: in the bar above the map, and at length in a tab."""

from pygame import FRect

from agentchess.risk.drawing.graph import CONTINENTS
from agentchess.risk.map import classic_map
from agentchess.risk.percept import NOBODY, Percept

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.forms import draw_heading
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..session import Session
from .art import draw_badge, draw_card
from .board import BoardView

ROW = 25
COLUMNS = {"Cards": 42, "Income": 54, "Armies": 52, "Lands": 44}


def _figures(view: Percept, seat: int) -> tuple[int, int, int, int]:
    return view.hands[seat], view.income(seat), view.strengths()[seat], view.owners.count(seat)


def draw_players(ui: Widgets, bar: FRect, session: Session) -> None:
    canvas, view = ui.canvas, session.view
    for seat, cell in enumerate(columns(bar.inflate(0, -8), len(view.hands))):
        (cards, income, armies, lands), playing = _figures(view, seat), view.playing[seat]
        name, player = words.colour(seat), session.player_name(seat)
        tip = f"{name} ({player}). Countries: {lands}. Armies: {armies}, and {income} a turn. Cards: {cards}."
        ui.area(name, cell, None, tip if playing else f"{name} ({player}) is out.")
        canvas.box(cell, colors.SELECTED if seat == view.to_act else colors.PANEL, 6)
        if seat == view.to_act:
            canvas.frame(cell, colors.ACCENT_TEXT, 2, 6)
        draw_badge(canvas, cut_left(cell, 32).move(2, 0).center, seat, 24)
        cell.inflate_ip(-4, -4)
        canvas.text(player, cut_top(cell, 18), colors.TEXT if playing else colors.FAINT, SMALL, bold=True)
        figures = f"{name} · {words.armies(armies)}" if playing else f"{name} · out"
        canvas.text(figures if canvas.measure(figures, 11) < cell.width else name, cell, colors.SOFT, 11)


class GameTab:
    def __init__(self, session: Session, board: BoardView) -> None:
        self.session, self._board = session, board
        self._scroller = Scroller()

    def draw(self, ui: Widgets, room: FRect) -> None:
        view = self.session.view
        self._draw_table(ui, room, view)
        if (seat := self.session.open_hand) is not None:
            self._draw_hand(ui, cut_bottom(room, 112, 4), self.session.board.observe(seat))
        draw_heading(ui, room, "Continents")
        for index, row in self._scroller.rows(ui, room, len(view.map.continents), ROW - 2):
            self._draw_continent(ui, row, view, index)

    def _draw_table(self, ui: Widgets, room: FRect, view: Percept) -> None:
        session, canvas, head = self.session, ui.canvas, cut_top(room, 20)
        for label, width in COLUMNS.items():
            canvas.text(label, cut_right(head, width), colors.FAINT, 12, align="right")
        for seat, place in enumerate(session.board.places()):
            row = cut_top(room, ROW)
            if ui.hovers(row):
                self._board.lit = view.countries_of(seat)
                canvas.box(row.inflate(8, 0), colors.RAISED, 4)
            if view.playing[seat]:
                for figure, width in zip(_figures(view, seat), COLUMNS.values(), strict=True):
                    canvas.text(str(figure), cut_right(row, width), size=14, align="right")
            else:
                out = cut_right(row, sum(COLUMNS.values()))
                canvas.text(f"out, in {words.ordinal(place)} place", out, colors.FAINT, SMALL, align="right")
            draw_badge(canvas, cut_left(row, 22, 6).center, seat, 22)
            ink = colors.TEXT if view.playing[seat] else colors.FAINT
            canvas.text(session.player_name(seat), row, ink, 14, bold=seat == view.to_act)
        cut_top(room, 10)

    def _draw_continent(self, ui: Widgets, row: FRect, view: Percept, index: int) -> None:
        canvas, continent = ui.canvas, view.map.continents[index]
        if ui.hovers(row):
            self._board.lit = continent.countries
            canvas.box(row.inflate(8, 0), colors.RAISED, 4)
        owners = [view.owners[each] for each in continent.countries]
        leader = max(range(len(view.hands)), key=owners.count)
        held = view.holder(continent) != NOBODY
        if leader in owners:
            share = "all" if held else f"{owners.count(leader)} of {len(owners)}"
            canvas.text(
                share,
                cut_right(row, 58),
                colors.TEXT if held else colors.SOFT,
                SMALL,
                bold=held,
                align="right",
            )
            draw_badge(canvas, cut_right(row, 20, 4).center, leader, 18)
        if view.map is not classic_map():
            canvas.disc(cut_left(row, 14, 6).center, 13, CONTINENTS[index % len(CONTINENTS)])
        canvas.text(f"{continent.name}  +{continent.bonus}", row, size=14)

    def _draw_hand(self, ui: Widgets, room: FRect, view: Percept) -> None:
        whose = "Your" if self.session.keeps_secrets else f"{words.colour(view.seat)}’s"
        draw_heading(ui, room, f"{whose} cards", f"a set is worth {view.set_value}")
        if not view.cards:
            ui.canvas.paragraph("None. A turn with a conquest earns one.", room, colors.FAINT, SMALL)
        for card, cell in zip(view.cards, columns(room, max(5, len(view.cards))), strict=False):
            draw_card(ui.canvas, cell, card, view.map, owned=card in view.mine())
