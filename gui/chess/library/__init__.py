"""Openings, the explorer, My games and the progress page."""
