"""The board: all of it, or as one agent has it."""

import itertools
import math
import time
from functools import partial

from pygame import FRect

from agentchess.core.record import Seat
from agentchess.ctf.grid import Cell, distance, neighbours
from agentchess.ctf.rules import BLAST, CAPTURE, PICKUP, TAG

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.canvas import Canvas, Point, between
from ...toolkit.paint.widgets import Widgets
from ..session import AGENTS, Session
from .perception import draw_bearings, draw_belief
from .symbols import TEAM, draw_agent, draw_symbol
from .terrain import Grid, draw_fog, draw_ground

MARGIN = 22
STRIDE = 0.16
"""The most seconds that a move takes."""
GHOST = 95
INCIDENTS = {PICKUP: "Flag taken", TAG: "Tag", BLAST: "Mine", CAPTURE: "Capture"}


class BoardView:
    grid: Grid

    def __init__(self, session: Session) -> None:
        self.session = session
        self._moves: dict[Seat, tuple[Point, Cell, float]] = {}
        """From where each agent is on its way to which cell, and since when."""

    def draw(self, ui: Widgets, rect: FRect) -> None:
        session, canvas, scene = self.session, ui.canvas, self.session.scene
        self.grid = grid = Grid(canvas, rect.inflate(-2 * MARGIN, -2 * MARGIN), scene.field.map.size)
        canvas.box(rect, colors.PANEL, 8)
        draw_ground(canvas, grid, scene.field.map)

        seat = session.selected if session.tab == AGENTS else None
        thought = None if seat is None else session.thought(seat)
        sight = None
        # Whoever steers in the fog gets no hint of what is in it.
        self._faint = 0 if seat in session.course.people and session.course.live else GHOST
        if seat is not None and session.fog:
            sight = frozenset([scene.field.places[seat], *neighbours(scene.field.places[seat])])
            known = thought.known if thought else frozenset()
            draw_fog(canvas, grid, sight, known, 232 if self._faint else 255)
        self._sight = sight

        self._draw_fixtures(canvas, seat)
        if seat is not None:
            draw_bearings(canvas, grid, rect, scene.field, seat)
            if thought:
                draw_belief(canvas, grid, seat, thought)
        self._draw_agents(ui, seat)
        self._draw_incidents(canvas)

    def _alpha(self, cell: Cell) -> int:
        return 255 if self._sight is None or cell in self._sight else self._faint

    def _draw_fixtures(self, canvas: Canvas, selected: Seat | None) -> None:
        session, grid, field = self.session, self.grid, self.session.scene.field
        for seat, trail in enumerate(session.scene.trails):
            if self._sight is None or seat == selected:
                for age, (start, end) in enumerate(itertools.pairwise(reversed(trail))):
                    color = f"{TEAM[seat % 2]}{max(40, 170 - 30 * age):02x}"
                    canvas.line(grid.center(start), grid.center(end), color, max(2, grid.side / 9))
        for side, base in enumerate(field.bases):
            draw_symbol(canvas, "base", side, grid.center(base), max(grid.side, 12), self._alpha(base))
            if field.carriers[side] is None:
                draw_symbol(
                    canvas, "flag", side, grid.center(base), max(grid.side * 0.74, 14), self._alpha(base)
                )
        for cell, side in field.mines.items() if session.show_mines else ():
            draw_symbol(canvas, "mine", side, grid.center(cell), grid.side * 0.6)

    def _draw_agents(self, ui: Widgets, selected: Seat | None) -> None:
        session, canvas, grid, field = self.session, ui.canvas, self.grid, self.session.scene.field
        size = max(grid.side * 0.8, 15)
        for seat, cell in enumerate(field.places):
            side = seat % 2
            center, alpha = grid.center(self._glide(ui, seat, cell)), self._alpha(cell)
            if seat == session.course.awaited:
                alpha = 255
                for reach, color, thickness in (1.62, colors.WHITE, 12), (1.55, colors.INK, 7):
                    canvas.picture(sprites.ring(canvas.px(size * reach), color, thickness), center)
            if not alpha:
                continue
            target = FRect(0, 0, max(grid.side, 18), max(grid.side, 18))
            target.center = grid.center(cell)
            name = session.seat_name(seat)
            ui.area(name, target, partial(self._click, seat), f"{name}: {session.player_name(seat)}")
            if alpha < 255:
                draw_symbol(canvas, "agent", side, center, size, alpha)
            else:
                draw_agent(canvas, seat, center, size, session.icons.get(side))
            if seat in field.carriers:
                held = center[0] + size * 0.5, center[1] - size * 0.34
                draw_symbol(canvas, "flag", 1 - side, held, max(size * 0.8, 14), alpha)
            if (seat == selected and seat != session.course.awaited) or self._is_followed(seat):
                canvas.frame(grid.square(cell).inflate(2, 2), colors.INK, 2, 4)

    def _draw_incidents(self, canvas: Canvas) -> None:
        grid = self.grid
        for cell, kind in sorted({each.cell: each.kind for each in self.session.scene.incidents}.items()):
            if self._alpha(cell):
                x, y = grid.center(cell)
                if kind in (TAG, BLAST):
                    draw_symbol(canvas, "burst", 0, (x, y), max(grid.side * 0.95, 16))
                x = max(grid.rect.left + 30, min(x, grid.rect.right - 30))
                canvas.pill(INCIDENTS[kind], (x, y + grid.side / 2 + 8), colors.INK, 12)

    def _glide(self, ui: Widgets, seat: Seat, cell: Cell) -> Point:
        """An agent that is sent back, or a game that jumps, does not walk."""
        now, seconds = time.monotonic(), min(STRIDE, 1 / self.session.speed)
        start, goal, since = self._moves.get(seat, (cell, cell, -math.inf))
        if goal != cell:
            start, since = (goal, now) if distance(goal, cell) == 1 else (cell, -math.inf)
        self._moves[seat] = start, cell, since
        if now - since >= seconds:
            return cell
        ui.wake_in(0)
        return between(start, cell, (now - since) / seconds)

    def _actor(self, seat: Seat) -> str:
        return self.session.game.agent_name(seat)

    def _is_followed(self, seat: Seat) -> bool:
        return self.session.playback is not None and self.session.playback.followed == self._actor(seat)

    def _click(self, seat: Seat) -> None:
        playback = self.session.playback
        if playback and self._actor(seat) in playback.agents:
            playback.follow(self._actor(seat))
        else:
            self.session.select(seat)

    def place_of(self, agent: str) -> Point | None:
        places = enumerate(self.session.scene.field.places)
        return next((self.grid.center(cell) for seat, cell in places if self._actor(seat) == agent), None)
