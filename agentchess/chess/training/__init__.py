"""The recipe for a network: play, label, fit, quantise and verify. See `docs/experimenting/training.md`."""

DEFAULT_WIDTH = 512
