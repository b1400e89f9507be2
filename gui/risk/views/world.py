"""The classic map as the world, under the armies."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import pygame
from PIL import Image, ImageChops, ImageFilter
from pygame import FRect

from agentchess.risk.drawing.emblems import FILLS, INK, mixed, patterned
from agentchess.risk.drawing.globe import globe
from agentchess.risk.drawing.graph import name_lines
from agentchess.risk.drawing.sheet import sheet
from agentchess.risk.map import classic_map

from ...toolkit.paint import colors
from ...toolkit.paint.canvas import Canvas, Point
from ...toolkit.paint.widgets import Widgets
from .art import SEA, SEA_TEXT, draw_rimmed, surface

NARROWEST, WIDEST = 1.35, 2.05
"""How far it may be stretched, as its width to its height."""
LEGIBLE = 700
"""On a narrower map only the countries that are chosen or pointed at have names."""

Size = tuple[int, int]


class World:
    wraps = True

    def draw(self, ui: Widgets, room: FRect, owners: Sequence[int], shades: Mapping[int, float]) -> None:
        canvas = ui.canvas
        self.rect = FRect(
            0, 0, min(room.width, room.height * WIDEST), min(room.height, room.width / NARROWEST)
        )
        self.rect.center = room.center
        self._area, self._scale = canvas.pixels(self.rect), canvas.scale
        self.badge = max(23, min(self.rect.width / 30, self.rect.height / 16.5, 38))
        self.named = self.rect.width >= LEGIBLE
        (left, top), size = self._area.topleft, self._area.size
        canvas.box(room, SEA)
        canvas.blit(_sea(size, canvas.color(SEA)), left, top)
        for country, (_, (x, y)) in enumerate(sheet(size).shapes):
            land = _land(size, country, owners[country], shades.get(country, 0))
            canvas.blit(land, left + x, top + y)
        canvas.blit(_lines(size), left, top)
        for continent in classic_map().continents if self.named else ():
            place = FRect(0, 0, 200, 20).move_to(center=self._at(globe().titles[continent.name]))
            words = f"{continent.name} +{continent.bonus}"
            canvas.text(words, place, SEA_TEXT, self.badge * 0.46, bold=True, align="center")

    def place(self, country: int) -> Point:
        return self._at(globe().places[country])

    def country_at(self, point: Point) -> int | None:
        x, y = point[0] * self._scale - self._area.left, point[1] * self._scale - self._area.top
        return sheet(self._area.size).country_at(x, y)

    def outline(self, canvas: Canvas, country: int) -> None:
        x, y = sheet(self._area.size).shapes[country][1]
        picture = _outline(self._area.size, country, canvas.color(colors.TEXT))
        canvas.blit(picture, self._area.left + x, self._area.top + y)

    def name(self, canvas: Canvas, country: int, owner: int) -> None:
        size, lines = max(11, self.badge * 0.37), name_lines(classic_map().names[country])
        (x, y), ink, rim = self.place(country), INK, mixed(FILLS[owner], "#ffffff", 0.35)
        y += self.badge / 2 + size * 0.3
        if country in globe().names:
            (x, y), ink, rim = self._at(globe().names[country]), colors.TEXT, SEA
        for number, line in enumerate(lines):
            draw_rimmed(canvas, line, (x, y + number * size * 0.98), size, ink, rim)

    def bring_into_sight(self, country: int) -> None:
        """All are."""

    def _at(self, shares: Point) -> Point:
        return self.rect.left + shares[0] * self.rect.width, self.rect.top + shares[1] * self.rect.height


@lru_cache(2)
def _sea(size: Size, color: str) -> pygame.Surface:
    return surface(sheet(size).sea(color)).convert()


@lru_cache(1)
def _lines(size: Size) -> pygame.Surface:
    return surface(sheet(size).lines)


@lru_cache(300)
def _land(size: Size, country: int, owner: int, shade: float) -> pygame.Surface:
    return surface(patterned(owner, sheet(size).shapes[country][0], max(7, size[0] // 120), shade))


@lru_cache(16)
def _outline(size: Size, country: int, color: str) -> pygame.Surface:
    mask = sheet(size).shapes[country][0]
    spread = mask.filter(ImageFilter.GaussianBlur(size[0] / 600)).point(lambda level: min(255, 7 * level))
    picture = Image.new("RGB", mask.size, color)
    picture.putalpha(ImageChops.subtract(spread, mask))
    return surface(picture)
