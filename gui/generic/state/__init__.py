"""What such a window holds. Nothing here draws or imports pygame."""
