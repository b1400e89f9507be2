"""Openings by name, what was played in a position, and the player's own games and progress.

`index` keeps an entry for each game of some PGN files. `explorer` and `games` read those entries.
"""
