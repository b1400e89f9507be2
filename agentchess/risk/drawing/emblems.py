"""How a player is known on the map: by a colour, a shape and a pattern, so never by colour alone."""

import math
from functools import lru_cache

import numpy as np
from PIL import Image, ImageColor, ImageDraw

FILLS = "#56b4e9", "#e69f00", "#3fbf94", "#f0e442", "#cc79a7", "#ee6644", "#bbbbbb"
"""By seat, and last for a country that is free."""
INK = "#14181f"

_CIRCLE = [
    (0.92 * math.cos(step * math.tau / 40), 0.92 * math.sin(step * math.tau / 40)) for step in range(40)
]
_STAR = [
    (radius * math.sin(step * math.tau / 16), radius * math.cos(step * math.tau / 16))
    for step, radius in enumerate((1.14, 0.78) * 8)
]
SHAPES = (
    _CIRCLE,
    [(-0.82, -0.82), (0.82, -0.82), (0.82, 0.82), (-0.82, 0.82)],
    [(-0.05, -1.14), (0.05, -1.14), (1.16, 0), (0.05, 1.14), (-0.05, 1.14), (-1.16, 0)],
    [(-0.12, -1.16), (0.12, -1.16), (1.16, 0.8), (-1.16, 0.8)],
    [(-0.9, -0.8), (0.9, -0.8), (0.9, 0.3), (0, 1.14), (-0.9, 0.3)],
    _STAR,
    [(x / 2, y / 2) for x, y in _CIRCLE],
)
_SMOOTHING = 4


def mixed(color: str, other: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(color), ImageColor.getrgb(other), strict=True)
    return "#" + "".join(f"{round(own + (theirs - own) * share):02x}" for own, theirs in pairs)


@lru_cache(256)
def badge(seat: int, side: int, wider: int = 0) -> Image.Image:
    """The ground for a number of armies. It is `wider` by so many pixels for a long one."""
    picture = Image.new("RGBA", ((side + wider) * _SMOOTHING, side * _SMOOTHING), f"{INK}00")
    pen, (width, height) = ImageDraw.Draw(picture), picture.size
    for reach, color in (0.42, INK), (0.35, mixed(FILLS[seat], "#ffffff", 0.42)):
        outline = [
            (
                width / 2 + x * reach * height + np.sign(round(x, 3)) * (width - height) / 2,
                height * (0.5 + y * reach),
            )
            for x, y in SHAPES[seat]
        ]
        pen.polygon(outline, color)
    return picture.reduce(_SMOOTHING)


def patterned(seat: int, mask: Image.Image, pitch: int, shade: float = 0) -> Image.Image:
    """A country in its owner's colour and pattern. `shade` is from -1, black, to 1, white."""
    y, x = np.ogrid[: mask.height, : mask.width]
    thin = max(1, pitch // 5)
    marks = {
        1: (x + y) % pitch <= thin,
        2: (x % pitch <= thin) & (y % pitch <= thin),
        3: (y % pitch < thin) & (x >= 0),
        4: (x - y) % pitch <= thin,
        5: (x % pitch < thin) | (y % pitch < thin),
    }.get(seat, x + y < 0)
    ground = mixed(mixed(FILLS[seat], "#ffffff", 0.22), "#ffffff" if shade > 0 else "#39424f", abs(shade))
    picture = Image.new("RGBA", mask.size, ground)
    picture.paste(mixed(ground, INK, 0.11), mask=Image.fromarray(marks))
    picture.putalpha(mask)
    return picture
