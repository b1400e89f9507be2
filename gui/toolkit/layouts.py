"""Shortcuts under keyboard layouts that have no Latin letters, such as Russian and Greek."""

import string
import unicodedata

import pygame

# SDL numbers the places of a QWERTY keyboard's letters in their alphabetical order.
_LETTER_AT = dict(enumerate(string.ascii_lowercase, pygame.KSCAN_A))


def is_chord(modifiers: int) -> bool:
    """Whether Ctrl, or Cmd, is held. Windows reports AltGr, which types letters, as Ctrl with Alt."""
    return bool(modifiers & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not modifiers & pygame.KMOD_ALT


class Latin:
    """Takes such a layout's keys for the letters in their places on QWERTY. A Latin one keeps its own."""

    def __init__(self) -> None:
        self._letter = ""
        """The one that the last key was taken for."""
        self._chord = False

    def key(self, event: pygame.Event) -> int:
        letter = _LETTER_AT.get(getattr(event, "scancode", 0), "")
        self._letter = (
            letter if letter and (_is_foreign(event.key) or _stands_in_for(event.key, letter)) else ""
        )
        self._chord = bool(self._letter) and is_chord(event.mod)
        return ord(self._letter) if self._letter else int(event.key)

    def is_echo(self, event: pygame.Event) -> bool:
        """X11 types such a layout's letter even while Ctrl is held."""
        if event.type == pygame.KEYUP:
            self._chord = False
        return self._chord and event.type == pygame.TEXTINPUT

    def text(self, text: str) -> str:
        """What the last key typed."""
        letter, self._letter = self._letter, ""
        if not letter or len(text) > 1 or text.isascii():
            return text
        return letter.upper() if text.isupper() else letter


def _is_foreign(key: int) -> bool:
    return 127 < key < 0x110000 and chr(key).isalpha() and "LATIN" not in unicodedata.name(chr(key), "")


def _stands_in_for(key: int, letter: str) -> bool:
    """Whether it is a sign in the place of a letter that the layout lacks, as Greek has `;` in that of Q."""
    if 0 < key < 128 and chr(key).isalpha():
        return False
    # Indexing these by a key finds the key's place in the present layout, or 0.
    return not pygame.key.ScancodeWrapper(range(512))[ord(letter)]  # type: ignore[arg-type]
