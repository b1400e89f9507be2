"""Text as pictures, in the Noto Sans that comes with pygame_gui. It is never read as markup."""

import re
from bisect import bisect_right
from functools import lru_cache
from importlib.resources import files

import pygame

from agentchess.core.support.text import printable

_SUM = re.compile(r"(?<=\d) ([−=]) (?=[−\d])")
"""A short sum is kept on one line."""

_AFTER_DIGIT = re.compile(r"(?<=\d) ")
CRAMPED = 13
"""Up to this size a digit is drawn into the space after it, and moves would run together."""

LONGEST = 2000
"""No place in the window has room for more characters than this."""

# Plain Noto Sans has Latin, Greek and Cyrillic. These letters and signs come from other fonts.
_PLAIN = "NotoSans-{}.ttf"
_FALLBACKS = {
    "\u2190-\u2294\u229a-\u22ff": "FiraCode-Regular.ttf",
    "\u10a0-\u10ff": "NotoSansGeorgian-{}.ttf",
    "\uac00-\ud7af": "NotoSansKR-{}.ttf",
    "\u2295-\u2299\u2300-\uabff\uf900-\uffef": "NotoSansSC-{}.otf",
}
_RUNS = re.compile("|".join([*(f"([{letters}]+)" for letters in _FALLBACKS), f"([^{''.join(_FALLBACKS)}]+)"]))
_FAMILIES = [*_FALLBACKS.values(), _PLAIN]


def font_path(bold: bool, family: str = _PLAIN) -> str:
    return str(files("pygame_gui.data") / family.format("Bold" if bold else "Regular"))


@lru_cache(64)
def _font(family: str, pixels: int, bold: bool) -> pygame.Font:
    return pygame.Font(font_path(bold, family), pixels)


def _runs(text: str, pixels: int, bold: bool) -> list[tuple[pygame.Font, str]]:
    """The text in stretches of one font each."""
    text = text.replace("−", "–")  # The font's own minus is as short as a hyphen.
    if pixels <= CRAMPED:
        text = _AFTER_DIGIT.sub("\N{THREE-PER-EM SPACE}", text)
    return [
        (_font(_FAMILIES[(run.lastindex or 0) - 1], pixels, bold), run[0]) for run in _RUNS.finditer(text)
    ]


@lru_cache(2048)
def render(text: str, pixels: int, bold: bool, color: str) -> tuple[pygame.Surface, int]:
    """The picture of one line, and how far down it the middle of a capital letter lies."""
    plain = _font(_PLAIN, pixels, bold)
    picture, left = pygame.Surface((width(text, pixels, bold), plain.get_height()), pygame.SRCALPHA), 0
    for font, run in _runs(text, pixels, bold):
        if advance := font.size(run)[0]:
            picture.blit(font.render(run, True, color), (left, plain.get_ascent() - font.get_ascent()))
            left += advance
    return picture, plain.get_ascent() - round(pixels * 0.36)


@lru_cache(8192)
def width(text: str, pixels: int, bold: bool) -> int:
    return sum(font.size(run)[0] for font, run in _runs(text, pixels, bold))


@lru_cache(2048)
def fitted(text: str, pixels: int, bold: bool, room: int) -> str:
    """The text on one line, cut short with an ellipsis if it is too wide."""
    text = printable(text[:400])
    if width(text, pixels, bold) <= room:
        return text
    return text[: _letters_within(text, "…", pixels, bold, room)].rstrip() + "…"


@lru_cache(512)
def wrapped(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    """The text broken between words, or inside one that is wider than the room."""
    lines: list[str] = []
    rest = _SUM.sub("\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", printable(text[:LONGEST]).strip())
    while rest:
        count = max(1, _letters_within(rest[:300], "", pixels, bold, room))
        if count < len(rest) and (space := rest.rfind(" ", 0, count + 1)) > 0:
            count = space
        lines.append(rest[:count])
        rest = rest[count:].lstrip()
    return tuple(lines)


def forget() -> None:
    """Fonts do not survive `pygame.quit`."""
    _font.cache_clear()


def _letters_within(text: str, tail: str, pixels: int, bold: bool, room: int) -> int:
    counts = range(1, len(text) + 1)
    return bisect_right(counts, room, key=lambda count: width(text[:count] + tail, pixels, bold))
