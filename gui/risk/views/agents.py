"""The tab about an auction: who won it, and each country's value, bid and goal."""

from functools import partial

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..auction import Auction
from ..session import Session
from .art import draw_badge

ROW = 23
COLUMNS = {"Won": 42, "Bid": 50, "Value": 50}


class AgentsTab:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._scroller = Scroller()

    def draw(self, ui: Widgets, room: FRect) -> None:
        session, canvas = self.session, ui.canvas
        for label, by, cell in zip(
            ("Earlier", "Later"), (-1, 1), columns(cut_bottom(room, 30, 6), 2), strict=True
        ):
            found = session.next_auction(by) is not None
            ui.button(f"{label} auction", cell, partial(session.step_in_tab, by), enabled=found)
        if (auction := session.auction) is None:
            text = (
                "In a team such as mars, every country has an agent. Go to a turn of such a team to see what "
                "each country is worth to it, what each bids and for which goal, and who wins."
            )
            draw_words(ui, room, "No auction in this turn", text)
            return
        head = cut_top(room, 26, 2)
        draw_badge(canvas, cut_left(head, 24, 6).center, auction.seat, 24)
        canvas.text(f"{session.player_name(auction.seat)}: {auction.name} auction", head, size=17, bold=True)
        shown = session.focus if session.focus in auction.entries else next(iter(auction.entries), None)
        canvas.paragraph(_result(auction), cut_top(room, 38, 2), size=SMALL)
        if shown is not None:
            box = cut_top(room, 84, 6)
            canvas.box(box, colors.SUNKEN, 6)
            canvas.paragraph(_account(auction, shown), box.inflate(-16, -10), colors.TEXT, SMALL)
        self._draw_table(ui, room, auction, shown)

    def _draw_table(self, ui: Widgets, room: FRect, auction: Auction, shown: int | None) -> None:
        canvas, head, countries = ui.canvas, cut_top(room, 20).inflate(-12, 0), list(auction.entries)
        cut_right(head, 10 * (len(countries) * ROW > room.height))
        for label, width in COLUMNS.items():
            canvas.text(label, cut_right(head, width), colors.FAINT, 12, align="right")
        canvas.text("Map: bid above, value below", head, colors.FAINT, 12)
        follow = None if shown is None else (countries.index(shown), auction.seat)
        for index, row in self._scroller.rows(ui, room, len(countries), ROW, follow):
            country = countries[index]
            entry, name, won = auction.entries[country], auction.map.names[country], country in auction.won
            ui.row(f"Agent {name}", row, partial(setattr, self.session, "focus", country), country == shown)
            row.inflate_ip(-12, 0)
            cells = (
                str(auction.won[country] or "yes") if won else "",
                words.figure(entry.bid),
                words.figure(entry.value),
            )
            for text, width in zip(cells, COLUMNS.values(), strict=True):
                canvas.text(text, cut_right(row, width), size=SMALL, bold=won, align="right")
            draw_badge(canvas, cut_left(row, 16, 6).center, self.session.board.owners[country], 16)
            canvas.text(name, row, size=SMALL, bold=won)


def _result(auction: Auction) -> str:
    names = auction.map.names
    winners = [names[each] + f" ({words.armies(won)})" * bool(won) for each, won in auction.won.items()]
    if winners:
        return f"Won by {', '.join(winners)}."
    return "The most valuable free country is picked." if auction.name == "pick" else "No bid was taken."


def _account(auction: Auction, country: int) -> str:
    entry, names = auction.entries[country], auction.map.names
    worth = "" if entry.value is None else f" is worth {words.figure(entry.value)}, and"
    if entry.bid is None:
        return f"{names[country]}{worth} makes no bid."
    wanted = f" for {words.armies(entry.armies)}" if entry.armies else ""
    sentences = [
        f"{names[country]}{worth} bids {words.figure(entry.bid)}{wanted}"
        + f" ({entry.kind})" * bool(entry.kind)
    ]
    if entry.chance is not None:
        sentences.append(f"Chance: {words.percent(entry.chance)}")
    if goal := auction.path(country)[1:]:
        sentences.append(f"Goal: {' → '.join(names[each] for each in goal)}")
    return ". ".join(sentences) + "."
