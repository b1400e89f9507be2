"""Below the board: the course of the game as a slider, the buttons that run it, and its speed."""

import math
from collections.abc import Iterable
from functools import partial

from pygame import FRect

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import SMALL, Point
from ...toolkit.paint.command import Command, draw_command
from ...toolkit.paint.rects import cut_left, cut_right, cut_top
from ...toolkit.paint.widgets import Widgets
from ..state.session import GameSession


class Transport:
    def __init__(self, session: GameSession) -> None:
        self.session = session
        self._track = FRect()

    def draw(self, ui: Widgets, room: FRect) -> None:
        cut_top(room, 4)
        self._draw_slider(ui, cut_top(room, 22, 2))
        row = cut_top(room, 32)
        for command in self._commands():
            width = 88 if command.primary else 34
            draw_command(ui, cut_left(row, width, 4), command, labelled=command.primary)
        self._draw_speed(ui, row)
        course = self.session.course
        beyond = course.position - course.history.stop(course.position + 1, -1)[0]
        place = self.session.place_text(course.position)
        if beyond:
            whole = f"{place}, action {beyond}"
            place = whole if ui.canvas.measure(whole, SMALL) < row.width else f"{place} ({beyond})"
        ui.canvas.text(place, row, colors.SOFT, SMALL, align="center")

    def _commands(self) -> Iterable[Command]:
        session, unit = self.session, self.session.unit
        earlier, later = session.course.position > 0, session.course.position < len(session.course.history)
        label, icon = ("Pause", "pause") if session.course.running else ("Run", "play")
        return [
            Command("To the start", "first", partial(session.course.go, 0), "Home", earlier),
            Command("Back", "back", partial(session.step, -1), "Comma", earlier, f"One {unit} back"),
            Command(label, icon, session.course.toggle, primary=True),
            Command(
                "Step",
                "forward",
                partial(session.step, 1),
                "Full stop",
                session.course.can_step,
                f"One {unit} on",
            ),
            Command(
                "To the end", "last", partial(session.course.go, len(session.course.history)), "End", later
            ),
        ]

    def _draw_speed(self, ui: Widgets, row: FRect) -> None:
        session, speed = self.session, self.session.speed
        faster = Command("Faster", "plus", partial(session.change_speed, 1), "+", speed < session.speeds[-1])
        slower = Command("Slower", "minus", partial(session.change_speed, -1), "−", speed > session.speeds[0])
        draw_command(ui, cut_right(row, 30), faster, labelled=False)
        cell = cut_right(row, 52)
        ui.canvas.text(
            "Max" if math.isinf(speed) else f"{speed:g}/s", cell, size=14, bold=True, align="center"
        )
        ui.area("Speed", cell, None, f"{session.unit.capitalize()}s a second")
        draw_command(ui, cut_right(row, 30, 4), slower, labelled=False)

    def _draw_slider(self, ui: Widgets, rect: FRect) -> None:
        session, canvas = self.session, ui.canvas
        self._track = track = rect.inflate(-16, 5 - rect.height)

        def x_of(position: int) -> float:
            return track.left + track.width * position / max(1, len(session.course.history))

        pointed = ui.draggable("Course of the game", rect, self._seek, self._seek)
        here = x_of(session.course.position)
        canvas.box(track, colors.HOVERED, 2.5)
        canvas.box(FRect(track.left, track.top, here - track.left, track.height), colors.ACCENT_HOVERED, 2.5)
        faults = session.course.history.faults
        for x in {round(x_of(position)) for position, _ in faults[:: len(faults) // 400 + 1]}:
            canvas.box(FRect(x - 1, track.top - 4, 2, track.height + 8), colors.BAD_TEXT)
        canvas.disc((here, track.centery), 16 if pointed else 13, colors.TEXT)

    def _seek(self, point: Point) -> None:
        history, share = self.session.course.history, (point[0] - self._track.left) / self._track.width
        position = round(share * len(history))
        self.session.course.go(position if position >= len(history) else history.stop(position + 1, -1)[0])
