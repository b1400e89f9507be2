"""Quiet sounds, made from a few decaying tones. Without a sound device there are none."""

import math
import threading
from array import array

import pygame

from .display import without_complaints

RATE = 22050
VOLUME = 0.22

# Each tone: when it starts, its pitch in hertz, the seconds in which it fades to a third, and its loudness.
_KNOCK = [(0.0, 190, 0.022, 0.7), (0.0, 520, 0.010, 0.5), (0.0, 1350, 0.004, 0.25)]
TONES = {
    "move": _KNOCK,
    "capture": [(0.0, 760, 0.008, 0.5), (0.0, 1900, 0.004, 0.3), *[(0.045, *tone[1:]) for tone in _KNOCK]],
    "check": [*_KNOCK, (0.03, 880, 0.07, 0.25)],
    "end": [*_KNOCK, (0.10, 523, 0.14, 0.25), (0.24, 392, 0.2, 0.28)],
}


def samples(name: str) -> bytes:
    wave = [0.0] * max(int((start + 6 * decay) * RATE) + 1 for start, _, decay, _ in TONES[name])
    for start, pitch, decay, loudness in TONES[name]:
        for index in range(int(6 * decay * RATE)):
            seconds = index / RATE
            swing = math.sin(math.tau * pitch * seconds) * math.exp(-seconds / decay)
            wave[int(start * RATE) + index] += loudness * swing
    return array("h", (int(32767 * VOLUME * value) for value in wave)).tobytes()


class Speaker:
    """Opens the device on a thread of its own, as that can take seconds."""

    def __init__(self) -> None:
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
        self._sounds = {name: pygame.mixer.Sound(buffer=samples(name)) for name in TONES}
