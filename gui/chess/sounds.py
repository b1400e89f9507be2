"""The sounds of a game of chess."""

from ..toolkit.sounds import Tone

_KNOCK: list[Tone] = [(0.0, 190, 0.022, 0.7), (0.0, 520, 0.010, 0.5), (0.0, 1350, 0.004, 0.25)]
SOUNDS: dict[str, list[Tone]] = {
    "move": _KNOCK,
    "capture": [(0.0, 760, 0.008, 0.5), (0.0, 1900, 0.004, 0.3), *[(0.045, *tone[1:]) for tone in _KNOCK]],
    "check": [*_KNOCK, (0.03, 880, 0.07, 0.25)],
    "end": [*_KNOCK, (0.10, 523, 0.14, 0.25), (0.24, 392, 0.2, 0.28)],
}
