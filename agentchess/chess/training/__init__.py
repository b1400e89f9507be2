"""The recipe for a network: play, label, fit, quantise and verify. `docs/experimenting/training.md` describes it."""

DEFAULT_WIDTH = 512
