"""A 16:9 slide to draw on. It is 1280 by 720 units, from its top left corner."""

import cmath
import functools
import io
import re
import warnings
from collections.abc import Sequence
from typing import Any, Literal

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import Circle, FancyBboxPatch, Patch, PathPatch, Polygon, Rectangle
from matplotlib.path import Path as Outline

from agentchess.core.support.errors import InputWarning
from agentchess.core.support.text import printable

Point = tuple[float, float]

WIDTH, HEIGHT, MARGIN = 1280, 720, 40
TOP = 104
"""Where the heading ends."""
PNG_SCALE = 1.5

INK, FAINT, RULE, BAND, PAPER = "#1c2330", "#566070", "#c3c9d4", "#f2f4f8", "#ffffff"
# These three can be told apart with any kind of colour vision.
BLUE, ORANGE, GREEN = "#1565b0", "#b8500a", "#0b7d5e"

_FONT = "DejaVu Sans"
# Matplotlib's defaults, whatever the user has set. Text stays text that can be searched and edited.
_STYLE: list[Any] = [
    "default",
    {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "agentchess", "text.hinting": "none"},
]
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_NOT_XML = re.compile("[\ufffe\uffff]")


class Slide:
    """What is drawn later lies on top. Sizes of text and widths of lines are in the slide's units too."""

    def __init__(self) -> None:
        with matplotlib.style.context(_STYLE):
            self._figure = Figure(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)
            self._axes = self._figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0))
        self._axes.set_axis_off()
        self._written: set[str] = set()

    def heading(self, title: str, subtitle: str, left: float = MARGIN) -> None:
        room = WIDTH - MARGIN - left
        self.text((left, 44), title, 30, room=room, bold=True)
        self.text((left, 79), subtitle, 18, FAINT, room=room)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        color: str = INK,
        *,
        room: float = WIDTH,
        align: Literal["left", "center", "right"] = "left",
        bold: bool = False,
        smallest: float | None = None,
    ) -> float:
        """One line, centred on its height and shrunk to `smallest` and cut to fit. Returns its width."""
        if smallest:
            size = max(smallest, min(size, room / max(width_of(text[:500], 1, bold), 1) - 0.01))
        text = fitted(text, size, room, bold)
        self._written.update(text)
        self._axes.text(
            at[0],
            at[1] + 0.35 * size,
            text,
            size=size,
            color=color,
            ha=align,
            va="baseline",
            zorder=1,
            family=[_FONT, "sans-serif"],
            weight="bold" if bold else "normal",
            parse_math=False,
            usetex=False,
        )
        return width_of(text, size, bold)

    def box(self, corner: Point, size: Point, fill: str, edge: str = "none", radius: float = 0) -> None:
        look: dict[str, Any] = {"facecolor": fill, "edgecolor": edge, "linewidth": 1.2}
        if radius:
            self.add(FancyBboxPatch(corner, *size, f"round,pad=0,rounding_size={radius}", **look))
        else:
            self.add(Rectangle(corner, *size, **look))

    def boxes(self, boxes: Sequence[tuple[Point, Point]], fill: str) -> None:
        """Each a corner and a size. They are one shape, which is far quicker for thousands."""
        corners = [
            [(x, y), (x + wide, y), (x + wide, y + high), (x, y + high)] for (x, y), (wide, high) in boxes
        ]
        self.add(
            PathPatch(Outline.make_compound_path_from_polys(np.array(corners)), facecolor=fill, linewidth=0)
        )

    def disc(self, centre: Point, radius: float, fill: str, edge: str = "none") -> None:
        self.add(Circle(centre, radius, facecolor=fill, edgecolor=edge, linewidth=1.5))

    def line(self, points: Sequence[Point], color: str, width: float = 1, *, dashed: bool = False) -> None:
        dashes = (0, (3, 2)) if dashed else "solid"
        self.add(PathPatch(Outline(points), fill=False, edgecolor=color, linewidth=width, linestyle=dashes))

    def arrow(self, points: Sequence[Point], color: str, width: float = 2, *, dashed: bool = False) -> None:
        """Along straight lines from the first point to the last."""
        tip, head = complex(*points[-1]), 8 + 2 * width
        back = cmath.rect(head, cmath.phase(complex(*points[-2]) - tip))
        neck = tip + back
        self.line([*points[:-1], (neck.real, neck.imag)], color, width, dashed=dashed)
        corners = tip, neck + 0.45j * back, neck - 0.45j * back
        self.add(Polygon([(each.real, each.imag) for each in corners], facecolor=color, edgecolor="none"))

    def add(self, patch: Patch) -> None:
        patch.set_zorder(1)
        self._axes.add_artist(patch)

    def render(self, kind: str) -> bytes:
        """The file's contents as `svg`, `png` or `pdf`."""
        image = io.BytesIO()
        with matplotlib.style.context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            self._figure.savefig(image, format=kind, dpi=72 * PNG_SCALE, metadata=_UNDATED.get(kind))
        missing = "".join(
            sorted(each for each in self._written if not _font(False).get_char_index(ord(each)))
        )
        if missing and kind != "svg":
            advice = "an .svg file shows them in the viewer's own fonts"
            warnings.warn(f"the figure's font lacks {missing[:20]}: {advice}", InputWarning, 2)
        return image.getvalue()


def width_of(text: str, size: float, bold: bool = False) -> float:
    return size * sum(_advance(character, bold) for character in text)


def fitted(text: str, size: float, room: float, bold: bool = False) -> str:
    """On one line, and ended with an ellipsis if it is too long."""
    text = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", printable(text[:500]))
    if width_of(text, size, bold) <= room:
        return text
    while text and width_of(text + "…", size, bold) > room:
        text = text[: -max(1, len(text) // 40)]
    return text.rstrip(" ,;:") + "…"


def wrapped(text: str, size: float, room: float, most: int) -> list[str]:
    """At most this many lines. The last has all that is left, for `Slide.text` to cut short."""
    lines: list[str] = []
    for word in printable(text[:2000]).split():
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    # A word or two alone on the last line would be easy to miss.
    while len(lines) > 1 and width_of(lines[-1], size) < room / 6 and " " in lines[-2]:
        lines[-2], _, word = lines[-2].rpartition(" ")
        lines[-1] = f"{word} {lines[-1]}"
    return lines


@functools.cache
def _advance(character: str, bold: bool) -> float:
    """As a share of the font's size."""
    font = _font(bold)
    if not font.get_char_index(ord(character)):
        return 1.15
    font.set_size(100, 72)
    return float(font.load_char(ord(character)).linearHoriAdvance) / 65536 / 100


def _font(bold: bool) -> Any:
    return get_font(findfont(FontProperties(family=[_FONT], weight="bold" if bold else "normal")))
