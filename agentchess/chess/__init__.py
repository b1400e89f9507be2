"""Chess: its army, minds, compiled search, files and protocols."""
