"""Any other map as a graph, under the armies. It can be enlarged and dragged."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

import numpy as np
import pygame
from pygame import FRect

from agentchess.risk.drawing.graph import CONTINENTS, borders, name_lines
from agentchess.risk.map import Map

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.canvas import Canvas, Point
from ...toolkit.paint.widgets import Widgets
from .art import SEA, SEA_TEXT, draw_rimmed

MARGIN, ROOMY, NAMED = 50, 110, 42
"""Neighbours are `ROOMY` apart at the greatest zoom, and have their names from `NAMED` on."""


class Graph:
    wraps = False

    def __init__(self, world: Map, shares: Sequence[Point]) -> None:
        self.map, self._shares = world, np.array(shares) - 0.5
        self._zoom, self._middle = 1.0, np.zeros(2)
        self._held: Point = (0, 0)
        self.rect = FRect()

    def draw(self, ui: Widgets, room: FRect, owners: Sequence[int], shades: Mapping[int, float]) -> None:
        canvas = ui.canvas
        if room != self.rect:
            self.rect, self._span = room.copy(), np.array(room.size) - 2 * MARGIN
            apart = np.linalg.norm((self._shares[:, None] - self._shares) * self._span, axis=2)
            self._spacing = max(1.0, float(np.quantile(np.partition(apart, 1)[:, 1], 0.2)))
        self._zoom = min(self._zoom, self._most_zoom)
        self._middle = self._middle.clip(0.5 / self._zoom - 0.5, 0.5 - 0.5 / self._zoom)
        self._places = (room.center + (self._shares - self._middle) * self._span * self._zoom).tolist()
        self.badge = max(10, min(round(self._spacing * self._zoom * 0.3) * 2, 34))
        self.named = self._spacing * self._zoom >= NAMED
        area = canvas.pixels(room)
        pixels = tuple((canvas.px(x) - area.left, canvas.px(y) - area.top) for x, y in self._places)
        inks = canvas.color(SEA), canvas.color(SEA_TEXT)
        canvas.blit(_ground(self.map, area.size, pixels, canvas.px(self.badge), *inks), *area.topleft)
        if self._most_zoom > 1:
            ui.draggable("Map", room, partial(setattr, self, "_held"), self._drag)
            ui.wheel(room, lambda turns: self.zoom(-turns, ui.pointer))

    def draw_zoom(self, ui: Widgets) -> None:
        if self._most_zoom > 1:
            for label, icon, by, up in ("Zoom in", "plus", 2, 68), ("Zoom out", "minus", -2, 34):
                cell = FRect(self.rect.right - 36, self.rect.bottom - up, 30, 30)
                enabled = self._zoom < self._most_zoom if by > 0 else self._zoom > 1
                zoom = partial(self.zoom, by, self.rect.center)
                ui.button(label, cell, zoom, icon=icon, enabled=enabled, labelled=False)

    def place(self, country: int) -> Point:
        x, y = self._places[country]
        return x, y

    def country_at(self, point: Point) -> int | None:
        nearest = min(self.map.countries, key=lambda country: math.dist(self._places[country], point))
        return nearest if math.dist(self._places[nearest], point) < self.badge * 0.7 else None

    def outline(self, canvas: Canvas, country: int) -> None:
        canvas.picture(
            sprites.ring(canvas.px(self.badge * 1.6), canvas.color(colors.TEXT), 6), self.place(country)
        )

    def name(self, canvas: Canvas, country: int, owner: int) -> None:
        x, y = self.place(country)
        for number, line in enumerate(name_lines(self.map.names[country])):
            if self.rect.inflate(-50, -12).collidepoint(
                place := (x, y + self.badge * 0.66 + 6 + number * 12)
            ):
                draw_rimmed(canvas, line, place, 12, colors.TEXT, SEA)

    def bring_into_sight(self, country: int) -> None:
        if self.rect and not self.rect.inflate(-MARGIN, -MARGIN).collidepoint(self.place(country)):
            self._middle = self._shares[country].copy()

    def zoom(self, steps: int, about: Point) -> None:
        """The point stays where it is."""
        zoom = max(1.0, min(self._zoom * 1.25**steps, self._most_zoom))
        self._middle += (np.array(about) - self.rect.center) / self._span * (1 / self._zoom - 1 / zoom)
        self._zoom = zoom

    @property
    def _most_zoom(self) -> float:
        return max(1.0, ROOMY / self._spacing)

    def _drag(self, point: Point) -> None:
        self._middle -= (np.array(point) - self._held) / self._span / self._zoom
        self._held = point


@lru_cache(1)
def _ground(
    world: Map, size: tuple[int, int], places: Sequence[tuple[int, int]], badge: int, sea: str, ink: str
) -> pygame.Surface:
    picture = pygame.Surface(size)
    picture.fill(sea)
    for country, other, color in borders(world):
        if line := picture.get_rect().clipline(places[country], places[other]):
            pygame.draw.aaline(picture, color or ink, *line, max(2, badge // 7) if color else 1)
    for number, continent in enumerate(world.continents):
        disc = sprites.disc(round(badge * 1.35), CONTINENTS[number % len(CONTINENTS)])
        picture.blits([(disc, disc.get_rect(center=places[each])) for each in continent.countries])
    return picture
