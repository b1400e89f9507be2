"""How the game stands, with what can be done about it."""

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.rects import cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..files import Files
from ..state.session import GameSession
from ..state.status import status_of


def draw_card(ui: Widgets, rect: FRect, session: GameSession, files: Files) -> None:
    canvas, course, room = ui.canvas, session.course, rect.inflate(-24, -14)
    canvas.box(rect, colors.PANEL, 8)
    head, over = cut_top(room, 30, 4), course.at_end and course.history.outcome is not None
    commands = [
        Command(
            "Restart",
            "again",
            files.restart,
            "Ctrl+G",
            tip="Again, with agents’ files read afresh",
            primary=over,
        )
    ]
    if not over and not (course.at_end and course.live):
        tip = "The players go on from here, in place of what followed"
        commands.append(Command("Play on", "step", files.play_on, "Ctrl+L", tip=tip))
    elif course.kept and course.people and (session.takes_back_endings or not over):
        commands.append(Command("Take back", "undo", session.take_back, "Ctrl+Z"))

    headline, detail = status_of(session)
    for command in commands:
        width = canvas.measure(command.label, 14, True) + 38
        labelled = (
            head.width - width - 38 * (command is not commands[-1]) > canvas.measure(headline, 17, True) + 8
        )
        draw_command(ui, cut_right(head, width if labelled else 34, 4), command, labelled=labelled)
    canvas.text(headline, head, size=17, bold=True)
    canvas.text(detail, room, colors.SOFT, SMALL)
