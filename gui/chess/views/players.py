"""The strips above and below the board: who plays, what they have taken, and their clocks."""

import chess
from pygame import FRect

from agentchess.chess.values import material_lead

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.clocks import LOW, clock_text, clock_then
from ..state.material import captured
from ..state.session import Session
from .pieces import draw_piece

CLOCK_WIDTH = 104


def draw_player(ui: Widgets, rect: FRect, session: Session, color: chess.Color, board: chess.Board) -> FRect:
    """Returns the room that is left between the name and the clock."""
    canvas, room = ui.canvas, rect.inflate(0, -12)
    _draw_times(ui, room, session, color)

    token = cut_left(room, room.height, 9)
    to_move = session.line.board.turn == color and not (session.game.ending and session.line.node.is_end())
    canvas.box(token, colors.ACCENT if to_move else "#6b717d", 7)
    draw_piece(canvas, chess.Piece(chess.KING, color).symbol(), token.center, 28)

    taken, ahead = captured(board, color)[:10], material_lead(board, color)
    words = FRect(room.left, room.top - 1, room.width * (0.2 if session.playback else 0.55), room.height + 2)
    name = cut_top(words, 18) if taken else words
    width = canvas.text(session.game.name(color), name, bold=True)
    if taken:
        tray = cut_left(words, 11 * len(taken) + 11, 5)
        canvas.box(tray.inflate(0, -2), "#868c99", 4)
        for index, piece in enumerate(taken):
            draw_piece(canvas, piece.symbol(), (tray.left + 11 * (index + 1), tray.centery), 16)
        extra = (
            canvas.text(f"+{ahead}", FRect(words.topleft, (40, 18)), colors.SOFT, SMALL) if ahead > 0 else 0
        )
        width = max(width, tray.width + 5 + extra)
    cut_left(room, width, 12)
    return room


def _draw_times(ui: Widgets, room: FRect, session: Session, color: chess.Color) -> None:
    """The clock as it was in the position shown. While the game goes on, that stands beside the real one."""
    game, node = session.game, session.line.node
    now = game.clocks.left(color) if game.clocks and (game.live or node is game.last) else None
    then = None if now is not None and node is game.last else clock_then(node, color)
    if (seconds := then if now is None else now) is not None:
        _draw_clock(ui, cut_right(room, CLOCK_WIDTH, 10), session, color, seconds)
    if now is not None and then is not None:
        words = f"was {clock_text(then)}"
        ui.canvas.text(words, cut_right(room, ui.canvas.measure(words, SMALL) + 1, 10), colors.SOFT, SMALL)


def _draw_clock(ui: Widgets, rect: FRect, session: Session, color: chess.Color, seconds: float) -> None:
    running = session.game.clocks is not None and session.game.clocks.running == color
    ground = colors.PANEL if not running else colors.BAD if seconds < LOW else colors.TEXT
    ink = colors.SOFT if not running else colors.WHITE if seconds < LOW else colors.PANEL
    ui.canvas.box(rect, ground, 6)
    ui.canvas.text(clock_text(seconds), rect.inflate(-18, 0), ink, 22, bold=running, align="right")
    if running:
        ui.wake_in(seconds % (0.1 if seconds < LOW else 1) + 0.002)
