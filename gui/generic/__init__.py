"""A window for any `Game`, which a game completes with its board, its input and its panel."""
