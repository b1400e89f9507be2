"""The bar above the board: the teams and the score."""

from pygame import FRect

from agentchess.ctf.grid import SIDES

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import Align
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..session import Session
from .symbols import draw_symbol

SCORE = 170


def draw_players(ui: Widgets, bar: FRect, session: Session) -> None:
    canvas, field, room = ui.canvas, session.scene.field, bar.inflate(-4, -8)
    width = (room.width - min(SCORE, room.width * 0.3)) / 2
    for side, cut in enumerate((cut_left, cut_right)):
        half = cut(room, width)
        align: Align = "right" if side else "left"
        draw_symbol(canvas, "agent", side, cut(half, 28, 8).center, 28)
        canvas.text(session.player_name(side), cut_top(half, 21), bold=True, align=align)
        words = SIDES[side].capitalize() + (" has the flag" if field.carriers[1 - side] is not None else "")
        canvas.text(words, half, colors.SOFT, 12, align=align)
    canvas.text("{} – {}".format(*field.score), cut_top(room, 22), size=20, bold=True, align="center")
    terms = [
        f"map {field.map.name}",
        *[f"first to {field.target}"] * (field.target > 1),
        *["talk"] * session.game.talk,
    ]
    canvas.text(" · ".join(terms), room, colors.SOFT, 12, align="center")
    ui.area("Terms", room, None, f"The game ends after {field.map.step_limit:,} steps without a capture")
