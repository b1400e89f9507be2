"""The board and the pieces as SVG, each in a box of 100. Whoever shows a piece writes its number on it."""

from functools import cache

from agentchess.stratego.board import SIZE, SQUARES, coordinates
from agentchess.stratego.pieces import Rank

COLOURS, EDGES = ("#cf452f", "#1f4487"), ("#7d2012", "#0c1f45")
INK, GOLD, BLACK = "#ffffff", "#ffd659", "#17181c"
FIELDS, SHORE, WATER, RIPPLE = ("#d3dbb0", "#c6d09f"), "#e9e0b4", "#7dbfd9", "#c4e6f2"

NUMBER, NUMBER_SIZE = 75, 33
"""How far down a piece the middle of its number is, and the size of its font."""

_SHAPES = (
    "M18 6H82Q93 6 93 17V83Q93 94 82 94H18Q7 94 7 83V17Q7 6 18 6Z",
    "M12 6H88Q93 6 93 11V58Q93 86 50 97Q7 86 7 58V11Q7 6 12 6Z",
)
"""A square and a shield, so that the sides differ in more than colour."""


def _fill(path: str, colour: str = INK) -> str:
    return f'<path d="{path}" fill="{colour}"/>'


def _line(path: str, width: float, colour: str = INK) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" {ends}/>'


def _disc(x: float, y: float, radius: float, colour: str = INK) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def _turned(shapes: str, degrees: int) -> str:
    return f'<g transform="rotate({degrees} 50 35)">{shapes}</g>'


def _mirrored(half: str) -> str:
    return f'{half}<g transform="matrix(-1 0 0 1 100 0)">{half}</g>'


_SWORD = _fill("M50 4L55 12V46H45V12Z") + _line("M39 48H61M50 48V61", 5.5, GOLD)
_EMBLEMS = {
    Rank.FLAG: _line("M31 14V58", 5) + _fill("M34 14Q45 9 55 15T78 16L70 28L78 40Q66 45 55 39T34 39Z", GOLD),
    Rank.SPY: _fill("M33 30L37 13Q44 10 50 14Q56 10 63 13L67 30Z")
    + _line("M22 32H78", 5.5)
    + _mirrored(_fill("M27 40H50V45H47Q46 55 37 55T27 40Z", GOLD)),
    Rank.SCOUT: _mirrored(_fill("M33 13H45V22H50V34H47V44H22L29 20H33Z") + _disc(34, 44, 13))
    + _mirrored(_disc(34, 44, 8.5, BLACK) + _disc(31.5, 41.5, 2.5)),
    Rank.MINER: _turned(_line("M50 14V60", 6.5, GOLD) + _fill("M19 28Q50 -6 81 28Q50 13 19 28Z"), 35),
    Rank.SERGEANT: _line("M29 25L50 14L71 25M29 39L50 28L71 39M29 53L50 42L71 53", 7),
    Rank.LIEUTENANT: _turned(_SWORD, 50),
    Rank.CAPTAIN: _turned(_SWORD, 48) + _turned(_SWORD, -48),
    Rank.MAJOR: _mirrored(_fill("M28 11H42L54 31H42Z"))
    + _disc(50, 43, 15, GOLD)
    + _disc(50, 43, 6, "#b9830f"),
    Rank.COLONEL: _fill("M18 27Q50 -2 82 27Q78 33 72 35H28Q22 33 18 27Z")
    + _fill("M28 37H72V44H28Z", GOLD)
    + _fill("M28 46H72Q68 57 50 57T28 46Z")
    + _disc(50, 24, 5.5, "#b9830f"),
    Rank.GENERAL: _fill("M50 8L57 26L77 27L61 40L67 59L50 48L33 59L39 40L23 27L43 26Z", GOLD),
    Rank.MARSHAL: _fill("M27 47L21 21L38 33L50 15L62 33L79 21L73 47Z", GOLD)
    + _line("M29 53H71", 5.5)
    + _mirrored(_disc(21, 20, 4))
    + _disc(50, 14, 4),
    Rank.BOMB: _line("M58 26Q63 15 71 17", 4)
    + _disc(47, 39, 20.5)
    + _disc(47, 39, 18, BLACK)
    + _line("M36 37Q37 29 45 28", 3.5)
    + _fill("M74 8L76 14L83 13L78 18L82 24L75 21L71 27L71 20L65 17L72 15Z", GOLD),
}
_TOWER = "M32 26H40V33H46V26H54V33H60V26H68V42L63 46V68H68V73H32V68H37V46L32 42Z"
_FOOT = "M0 -14Q8 -14 8 -2Q8 3 6 7H-6Q-8 3 -8 -2Q-8 -14 0 -14ZM-6 11H6Q7 21 0 21T-6 11Z"


def tile(side: int, rank: Rank | None, *, moved: bool = False) -> str:
    """With no rank, its back: a tower, or footprints once it has moved."""
    body = f'<path d="{_SHAPES[side]}" fill="{COLOURS[side]}" stroke="{EDGES[side]}" stroke-width="3.5"/>'
    if rank is not None:
        return body + _EMBLEMS[rank]
    if not moved:
        return body + _fill(_TOWER, EDGES[side])
    steps = (f'<g transform="translate({place})">{_fill(_FOOT)}</g>' for place in ("39 53", "61 37"))
    return f'{body}<g opacity="0.8">{"".join(steps)}</g>'


@cache
def ground() -> str:
    """It is the same from either end."""
    side = 100 // SIZE
    squares = (
        _fill(f"M{x * side} {y * side}h{side}v{side}h-{side}Z", FIELDS[1])
        for x, y in map(coordinates, SQUARES)
        if (x + y) % 2
    )
    lakes = (
        _fill(f"M{x} 40h20v20h-20Z", SHORE)
        + f'<rect x="{x + 0.8}" y="40.8" width="18.4" height="18.4" rx="5" fill="{WATER}"/>'
        + _line(
            "".join(f"M{x + dx} {y}q1.5 -1.4 3 0t3 0" for dx, y in ((4, 46), (10, 50), (5, 54.5))),
            0.55,
            RIPPLE,
        )
        for x in (20, 60)
    )
    return _fill("M0 0H100V100H0Z", FIELDS[0]) + "".join([*squares, *lakes])


def svg(shapes: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shapes}</svg>'
