"""python-chess's drawings of the pieces as outlines, which stay sharp at any size."""

import functools
import re
from collections.abc import Iterator
from xml.etree import ElementTree

import chess
import chess.svg
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from matplotlib.patches import PathPatch
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D

_CODES = {"moveTo": Outline.MOVETO, "lineTo": Outline.LINETO, "curveTo": Outline.CURVE4}


def patches_of(piece: chess.Piece, corner: tuple[float, float], side: float) -> Iterator[PathPatch]:
    scale = side / chess.svg.SQUARE_SIZE
    place = Affine2D().scale(scale).translate(*corner)
    for outline, style in _parts(piece.symbol()):
        yield PathPatch(
            outline.transformed(place),
            facecolor=style.get("fill", "black"),
            edgecolor=style.get("stroke", "none"),
            linewidth=float(style.get("stroke-width", 1)) * scale,
            joinstyle="round",
            capstyle="round",
        )


@functools.cache
def _parts(symbol: str) -> list[tuple[Outline, dict[str, str]]]:
    return list(_walk(ElementTree.fromstring(chess.svg.PIECES[symbol]), {}))


def _walk(
    element: ElementTree.Element, inherited: dict[str, str]
) -> Iterator[tuple[Outline, dict[str, str]]]:
    style = inherited | element.attrib | dict(re.findall(r"([\w-]+):\s*([^;]+)", element.get("style", "")))
    if element.tag == "circle":
        yield Outline.circle((float(style["cx"]), float(style["cy"])), float(style["r"])), style
    elif element.tag == "path":
        matrix = [float(number) for number in re.findall(r"-?[\d.]+", style.get("transform", "1 0 0 1 0 0"))]
        yield _outline(style["d"]).transformed(Affine2D.from_values(*matrix)), style
    for child in element:
        yield from _walk(child, style)


def _outline(steps: str) -> Outline:
    pen = RecordingPen()
    parse_path(steps, pen)
    points, codes = [], []
    for step, ends in pen.value:
        if step == "closePath":
            points.append((0, 0))
            codes.append(Outline.CLOSEPOLY)
        elif ends:
            points += ends
            codes += [_CODES[step]] * len(ends)
    return Outline(points, codes)
