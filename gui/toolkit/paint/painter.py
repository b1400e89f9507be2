"""Puts a frame's strokes on the window, but only where they differ from those of the frame before."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import pygame

Area = tuple[int, int, int, int]
Stroke = tuple[Area, Callable[[pygame.Surface, Area, Any], object], Hashable]
"""The pixels that it may touch, the function that paints it, and what with."""


def fill(surface: pygame.Surface, area: Area, color: str) -> None:
    surface.fill(color, area)


def darken(surface: pygame.Surface, area: Area, color: str) -> None:
    surface.fill(color, area, pygame.BLEND_RGB_MULT)


def outline(surface: pygame.Surface, area: Area, pen: tuple[str, int, int]) -> None:
    color, width, radius = pen
    pygame.draw.rect(surface, color, area, width, radius)


def blit(surface: pygame.Surface, area: Area, source: tuple[pygame.Surface, int, int]) -> None:
    """A picture is known by its identity, so it must never change."""
    picture, x, y = source
    surface.blit(picture, area, (x, y, *area[2:]))


def blit_widget(surface: pygame.Surface, area: Area, source: tuple[pygame.Surface, Hashable]) -> None:
    """pygame_gui paints over its pictures, so each comes with a token that changes when it may have."""
    surface.blit(source[0], area, special_flags=pygame.BLEND_PREMULTIPLIED)


class Painter:
    def __init__(self) -> None:
        self._painted: Counter[Stroke] = Counter()

    def forget(self) -> None:
        """The window has lost its picture."""
        self._painted = Counter()

    def paint(self, surface: pygame.Surface, strokes: Sequence[Stroke]) -> bool:
        """Tells whether anything changed. A change in the strokes' order alone is not noticed."""
        before, self._painted = self._painted, Counter(strokes)
        patches = _merged([pygame.Rect(stroke[0]) for stroke, _ in before.items() ^ self._painted.items()])
        areas = [stroke[0] for stroke in strokes]
        for patch in patches:
            surface.set_clip(patch)
            for index in patch.collidelistall(areas):
                area, brush, paint = strokes[index]
                brush(surface, area, paint)
        surface.set_clip(None)
        return bool(patches)


def _merged(rects: list[pygame.Rect]) -> list[pygame.Rect]:
    """Rectangles that cover these and do not overlap."""
    apart: list[pygame.Rect] = []
    for rect in rects:
        while (index := rect.collidelist(apart)) >= 0:
            rect = rect.union(apart.pop(index))
        apart.append(rect)
    return apart
