"""A map's cells: where each is on the screen, and the pictures of the ground and the fog."""

from functools import lru_cache

import pygame
from pygame import FRect

from agentchess.ctf.grid import Cell
from agentchess.ctf.maps.map import Map

from ...toolkit.paint.canvas import Canvas, Point
from ...toolkit.paint.colors import role
from .symbols import draw_symbol

GROUND = role("ground", "#c9d8b6", "#e3edd3"), role("other ground", "#c0d1ac", "#d9e6c7")
OBSTACLE, OBSTACLE_TOP = role("obstacle", "#353b47", "#414856"), role("obstacle's top", "#555d6d", "#687183")
FOG = role("fog", "#0d0f14", "#2f3644")
REMEMBERED = 70
"""How thick the fog is, of 255, over a cell that the agent has on its own map."""


class Grid:
    def __init__(self, canvas: Canvas, room: FRect, size: int) -> None:
        """Cells of whole pixels keep it sharp, unless that would waste much of the room."""
        most = canvas.px(min(room.size))
        pixels = most // size * size if most % size < most / 16 else most
        self.size, self.rect = size, FRect(0, 0, pixels / canvas.scale, pixels / canvas.scale)
        self.rect.center = room.center
        self.area = pygame.Rect(canvas.px(self.rect.left), canvas.px(self.rect.top), pixels, pixels)
        self.rect.topleft = self.area.left / canvas.scale, self.area.top / canvas.scale
        self.side = self.rect.width / size

    def center(self, cell: Point) -> Point:
        return self.rect.left + (cell[0] + 0.5) * self.side, self.rect.top + (cell[1] + 0.5) * self.side

    def square(self, cell: Point) -> FRect:
        return FRect(
            self.rect.left + cell[0] * self.side, self.rect.top + cell[1] * self.side, self.side, self.side
        )

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.size and 0 <= cell[1] < self.size

    def nearest(self, point: Point) -> Cell:
        x, y = (int((at - edge) / self.side) for at, edge in zip(point, self.rect.topleft, strict=True))
        return max(0, min(x, self.size - 1)), max(0, min(y, self.size - 1))


def draw_ground(canvas: Canvas, grid: Grid, board: Map) -> None:
    palette = tuple(map(canvas.color, (*GROUND, OBSTACLE, OBSTACLE_TOP)))
    canvas.blit(_ground(board.rows, grid.area.width, palette), *grid.area.topleft)


def draw_map(canvas: Canvas, grid: Grid, board: Map) -> None:
    """The ground, with the flags at their bases."""
    draw_ground(canvas, grid, board)
    for side in 0, 1:
        draw_symbol(canvas, "base", side, grid.center(board.base(side)), max(grid.side, 7))
        if grid.side > 12:
            draw_symbol(canvas, "flag", side, grid.center(board.base(side)), grid.side * 0.7)


def draw_fog(
    canvas: Canvas, grid: Grid, clear: frozenset[Cell], known: frozenset[Cell], thickness: int
) -> None:
    canvas.blit(
        _fog(grid.size, grid.area.width, canvas.color(FOG), clear, known, thickness), *grid.area.topleft
    )


def _cell(cell: Cell, size: int, pixels: int) -> pygame.Rect:
    left, top, right, bottom = (each * pixels // size for each in (*cell, cell[0] + 1, cell[1] + 1))
    return pygame.Rect(left, top, right - left, bottom - top)


@lru_cache(24)
def _ground(rows: tuple[str, ...], pixels: int, palette: tuple[str, ...]) -> pygame.Surface:
    *grounds, wall, top = map(pygame.Color, palette)
    picture, size, obstacles = pygame.Surface((pixels, pixels)), len(rows), Map("", rows).obstacles()
    picture.fill(grounds[0])
    for y in range(size):
        for x in range(1 - y % 2, size, 2):
            picture.fill(grounds[1], _cell((x, y), size, pixels))
    bevel = pixels // size // 14
    for cell in obstacles:
        picture.fill(wall if bevel else top, rect := _cell(cell, size, pixels))
        if bevel:
            face = pygame.Rect(
                rect.left + bevel, rect.top + bevel, rect.width - 2 * bevel, rect.height - 3 * bevel
            )
            pygame.draw.rect(picture, top, face, border_radius=bevel)
    return picture


@lru_cache(2)
def _fog(
    size: int, pixels: int, color: str, clear: frozenset[Cell], known: frozenset[Cell], thickness: int
) -> pygame.Surface:
    picture, rgb = pygame.Surface((pixels, pixels), pygame.SRCALPHA), pygame.Color(color)[:3]
    picture.fill((*rgb, thickness))
    for cells, alpha in (known, REMEMBERED), (clear, 0):
        for cell in cells:
            if 0 <= cell[0] < size and 0 <= cell[1] < size:
                picture.fill((*rgb, alpha), _cell(cell, size, pixels))
    return picture
