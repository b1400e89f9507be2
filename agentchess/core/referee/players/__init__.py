"""Whoever can sit at the board: a mind, another engine, a person, or a copy of this program elsewhere."""
