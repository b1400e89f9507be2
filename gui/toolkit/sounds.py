"""Quiet sounds, made from a few decaying tones. Without a sound device there are none."""

import math
import threading
from array import array
from collections.abc import Mapping, Sequence

import pygame

from .display import without_complaints

RATE = 22050
VOLUME = 0.22

Tone = tuple[float, float, float, float]
"""When it starts, its pitch in hertz, the seconds in which it fades to a third, and its loudness."""
Sounds = Mapping[str, Sequence[Tone]]


def samples(tones: Sequence[Tone]) -> bytes:
    wave = [0.0] * max(int((start + 6 * decay) * RATE) + 1 for start, _, decay, _ in tones)
    for start, pitch, decay, loudness in tones:
        for index in range(int(6 * decay * RATE)):
            seconds = index / RATE
            swing = math.sin(math.tau * pitch * seconds) * math.exp(-seconds / decay)
            wave[int(start * RATE) + index] += loudness * swing
    return array("h", (int(32767 * VOLUME * value) for value in wave)).tobytes()


class Speaker:
    """Opens the device on a thread of its own, as that can take seconds."""

    def __init__(self, sounds: Sounds) -> None:
        self._tones = sounds
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._opening: threading.Thread | None = None

    def switch_on(self) -> None:
        if self._opening is None:
            self._opening = threading.Thread(target=self._open, daemon=True)
            self._opening.start()

    def play(self, name: str) -> None:
        if name in self._sounds:
            self._sounds[name].play()

    def close(self) -> None:
        if self._opening is not None:
            self._opening.join(3)

    def _open(self) -> None:
        try:
            with without_complaints():
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError, OSError):
            return
        self._sounds = {
            name: pygame.mixer.Sound(buffer=samples(tones)) for name, tones in self._tones.items()
        }
