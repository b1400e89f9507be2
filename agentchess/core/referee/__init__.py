"""The referee: players, clocks, one game, many games on many cores, and what the results mean."""
