"""Drawing in units that grow with the window. At 1280×800 a unit is a pixel."""

from math import floor
from typing import Literal

import pygame
from pygame import FRect

from . import colors, fonts, painter, sprites

Point = tuple[float, float]
Align = Literal["left", "center", "right"]

BODY, SMALL = 15, 13
LEADING = 1.4


def between(start: Point, end: Point, share: float) -> Point:
    """A point on the way, for a thing that sets off and arrives gently."""
    eased = share * share * (3 - 2 * share)
    return start[0] + (end[0] - start[0]) * eased, start[1] + (end[1] - start[1]) * eased


class Canvas:
    """One frame, as a list of strokes for a `Painter` to paint."""

    def __init__(self, size: tuple[int, int], scale: float, theme: colors.Theme = colors.DARK) -> None:
        self.size, self.theme = size, theme
        self.strokes: list[painter.Stroke] = []
        self.scale = scale
        self.rect = FRect(0, 0, size[0] / scale, size[1] / scale)

    def color(self, color: str) -> str:
        return self.theme.get(color, color)

    def px(self, units: float) -> int:
        # Rounding halves to even numbers would make some thin lines vanish.
        return floor(units * self.scale + 0.5)

    def pixels(self, rect: FRect) -> pygame.Rect:
        (x, y, width, height), scale = rect, self.scale
        left, top = floor(x * scale + 0.5), floor(y * scale + 0.5)
        right, bottom = floor((x + width) * scale + 0.5), floor((y + height) * scale + 0.5)
        return pygame.Rect(left, top, right - left, bottom - top)

    def box(self, rect: FRect, color: str, radius: float = 0) -> None:
        area, color = self.pixels(rect), self.color(color)
        if area.width <= 0 or area.height <= 0:
            return
        corner = min(self.px(radius), area.width // 2, area.height // 2)
        if corner:
            # pygame's own round corners are jagged, so these are the quarters of a smooth disc.
            disc = sprites.disc(2 * corner, color)
            for x, from_x in (area.left, 0), (area.right - corner, corner):
                for y, from_y in (area.top, 0), (area.bottom - corner, corner):
                    self.blit(disc, x, y, (from_x, from_y, corner, corner))
            for y in area.top, area.bottom - corner:
                self._fill(pygame.Rect(area.left + corner, y, area.width - 2 * corner, corner), color)
        self._fill(area.inflate(0, -2 * corner), color)

    def dim(self) -> None:
        self.strokes.append(((0, 0, *self.size), painter.darken, self.color(colors.SHADE)))

    def frame(self, rect: FRect, color: str, thickness: float = 2, radius: float = 0) -> None:
        area, pen = self.pixels(rect), (self.color(color), max(1, self.px(thickness)), self.px(radius))
        self.strokes.append(((area.x, area.y, area.w, area.h), painter.outline, pen))

    def rule(self, left: float, right: float, y: float, color: str = colors.LINE) -> None:
        self.box(FRect(left, y, right - left, max(1, 1 / self.scale)), color)

    def line(self, start: Point, end: Point, color: str, thickness: float) -> None:
        span = self.px(end[0] - start[0]), self.px(end[1] - start[1])
        picture, tail = sprites.line(*span, max(1, self.px(thickness)), self.color(color))
        self.blit(picture, self.px(start[0]) - tail[0], self.px(start[1]) - tail[1])

    def picture(self, picture: pygame.Surface, center: Point) -> None:
        x, y = center[0] * self.scale - picture.width / 2, center[1] * self.scale - picture.height / 2
        self.blit(picture, round(x), round(y))

    def disc(self, center: Point, diameter: float, color: str) -> None:
        self.picture(sprites.disc(max(2, self.px(diameter)), self.color(color)), center)

    def icon(self, name: str, center: Point, color: str = colors.TEXT, size: float = 18) -> None:
        self.picture(sprites.icon(name, self.px(size), self.color(color)), center)

    def measure(self, text: str, size: float = BODY, bold: bool = False) -> float:
        pixels = self.px(size)
        return fonts.width(fonts.fitted(text, pixels, bold, 1 << 16), pixels, bold) / self.scale

    def text(
        self,
        text: str,
        rect: FRect,
        color: str = colors.TEXT,
        size: float = BODY,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> float:
        """Draws one line halfway up the rectangle, and returns its width."""
        area, pixels, color = self.pixels(rect), self.px(size), self.color(color)
        picture, middle = fonts.render(fonts.fitted(text, pixels, bold, area.width + 1), pixels, bold, color)
        slack = {"left": 0, "center": 0.5, "right": 1}[align] * (area.width - picture.width)
        self.blit(picture, area.left + round(slack), area.centery - middle)
        return picture.width / self.scale

    def wrap(self, text: str, width: float, size: float = BODY, bold: bool = False) -> tuple[str, ...]:
        return fonts.wrapped(text, self.px(size), bold, self.px(width) - 1)

    def paragraph(
        self,
        text: str,
        rect: FRect,
        color: str = colors.SOFT,
        size: float = BODY,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> float:
        """Draws as many lines as fit, and returns their height."""
        lines, step = list(self.wrap(text, rect.width, size, bold)), size * LEADING
        room = max(1, int(rect.height / step + 0.1))
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 : room + 1])]
        for index, line in enumerate(lines):
            row = FRect(rect.left, rect.top + index * step, rect.width, step)
            self.text(line, row, color, size, bold=bold, align=align)
        return len(lines) * step

    def pill(
        self, text: str, center: Point, fill: str, size: float = SMALL, ink: str = colors.WHITE
    ) -> FRect:
        """A short bold label on a rounded ground, with a light edge that sets it off from the board."""
        rect = FRect(0, 0, max(self.measure(text, size, True) + size * 0.8, size * 1.55), size * 1.55)
        rect.center = center
        self.box(rect.inflate(3, 3), colors.WHITE, size)
        self.box(rect, fill, size)
        self.text(text, rect, ink, size, bold=True, align="center")
        return rect

    def blit(self, picture: pygame.Surface, x: int, y: int, part: painter.Area | None = None) -> None:
        """In pixels."""
        left, top, width, height = part or (0, 0, *picture.size)
        self.strokes.append(((x, y, width, height), painter.blit, (picture, left, top)))

    def _fill(self, area: pygame.Rect, color: str) -> None:
        if area.width <= 0 or area.height <= 0:
            return
        if len(color) == len("#rrggbb"):
            self.strokes.append(((area.x, area.y, area.w, area.h), painter.fill, color))
        else:
            self.blit(sprites.wash(area.size, color), area.x, area.y)
