"""Text, shapes, pictures and widgets. Nothing here knows of a game."""
