"""The board as a picture, for films and for the page of a trace."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from agentchess.ctf.maps.map import Map

if TYPE_CHECKING:
    from PIL import Image

GROUND, LINE, STONE, INK = "#f3efe4", "#ddd6c3", "#5b6068", "#22252a"
TEAMS, BASES = ("#2f6fd0", "#d6542b"), ("#c4d8f5", "#f6cdbd")
WIDTH, CAPTION = 600, 36
"""In pixels."""


class Shape(NamedTuple):
    kind: str
    """`ellipse`, by the corners of its box, or `polygon`."""
    points: tuple[tuple[float, float], ...]
    """In cells."""
    color: str


class Sprite(NamedTuple):
    x: int
    y: int
    size: int
    shapes: tuple[Shape, ...]

    def svg(self) -> str:
        parts = []
        for kind, points, color in self.shapes:
            if kind == "ellipse":
                (left, top), (right, bottom) = points
                middle = f'cx="{(left + right) / 2:g}" cy="{(top + bottom) / 2:g}"'
                parts.append(f'<circle {middle} r="{(right - left) / 2:g}" fill="{color}"/>')
            else:
                parts.append(
                    f'<polygon points="{" ".join(f"{x:g},{y:g}" for x, y in points)}" fill="{color}"/>'
                )
        box = f"0 0 {self.size} {self.size}"
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{"".join(parts)}</svg>'


def sprites(scene: Mapping[str, Any]) -> Iterator[Sprite]:
    """The board first, and then what stands on it."""
    board = Map("", tuple(scene["rows"]))
    board.check()
    yield Sprite(0, 0, board.size, tuple(_ground(board)))
    for x, y in scene["mines"]:
        diamond = Shape("polygon", ((0.5, 0.2), (0.8, 0.5), (0.5, 0.8), (0.2, 0.5)), INK)
        yield Sprite(x, y, 1, (diamond, _disc(0.09, "#f2b632")))
    for seat, (x, y) in enumerate(scene["agents"]):
        yield Sprite(x, y, 1, (_disc(0.38, INK), _disc(0.34, TEAMS[seat % 2])))
    for side, (x, y) in enumerate(scene["flags"]):
        rim = Shape("polygon", ((0.36, 0.08), (0.95, 0.33), (0.36, 0.58)), "#ffffff")
        cloth = Shape("polygon", ((0.38, 0.14), (0.84, 0.33), (0.38, 0.52)), TEAMS[side])
        yield Sprite(x, y, 1, (rim, cloth, _box(0.33, 0.1, 0.39, 0.86, INK)))


def picture(scene: Mapping[str, Any], caption: str) -> "Image.Image":
    from PIL import Image, ImageDraw, ImageFont

    fine = 2  # Drawn larger and then shrunk, for smooth edges.
    image = Image.new("RGB", (fine * WIDTH, fine * (WIDTH + CAPTION)), INK)
    draw, unit = ImageDraw.Draw(image), fine * WIDTH / len(scene["rows"])
    for sprite in sprites(scene):
        for kind, points, color in sprite.shapes:
            getattr(draw, kind)(
                [((sprite.x + x) * unit, (sprite.y + y) * unit) for x, y in points], fill=color
            )
    middle = fine * 12, fine * (WIDTH + CAPTION / 2)
    draw.text(middle, caption, GROUND, ImageFont.load_default(fine * 17), anchor="lm")
    return image.reduce(fine)


def _ground(board: Map) -> Iterator[Shape]:
    size = board.size
    yield _box(0, 0, size, size, GROUND)
    for line in range(1, size):
        yield _box(line - 0.015, 0, line + 0.015, size, LINE)
        yield _box(0, line - 0.015, size, line + 0.015, LINE)
    for side, color in enumerate(BASES):
        x, y = board.base(side)
        yield _box(x, y, x + 1, y + 1, color)
    for x, y in sorted(board.obstacles()):
        yield _box(x, y, x + 1, y + 1, STONE)


def _box(left: float, top: float, right: float, bottom: float, color: str) -> Shape:
    return Shape("polygon", ((left, top), (right, top), (right, bottom), (left, bottom)), color)


def _disc(radius: float, color: str) -> Shape:
    return Shape("ellipse", ((0.5 - radius, 0.5 - radius), (0.5 + radius, 0.5 + radius)), color)
