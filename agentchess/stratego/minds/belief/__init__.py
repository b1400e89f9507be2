"""Pieces that keep beliefs about the hidden ranks, share what they see, and bid for the turn."""
