"""Choosing a game, and drawing a map."""
