"""The recipe for a network: play, label, fit, quantise and verify. See `docs/experimenting/training.md`."""

DEFAULT_WIDTH = 512
BATCH = 32_768
"""The positions of one step, by default."""
