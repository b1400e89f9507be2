"""The players, the last fight, the pieces that are taken, and what is known of one piece."""

from collections import Counter

from pygame import FRect

from agentchess.stratego import art
from agentchess.stratego.pieces import ARMY, BLUE, RED, SIDES, Rank

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Align, Canvas
from ...toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..session import Session
from .pieces import draw_fight, draw_piece, draw_rank

BY_STRENGTH = *reversed([rank for rank in Rank if rank.worth]), Rank.BOMB, Rank.FLAG
POWERS = {
    Rank.MARSHAL: "Beats every piece that moves, but falls if the spy attacks it",
    Rank.MINER: "The only piece that beats a bomb",
    Rank.SCOUT: "Runs any distance in a straight line",
    Rank.SPY: "Beats the marshal if it attacks first",
    Rank.BOMB: "Never moves, and destroys any attacker but a miner",
    Rank.FLAG: "Never moves. Take the enemy’s to win",
}
DOTS = (
    colors.role("stratego red", "#f0705a", art.COLOURS[RED]),
    colors.role("stratego blue", "#6fa3f7", art.COLOURS[BLUE]),
)


def power(rank: Rank) -> str:
    return f"{str(rank).capitalize()}. {POWERS.get(rank, 'Beats any lower number')}."


def draw_players(ui: Widgets, bar: FRect, session: Session) -> None:
    canvas, lost = ui.canvas, Counter(piece.side for piece in session.sight.captured)
    to_act = session.sight.to_act
    for side, half in enumerate(columns(bar.inflate(-4, -8), 2, 12)):
        cut = cut_right if side else cut_left
        align: Align = "right" if side else "left"
        draw_rank(canvas, side, None, cut(half, 30, 8).center, 32)
        canvas.text(session.player_name(side), cut_top(half, 21), bold=True, align=align)
        facts = f"{SIDES[side].capitalize()} · {lost[side]} lost" + " · to play" * (side == to_act)
        canvas.text(facts, half, colors.SOFT, 12, align=align)


def draw_armies(ui: Widgets, room: FRect, session: Session, pointed: int | None) -> None:
    canvas, sight = ui.canvas, session.sight
    tall = min(60, max(40, room.height / 10))
    _draw_last_fight(canvas, cut_top(room, tall, 4), session)
    square = next(
        (each for each in (pointed, session.selected) if each is not None and sight.board[each]), None
    )
    _draw_known(canvas, cut_bottom(room, tall, 4), session, square)
    chances = {} if square is None else sight.chances(square)
    shown = Counter((piece.side, piece.rank) for piece in sight.board if piece and piece.revealed)
    taken = Counter((piece.side, piece.rank) for piece in sight.captured)

    head, key = cut_top(room, 18), cut_bottom(room, 18)
    height = min(40, room.height / len(BY_STRENGTH))
    names = height + 80
    cut_left(head, names)
    canvas.text(
        "Could be", cut_right(head, 56), colors.SOFT if chances else colors.DISABLED, 12, align="right"
    )
    for side, cell in enumerate(columns(head, 2, 8)):
        canvas.text(SIDES[side].capitalize(), cell, colors.SOFT, 12)
    for index, rank in enumerate(BY_STRENGTH):
        row = cut_top(room, height)
        if index % 2 == 0:
            canvas.box(row, colors.STRIPE, 4)
        ui.area(str(rank), name := cut_left(row, names), None, power(rank))
        draw_rank(canvas, session.near_side, rank, cut_left(name, height, 6).center, height)
        canvas.text(str(rank).capitalize(), name, size=SMALL)
        share = cut_right(row, 56).inflate(-6, -6)
        if chance := chances.get(rank):
            canvas.box(FRect(share.topleft, (max(2, share.width * chance), share.height)), colors.SELECTED, 2)
            canvas.text(words.percent(chance), share, size=SMALL, bold=True, align="right")
        for side, cell in enumerate(columns(row, 2, 8)):
            counts = ARMY[rank] - shown[side, rank] - taken[side, rank], shown[side, rank], taken[side, rank]
            ui.area("Count", cell, None, "{} hidden, {} revealed, {} taken".format(*counts))
            step = min(15, (cell.width - 2) / max(ARMY.values()))
            for kind in (kind for kind, count in enumerate(counts) for _ in range(count)):
                _draw_dot(canvas, cut_left(cell, step), kind, DOTS[side])
    for kind, label in enumerate(("hidden", "revealed", "taken")):
        _draw_dot(canvas, cut_left(key, 11, 4), kind, colors.SOFT)
        cut_left(key, canvas.text(label, key, colors.SOFT, 12), 14)


def _draw_dot(canvas: Canvas, cell: FRect, kind: int, color: str) -> None:
    """A disc for a hidden piece, a ring for one that is revealed, and a cross for one that is taken."""
    if kind == 2:
        canvas.icon("close", cell.center, colors.FAINT, cell.width * 1.3)
        return
    canvas.disc(cell.center, cell.width - 1.5, color)
    if kind == 1:
        canvas.disc(cell.center, cell.width / 2, colors.PANEL)


def _draw_last_fight(canvas: Canvas, row: FRect, session: Session) -> None:
    if (fight := session.sight.last_fight) is None:
        canvas.paragraph("Take the enemy’s flag. In a fight, the higher number wins.", row, size=14)
        return
    draw_fight(canvas, fight, cut_left(row, 2.1 * row.height, 8).center, row.height)
    _draw_lines(canvas, row, words.told(fight), f"The last fight: {words.route(fight.move)}")


def _draw_known(canvas: Canvas, row: FRect, session: Session, square: int | None) -> None:
    canvas.rule(row.left, row.right, row.top - 2)
    if square is None or (piece := session.sight.board[square]) is None:
        canvas.text("Point at a piece to see what is known of it.", row, colors.FAINT, SMALL)
        return
    draw_piece(canvas, piece, cut_left(row, row.height, 8).center, row.height)
    heading = f"{words.named(piece.side, piece.rank)} at {words.place(square)}"
    _draw_lines(
        canvas, row, heading + f" · began at {words.place(piece.origin)}" * piece.moved, words.known(piece)
    )


def _draw_lines(canvas: Canvas, row: FRect, first: str, second: str) -> None:
    row = row.inflate(0, 38 - row.height)
    size = 14 if canvas.measure(first, 14, True) < row.width else 12
    canvas.text(first, cut_top(row, 20), size=size, bold=True)
    canvas.text(second, row, colors.SOFT, SMALL)
