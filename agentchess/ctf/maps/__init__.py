"""The board's obstacles: built in, from a file, or drawn at random."""
