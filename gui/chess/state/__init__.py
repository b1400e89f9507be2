"""What the window shows, and all that can happen to it. Nothing here draws or imports pygame."""
