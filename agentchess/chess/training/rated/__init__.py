"""Fits the model of rated play to people's games. See `docs/playing/opponents.md`."""

DEFAULT_POSITIONS = 200_000
