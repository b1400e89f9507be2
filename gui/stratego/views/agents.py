"""The tab of the bids behind a move, with one piece's reasons and beliefs."""

from functools import partial

from pygame import FRect

from agentchess.core.traces.words import counted
from agentchess.stratego.board import Move, distance

from ...toolkit.paint import colors
from ...toolkit.paint.blocks import draw_words
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.forms import draw_heading
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.scroller import Scroller
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..bids import Bid
from ..session import Session
from .pieces import draw_piece

LINE, ROW = 19, 26


def _wish(bid: Bid) -> str:
    return words.route(Move(*bid.move)) if bid.move else "stay"


def _amount(bid: Bid) -> str:
    return f"{round(bid.amount, 2):g}".replace("-", "−")


class AgentsTab:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._lines, self._rows = Scroller(), Scroller()

    def draw(self, ui: Widgets, room: FRect, pointed: int | None) -> None:
        session = self.session
        if session.secret:
            why = "What the enemy’s pieces see, believe and bid would give their ranks away."
            draw_words(ui, room, "Kept secret", why, "It is all shown when the game is over.")
        elif bid := session.bid:
            self._draw_bid(ui, cut_top(room, room.height * 0.55, 4), bid, pointed)
            self._draw_bids(ui, room, bid)
        else:
            advice = "Step to a move of a team of agents, to see what each piece saw, believed and bid."
            draw_words(ui, room, "No bids", advice, "People, programs and managers’ logs have none.")

    def _name(self, bid: Bid) -> str:
        piece = self.session.sight.board[bid.square]
        return f"{words.named(piece.side, piece.rank) if piece else 'Piece'} at {words.place(bid.square)}"

    def _draw_bid(self, ui: Widgets, room: FRect, bid: Bid, pointed: int | None) -> None:
        canvas, head = ui.canvas, cut_top(room, 44, 4)
        if piece := self.session.sight.board[bid.square]:
            draw_piece(canvas, piece, cut_left(head, 44, 8).center, 44)
        canvas.text(self._name(bid), cut_top(head, 24), size=17, bold=True)
        outcome = ", and is played" if bid is self.session.bids[0] else ""
        canvas.text(
            f"Bids {_amount(bid)} {'for' if bid.move else 'to'} {_wish(bid)}{outcome}",
            head,
            colors.SOFT,
            SMALL,
        )

        sees = counted(len(set(bid.sight)), "square") if bid.sight else "the whole board"
        beliefs = [
            f"{words.place(square)} is: {words.likeliest(bid.chances(square), 3)}"
            for square in sorted(bid.beliefs, key=lambda at: (at != pointed, distance(at, bid.square)))
        ]
        lines: list[tuple[str, bool]] = []
        for heading, texts in (f"It sees {sees}", ()), ("Why", bid.reasons), ("It believes", beliefs):
            lines += [(heading, True)] * (bool(texts) or not lines)
            lines += [(line, False) for text in texts for line in canvas.wrap(text, room.width - 14, SMALL)]
        for index, row in self._lines.rows(ui, room, len(lines), LINE, (0, id(bid))):
            text, bold = lines[index]
            canvas.text(text, row, colors.TEXT if bold else colors.SOFT, SMALL, bold=bold)

    def _draw_bids(self, ui: Widgets, room: FRect, chosen: Bid) -> None:
        canvas, session, bids = ui.canvas, self.session, self.session.bids
        canvas.rule(room.left, room.right, room.top - 2)
        draw_heading(ui, room, counted(len(bids), "bid"), "the board is as before the move")
        for index, row in self._rows.rows(ui, room, len(bids), ROW, (bids.index(chosen), id(bids))):
            bid = bids[index]
            ui.row(f"Bid {index + 1}", row, partial(setattr, session, "agent", bid.agent), bid is chosen)
            row.inflate_ip(-10, 0)
            if piece := session.sight.board[bid.square]:
                draw_piece(canvas, piece, cut_left(row, ROW - 2, 6).center, ROW - 2)
            canvas.text(_amount(bid), cut_right(row, 56), size=SMALL, bold=index == 0, align="right")
            canvas.text(_wish(bid), cut_right(row, 70), colors.SOFT, SMALL)
            canvas.text(self._name(bid), row, size=SMALL)
