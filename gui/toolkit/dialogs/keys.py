"""The keys, and what the mouse does."""

from pygame import FRect

from ..paint import colors
from ..paint.canvas import SMALL
from ..paint.rects import columns, cut_bottom, cut_left, cut_top
from ..paint.widgets import Widgets
from .dialog import Dialog

LEFT = {
    "Playing": [
        ("Nf3 Enter", "Type a move, or its squares: g1f3"),
        ("Esc", "Cancel a promotion or a premove"),
        ("Ctrl+N", "New game"),
        ("Ctrl+G", "Rematch"),
        ("Ctrl+Z", "Take back"),
        ("Ctrl+H", "Hint"),
        ("Ctrl+D", "Offer or claim a draw"),
        ("Ctrl+R", "Resign"),
        ("Space", "Pause, or go on"),
        ("S", "One move, between two engines"),
    ],
    "Mouse": [
        ("Drag", "Move; out of turn, premove"),
        ("Right-drag", "Draw an arrow, or ring a square"),
        ("Wheel", "Step through the game"),
        ("Drop", "Open a file dropped on the window"),
    ],
}
RIGHT = {
    "Looking": [
        ("Left Right", "Step through the game"),
        ("Home End", "First position, last move"),
        ("Up Down", "Step through candidates or messages"),
        ("Tab", "Agents, messages, analysis, review"),
        ("V", "Hide or show them all"),
        ("Ctrl+E", "Review the game"),
        ("Ctrl+F", "Flip the board"),
        ("M", "Mute"),
    ],
    "Files": [
        ("Ctrl+O", "Open a PGN file or a trace"),
        ("Ctrl+U", "Resume a game or an analysis"),
        ("Ctrl+S", "Save as PGN"),
        ("Ctrl+C", "Copy the position as FEN"),
        ("Ctrl+Shift+C", "Copy the game as PGN"),
        ("Ctrl+V", "Paste a FEN or a PGN"),
        ("Ctrl+Q", "Quit"),
    ],
}


class KeysDialog(Dialog):
    title = "Keys"
    size = 820, 598

    def draw_body(self, ui: Widgets, room: FRect) -> None:
        canvas = ui.canvas
        canvas.text(
            "The pieces were drawn by Colin M. L. Burnett.", cut_bottom(room, 20), colors.FAINT, SMALL
        )
        for sections, column in zip((LEFT, RIGHT), columns(room, 2, 20), strict=True):
            for heading, keys in sections.items():
                canvas.text(heading, cut_top(column, 26, 2), colors.ACCENT_TEXT, bold=True)
                for names, meaning in keys:
                    row = cut_top(column, 24, 4)
                    caps = cut_left(row, 112)
                    for name in names.split():
                        cap = cut_left(caps, canvas.measure(name, SMALL) + 16, 4)
                        canvas.box(cap, colors.RAISED, 5)
                        canvas.text(name, cap, size=SMALL, align="center")
                    canvas.text(meaning, row, colors.SOFT, 14)
                cut_top(column, 10)
