"""Text as pictures, in the Noto Sans that comes with pygame_gui. It is never read as markup."""

import re
from functools import lru_cache
from importlib.resources import files

import pygame

from agentchess.formats.text import printable

LONGEST = 2000
"""No place in the window has room for more characters than this."""

# Plain Noto Sans has Latin, Greek and Cyrillic, but no arrows or signs such as ≤.
_FAMILIES = [
    (re.compile("[\uac00-\ud7af]"), "NotoSansKR-{}.ttf"),
    (re.compile("[\u2190-\u2211\u2213-\uabff\uf900-\uffef]"), "NotoSansSC-{}.otf"),
]


def font_path(bold: bool, family: str = "NotoSans-{}.ttf") -> str:
    return str(files("pygame_gui.data") / family.format("Bold" if bold else "Regular"))


@lru_cache(64)
def _font(family: str, pixels: int, bold: bool) -> pygame.Font:
    return pygame.Font(font_path(bold, family), pixels)


def _font_for(text: str, pixels: int, bold: bool) -> pygame.Font:
    family = next((name for letters, name in _FAMILIES if letters.search(text)), "NotoSans-{}.ttf")
    return _font(family, pixels, bold)


@lru_cache(2048)
def render(text: str, pixels: int, bold: bool, color: str) -> tuple[pygame.Surface, int]:
    """The picture of one line, and how far down it the middle of a capital letter lies."""
    font = _font_for(text, pixels, bold)
    middle = font.get_ascent() - round(pixels * 0.36)
    if not font.size(text)[0]:
        return pygame.Surface((0, 0)), middle
    return font.render(text, True, color), middle


@lru_cache(8192)
def width(text: str, pixels: int, bold: bool) -> int:
    return _font_for(text, pixels, bold).size(text)[0]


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
    rest = printable(text[:LONGEST]).strip()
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
    font = _font_for(text, pixels, bold)
    low, high = 0, len(text)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if font.size(text[:middle] + tail)[0] <= room else (low, middle - 1)
    return low
