"""The messages of a decision: as a list, and travelling on the board."""

from functools import lru_cache, partial

from pygame import FRect

from agentchess import Event
from agentchess.core.traces.text import summary

from ..chess.commands import Commands
from ..chess.state.game import side
from ..chess.views.agents import draw_heading
from ..chess.views.grid import Grid, between
from ..chess.views.placeholders import draw_no_report, draw_words
from ..toolkit.paint import colors
from ..toolkit.paint.canvas import LEADING, SMALL, Canvas, Point
from ..toolkit.paint.rects import columns, cut_bottom, cut_left, cut_right, cut_top
from ..toolkit.paint.scroller import Scroller
from ..toolkit.paint.widgets import Widgets
from .playback import Playback

ROW = 23
ORDER, REPLY = "#1650b8", "#15781b"


@lru_cache(256)
def short(agent: str) -> str:
    """`knight-g1` for `white.knight-g1`."""
    return agent.removeprefix("white.").removeprefix("black.")


class MessagesView:
    def __init__(self, commands: Commands) -> None:
        self.commands, self.session = commands, commands.session
        self._scroller = Scroller()

    def draw(self, ui: Widgets, room: FRect) -> None:
        playback, report = self.session.playback, self.session.report
        if playback:
            spare, turn = draw_heading(ui, room, playback.report), playback.report.decision.board.turn
            if playback.report.searched:  # The messages are shown as they were sent.
                ui.canvas.text(f"{side(turn)}’s own bids", spare, colors.FAINT, SMALL, align="right")
            self._draw_controls(ui, cut_top(room, 30, 6), playback)
            self._draw_content(
                ui, cut_bottom(room, SMALL * LEADING * (7 if room.height > 400 else 3) + 14, 6), playback
            )
            self._draw_list(ui, room, playback)
        elif report and not report.unfinished:
            draw_words(ui, room, "No messages", "This move was made by another program, which has no agents.")
        else:
            draw_no_report(ui, room, self.session)

    def _draw_controls(self, ui: Widgets, row: FRect, playback: Playback) -> None:
        index, count = playback.index, len(playback.events)
        label, icon = ("Pause", "pause") if playback.playing else ("Play", "play")
        ui.button(
            label, cut_left(row, 88, 6), playback.toggle, icon=icon, style="primary", tip=f"{label}  (Space)"
        )
        steps = [
            ("First message", "first", 0),
            ("Previous message  (Up)", "back", index - 1),
            ("Next message  (Down)", "forward", index + 1),
        ]
        for (name, icon, target), cell in zip(steps, columns(cut_left(row, 116), 3), strict=True):
            enabled = 0 <= target < count and target != index
            ui.button(name, cell, partial(playback.go, target), icon=icon, enabled=enabled, labelled=False)
        ui.canvas.text(f"{index + 1} of {count}", row, colors.SOFT, SMALL, align="right")

    def _draw_list(self, ui: Widgets, room: FRect, playback: Playback) -> None:
        canvas, events = ui.canvas, playback.events
        follow = playback.index + 2 * (playback.playing and playback.index > 1), playback
        for index, row in self._scroller.rows(ui, room, len(events), ROW, follow):
            event, current = events[index], index == playback.index
            if ui.area(f"Message {index + 1}", row, partial(playback.go, index)) or current:
                canvas.box(row, colors.SELECTED if current else colors.RAISED, 4)
            elif index and events[index - 1].phase != event.phase:
                canvas.rule(row.left, row.right, row.top)
            ink = colors.TEXT if index <= playback.index else colors.FAINT
            row = row.inflate(-12, 0)
            sender, receiver = columns(cut_right(row, 190, 4), 2, 22)
            canvas.text(event.type, row, ink, SMALL, bold=current)
            canvas.text(short(event.sender), sender, ink, SMALL, align="right")
            canvas.icon("forward", (sender.right + 11, row.centery), colors.FAINT, 13)
            canvas.text(short(event.receiver), receiver, ink, SMALL)

    def _draw_content(self, ui: Widgets, rect: FRect, playback: Playback) -> None:
        event, room = playback.event, rect.inflate(-18, -14)
        heading, content = (
            f"{event.type}, in the phase “{event.phase}”",
            summary(event) or "It has no content.",
        )
        ui.canvas.box(rect, colors.SUNKEN, 6)
        ui.canvas.text(heading, cut_top(room, SMALL * LEADING), size=SMALL, bold=True)
        ui.canvas.paragraph(content, room, size=SMALL)
        ui.area("Content", rect, partial(self.commands.read, heading, content), "Click to read it all")


def draw_traffic(ui: Widgets, grid: Grid, strip: FRect, playback: Playback) -> None:
    """The supervisor and the listener stand in the `strip` behind their army."""
    canvas = ui.canvas
    posts = {
        "supervisor": (grid.rect.left + grid.rect.width * 0.43, strip.centery),
        "listener": (grid.rect.left + grid.rect.width * 0.66, strip.centery),
    }

    def ends(event: Event) -> tuple[Point, Point]:
        squares = [(playback.square_of(agent), short(agent)) for agent in (event.sender, event.receiver)]
        start, end = (
            posts.get(name, grid.rect.center) if square is None else grid.center(square)
            for square, name in squares
        )
        return start, end

    event = playback.event
    color = ORDER if short(event.sender) in posts else REPLY
    for earlier in playback.burst:
        canvas.line(*ends(earlier), color, 1.6)
    start, end = ends(event)
    canvas.line(start, end, colors.WHITE, 6)
    canvas.line(start, end, color, 3)
    for name, place in posts.items():
        active = name in (short(event.sender), short(event.receiver))
        canvas.pill(name.capitalize(), place, colors.ACCENT if active else colors.HOVERED, 14)

    # The envelope stops short of both ends, which it would hide.
    travelled = playback.travelled
    _draw_envelope(
        canvas, between(between(start, end, 0.28), between(start, end, 0.6), travelled), event, color, grid
    )
    if playback.playing or travelled < 1:
        ui.wake_in(0)


def _draw_envelope(canvas: Canvas, place: Point, event: Event, color: str, grid: Grid) -> None:
    canvas.disc(place, 27, colors.WHITE)
    canvas.disc(place, 24, color)
    canvas.icon("mail", place, colors.WHITE, 16)
    half = canvas.measure(event.type[:24], SMALL, True) / 2 + 8
    x = min(max(place[0], grid.rect.left + half), grid.rect.right - half)
    canvas.pill(event.type[:24], (x, place[1] + (27 if place[1] < grid.rect.centery else -27)), color)
