"""What any game's window is made of. Nothing here knows of a game."""
