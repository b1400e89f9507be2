"""What the window and the pictures of a game are drawn from."""
